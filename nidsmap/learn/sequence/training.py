"""Train a source model."""

import torch
from torch import Tensor

from nidsmap.errors import NidsmapError
from nidsmap.learn.rows import Index, Rows, Split
from nidsmap.learn.sequence import examples
from nidsmap.learn.sequence.encoding import Widen, fit_backbone_columns, positions
from nidsmap.learn.sequence.fitting import Task, fit
from nidsmap.learn.sequence.models import SourceModel
from nidsmap.learn.sequence.network import Network, pick_device
from nidsmap.learn.sequence.settings import TrainSettings
from nidsmap.learn.sequence.windows import Windows
from nidsmap.progress import Progress, silent


def train_source(
    rows: Rows,
    split: Split,
    settings: TrainSettings,
    *,
    device: str = "auto",
    progress: Progress = silent,
) -> SourceModel:
    """Learn benign against attack from windows of `rows.aligned`."""
    where = pick_device(device)
    if not rows.aligned.width:
        raise NidsmapError(
            "The source data has no column that may feed a model.",
            "Check its mapping: identifiers, clocks and leaking fields are left out.",
        )
    train, validation = examples.usable(rows, split)
    columns = fit_backbone_columns(rows.aligned[train], settings.scaling)
    cells = positions(columns, rows.aligned, len(rows))
    windows = Windows(cells, rows, split.block, settings.window)
    widen = Widen(columns).to(where)

    def logits(network: Network, index: Index) -> Tensor:
        return network.forward(widen(torch.from_numpy(windows.gather(index)).to(where)))

    fitted = fit(
        Task("Training the source model", lambda: Network(widen.width, settings), logits, where),
        examples.for_training(rows, train, windows.keys(train), settings),
        examples.for_validation(rows, validation, windows.keys(validation)),
        settings,
        progress,
    )
    return SourceModel(settings, columns, fitted.module, fitted.threshold, fitted.curve)
