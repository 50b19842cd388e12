"""The peer of `models.py`: the paper's network and training loop, in plain PyTorch.

It is given nidsmap's rows, scaling, first weights and order of batches, so the scores must agree.
"""

import copy
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from nidsmap.learn.evaluation.metrics import attack_f1
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.sequence.network import Network
from nidsmap.learn.sequence.settings import AdaptSettings, FitSettings, TrainSettings

SCORING_BATCH = 256  # the stock network's fastest, of 128 to 1,024

Inputs = Callable[[Index], Tensor]


class Stock(nn.Module):
    def __init__(self, ours: Network, settings: TrainSettings) -> None:
        super().__init__()
        backbone = ours.backbone
        with torch.random.fork_rng():
            self.lstm = nn.LSTM(
                backbone.bottom.input_size,
                settings.hidden,
                num_layers=2,
                batch_first=True,
                bidirectional=True,
                dropout=settings.dropout,
            )
        weights = dict(backbone.bottom.state_dict())
        for part, layer in ((backbone.top_forward, "l1"), (backbone.top_backward, "l1_reverse")):
            weights |= {key.replace("l0", layer): each for key, each in part.state_dict().items()}
        self.lstm.load_state_dict(weights)
        self.norm = backbone.norm
        self.head = nn.Sequential(ours.head.fc1, nn.ReLU(), ours.head.fc2)

    def forward(self, windows: Tensor) -> Tensor:
        logits: Tensor = self.head(self.norm(self.lstm(windows)[0][:, -1]))
        return logits


class LoRA(nn.Module):
    def __init__(self, frozen: nn.Linear, settings: AdaptSettings) -> None:
        super().__init__()
        bound = frozen.in_features**-0.5
        self.frozen, self.scale = frozen, settings.alpha / settings.rank
        self.a = nn.Parameter(
            torch.empty(settings.rank, frozen.in_features).uniform_(-bound, bound)
        )
        self.b = nn.Parameter(torch.zeros(frozen.out_features, settings.rank))

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.frozen(inputs) + inputs @ self.a.T @ self.b.T * self.scale
        return outputs


def with_lora(ours: Network, source: TrainSettings, settings: AdaptSettings) -> Stock:
    model = Stock(ours, source).requires_grad_(False)
    torch.manual_seed(settings.seed)
    model.head[0], model.head[2] = LoRA(ours.head.fc1, settings), LoRA(ours.head.fc2, settings)
    return model


@torch.no_grad()
def score(model: Stock, inputs: Inputs, index: Index) -> Tensor:
    model.eval()
    parts = np.split(index, range(SCORING_BATCH, len(index), SCORING_BATCH))
    return torch.cat([model(inputs(part)).softmax(dim=1)[:, 1] for part in parts])


def fit(
    model: Stock, inputs: Inputs, rows: Rows, train: Index, validation: Index, settings: FitSettings
) -> None:
    """Leave the model at the epoch with the best validation F1."""
    weights = [each for each in model.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(weights, settings.rate, fused=True)
    random, labels = np.random.default_rng(settings.seed), torch.tensor(rows.label).long()
    best_f1, best = -1.0, {}
    for _ in range(settings.epochs):
        model.train(not isinstance(settings, AdaptSettings))
        order = train[random.permutation(len(train))]
        for batch in np.split(order, range(settings.batch, len(order) - 1, settings.batch)):
            optimiser.zero_grad()
            torch.autograd.backward(
                nn.functional.cross_entropy(model(inputs(batch)), labels[batch])
            )
            nn.utils.clip_grad_norm_(weights, settings.clip)
            optimiser.step()
        flagged = score(model, inputs, validation).numpy() >= 0.5
        if (f1 := attack_f1(rows.label[validation], flagged)) > best_f1:
            best_f1, best = f1, copy.deepcopy(model.state_dict())
    model.load_state_dict(best)
