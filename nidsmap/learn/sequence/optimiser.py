"""AdamW with clipping, as PyTorch's function. Its class would import the compiler, for 0.7 s."""

import torch
from torch import Tensor, nn
from torch.optim.adamw import adamw

from nidsmap.learn.sequence.settings import FitSettings


class Optimiser(nn.Module):
    """A module only so that its state is saved and restored as a network's is."""

    def __init__(self, module: nn.Module, settings: FitSettings) -> None:
        super().__init__()
        self._settings = settings
        self._weights: list[Tensor] = [each for each in module.parameters() if each.requires_grad]
        self._means = self._kept("mean", [torch.zeros_like(each) for each in self._weights])
        self._squares = self._kept("square", [torch.zeros_like(each) for each in self._weights])
        self._steps = self._kept("steps", [each.new_zeros(()) for each in self._weights])

    def _kept(self, name: str, tensors: list[Tensor]) -> list[Tensor]:
        for place, tensor in enumerate(tensors):
            self.register_buffer(f"{name}{place}", tensor)
        return tensors

    def lower(self, loss: Tensor) -> None:
        """Take one step down the gradient of `loss`."""
        # The fused step reads each gradient in its weight's order.
        slopes = [each.contiguous() for each in torch.autograd.grad(loss, self._weights)]
        with torch.no_grad():
            length = torch.stack([slope.norm() for slope in slopes]).norm()
            shrink = (self._settings.clip / (length + 1e-6)).clamp_(max=1)
            adamw(
                self._weights,
                [slope * shrink for slope in slopes],
                self._means,
                self._squares,
                [],
                self._steps,
                fused=True,
                amsgrad=False,
                beta1=0.9,
                beta2=0.999,
                lr=self._settings.rate,
                weight_decay=self._settings.weight_decay,
                eps=1e-8,
                maximize=False,
            )
