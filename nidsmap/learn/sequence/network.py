"""The source network, and the low-rank adapter of its head."""

import copy

import torch
from torch import Tensor, nn

from nidsmap.errors import NidsmapError
from nidsmap.learn.sequence.settings import AdaptSettings, TrainSettings

CLASSES = 2
CACHED_WINDOWS = 256  # for each thread; the states of more no longer fit the processor's cache


def pick_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise NidsmapError(f"There is no device {name!r}.", "Use auto, cpu or cuda.")
    if name != "cpu" and torch.cuda.is_available():
        return torch.device("cuda")
    if name == "cuda":
        raise NidsmapError(
            "PyTorch finds no CUDA GPU on this machine.",
            "Use --device cpu, or install a CUDA build of PyTorch and its driver.",
        )
    return torch.device("cpu")


class Backbone(nn.Module):
    """Two bidirectional layers read at the last time step, then batch normalisation.

    At the last step the top layer's backward direction has seen that step alone, so it runs once.
    """

    def __init__(self, inputs: int, settings: TrainSettings) -> None:
        super().__init__()
        layer, hidden = {"rnn": nn.RNN, "lstm": nn.LSTM}[settings.backbone], settings.hidden
        self.bottom = layer(inputs, hidden, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(settings.dropout)
        self.top_forward = layer(2 * hidden, hidden, batch_first=True)
        self.top_backward = layer(2 * hidden, hidden, batch_first=True)
        self.norm = nn.BatchNorm1d(2 * hidden)

    def last_step(self, windows: Tensor) -> Tensor:
        below = self.dropout(self.bottom(windows)[0])
        forward, backward = self.top_forward(below)[0], self.top_backward(below[:, -1:])[0]
        return torch.cat([forward[:, -1], backward[:, 0]], dim=1)

    def forward(self, windows: Tensor) -> Tensor:
        whole = self.training or not windows.is_cpu
        size = CACHED_WINDOWS * torch.get_num_threads()
        parts = [windows] if whole else torch.split(windows, size)
        summary: Tensor = self.norm(torch.cat([self.last_step(part) for part in parts]))
        return summary


class Head(nn.Module):
    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.fc1 = nn.Linear(2 * hidden, hidden)
        self.fc2 = nn.Linear(hidden, CLASSES)

    def forward(self, summary: Tensor) -> Tensor:
        logits: Tensor = self.fc2(self.fc1(summary).relu())
        return logits


class Network(nn.Module):
    def __init__(self, inputs: int, settings: TrainSettings) -> None:
        super().__init__()
        self.backbone = Backbone(inputs, settings)
        self.head = Head(settings.hidden)

    def forward(self, windows: Tensor) -> Tensor:
        logits: Tensor = self.head(self.backbone(windows))
        return logits


class LowRank(nn.Module):
    """The update (alpha / rank) B A. B starts at zero, so a new one changes nothing."""

    def __init__(self, inputs: int, outputs: int, rank: int, alpha: float) -> None:
        super().__init__()
        bound = inputs**-0.5
        self.a = nn.Parameter(torch.empty(rank, inputs).uniform_(-bound, bound))
        self.b = nn.Parameter(torch.zeros(outputs, rank))
        self.scale = alpha / rank

    def forward(self, inputs: Tensor, onto: Tensor) -> Tensor:
        """Add the update of `inputs` to `onto`, in place."""
        return onto.addmm_(inputs @ self.a.T * self.scale, self.b.T)

    def update(self) -> Tensor:
        return self.b @ self.a * self.scale


class Adapter(nn.Module):
    """Updates to fc1 and fc2, and a side path into fc1. It holds none of the frozen weights."""

    def __init__(self, head: Head, side_inputs: int, settings: AdaptSettings) -> None:
        super().__init__()
        hidden, rank, alpha = head.fc1.out_features, settings.rank, settings.alpha
        self.fc1 = LowRank(head.fc1.in_features, hidden, rank, alpha)
        self.fc2 = LowRank(hidden, CLASSES, rank, alpha)
        side = settings.side_rank, settings.side_alpha
        self.side = LowRank(side_inputs, hidden, *side) if side_inputs else None

    def forward(self, head: Head, summary: Tensor, side: Tensor) -> Tensor:
        return self.finish(head, summary, side, head.fc1(summary))

    def finish(self, head: Head, summary: Tensor, side: Tensor, frozen: Tensor) -> Tensor:
        """`frozen` is what the head's first layer makes of `summary`. It is overwritten."""
        hidden = self.fc1.forward(summary, frozen)
        if self.side is not None:
            hidden = self.side.forward(side, hidden)
        hidden = hidden.relu_()
        return self.fc2.forward(hidden, head.fc2(hidden))

    @torch.no_grad()
    def merged(self, head: Head) -> Head:
        """A plain head with the updates added in. It reads the summary, then the side inputs."""
        merged = copy.deepcopy(head)
        merged.fc1.weight += self.fc1.update()
        merged.fc2.weight += self.fc2.update()
        return _with_side(merged, self.side)


class Tuned(nn.Module):
    """In an adapter's place: a trained copy of the head, and for `full` of the backbone too."""

    def __init__(self, network: Network, side_inputs: int, settings: AdaptSettings) -> None:
        super().__init__()
        self.head = copy.deepcopy(network.head).requires_grad_()
        self.backbone: Backbone | None = None
        if settings.method == "full":
            self.backbone = copy.deepcopy(network.backbone).requires_grad_()
            self.backbone.norm.requires_grad_(False)
        side = self.head.fc1.out_features, settings.side_rank, settings.side_alpha
        self.side = LowRank(side_inputs, *side) if side_inputs else None

    def train(self, mode: bool = True) -> "Tuned":
        super().train(mode)
        if self.backbone is not None:
            self.backbone.norm.eval()  # it keeps the source's statistics under every method
        return self

    def forward(self, _head: Head, summary: Tensor, side: Tensor) -> Tensor:
        hidden = self.head.fc1(summary)
        if self.side is not None:
            hidden = self.side.forward(side, hidden)
        logits: Tensor = self.head.fc2(hidden.relu())
        return logits

    @torch.no_grad()
    def merged(self, _head: Head) -> Head:
        return _with_side(copy.deepcopy(self.head), self.side)


def new_adapter(network: Network, side_inputs: int, settings: AdaptSettings) -> Adapter | Tuned:
    """What the method trains. Until it is trained, it answers as `network` does."""
    if settings.method == "lora":
        return Adapter(network.head, side_inputs, settings)
    return Tuned(network, side_inputs, settings)


def own_backbone(adapter: Adapter | Tuned) -> Backbone | None:
    return adapter.backbone if isinstance(adapter, Tuned) else None


def _with_side(head: Head, side: LowRank | None) -> Head:
    if side is not None:
        weight = torch.cat([head.fc1.weight, side.update()], dim=1)
        head.fc1.weight = nn.Parameter(weight, requires_grad=False)
        head.fc1.in_features = weight.shape[1]
    return head


def count_parameters(module: nn.Module) -> int:
    return sum(weight.numel() for weight in module.parameters())
