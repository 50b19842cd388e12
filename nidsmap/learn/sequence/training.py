"""Train a source model."""

import torch
from torch import Tensor

from nidsmap.errors import NidsmapError
from nidsmap.learn.rows import Index, Rows, Split
from nidsmap.learn.sequence.checkpoint import Checkpoint
from nidsmap.learn.sequence.encoding import Widen, fit_backbone_columns, positions
from nidsmap.learn.sequence.examples import make_course, usable
from nidsmap.learn.sequence.fitting import Task, fit
from nidsmap.learn.sequence.models import SourceModel
from nidsmap.learn.sequence.network import Network, pick_device
from nidsmap.learn.sequence.settings import TrainSettings, require_window_fits
from nidsmap.learn.sequence.windows import Windows
from nidsmap.progress import Progress, silent


def train_source(
    rows: Rows,
    split: Split,
    settings: TrainSettings,
    *,
    device: str = "auto",
    progress: Progress = silent,
    checkpoint: Checkpoint | None = None,
) -> SourceModel:
    """Learn benign against attack from windows of `rows.aligned`."""
    where = pick_device(device)
    if not rows.aligned.width:
        raise NidsmapError(
            "The source data has no column that may feed a model.",
            "Check its mapping: identifiers, clocks and leaking fields are left out.",
        )
    split = usable(rows, split)
    columns = fit_backbone_columns(rows.aligned[split.train], settings.scaling)
    cells = positions(columns, rows.aligned, len(rows))
    windows = Windows(cells, rows, split.block, settings.window)
    widen = Widen(columns).to(where)
    require_window_fits(settings, widen.width)

    def logits(network: Network, index: Index) -> Tensor:
        return network.forward(widen(torch.from_numpy(windows.gather(index)).to(where)))

    task = Task(
        "Training the source model",
        lambda: Network(widen.width, settings),
        logits,
        where,
        checkpoint,
    )
    fitted = fit(task, make_course(rows, split, windows.keys, settings), settings, progress)
    return SourceModel(settings, columns, fitted.module, fitted.threshold, fitted.curve)
