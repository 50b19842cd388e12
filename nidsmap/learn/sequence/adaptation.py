"""Adapt a frozen source model to a target's labelled rows."""

import copy
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from nidsmap.learn.evaluation.repeats import take
from nidsmap.learn.rows import Index, Rows, Split
from nidsmap.learn.sequence.encoding import Widen, fit_side_columns, positions
from nidsmap.learn.sequence.examples import make_course, usable
from nidsmap.learn.sequence.fitting import SCORING_BATCH, Task, fit
from nidsmap.learn.sequence.models import AdaptedModel, SourceModel
from nidsmap.learn.sequence.network import Adapter, Tuned, new_adapter, own_backbone, pick_device
from nidsmap.learn.sequence.settings import AdaptSettings
from nidsmap.learn.sequence.windows import Keys, Windows, combine, distinct, row_keys
from nidsmap.progress import Progress, silent


def adapt(
    source: SourceModel,
    rows: Rows,
    split: Split,
    settings: AdaptSettings,
    *,
    device: str = "auto",
    progress: Progress = silent,
) -> AdaptedModel:
    """Train what the method names and a side path from `rows.own`; `source` is kept."""
    where = pick_device(device)
    if source.device.type != where.type:
        source = replace(source, network=copy.deepcopy(source.network).to(where))
    split = usable(rows, split)
    columns = fit_side_columns(take(rows.own, split.train)) if settings.side_rank else ()
    windows, own = source.windows(rows, split.block), positions(columns, rows.own, len(rows))

    def keys(index: Index) -> Keys:
        return combine(windows.keys(index), row_keys(own[index]))

    course = make_course(rows, split, keys, settings)
    slot = np.zeros(len(rows), np.int64)
    if settings.method != "full":
        needed = course.rows
        first, slot[needed] = distinct(windows.keys(needed))
        summaries = _summaries(source, windows, needed[first], progress)
    network, widen = source.network, Widen(columns).to(where)

    def logits(adapter: Adapter | Tuned, index: Index) -> Tensor:
        if tuned := own_backbone(adapter):
            summary = source.summarise(windows, index, tuned)
        else:
            summary = summaries.index_select(0, torch.from_numpy(slot[index]).to(where))
        side = widen(torch.from_numpy(own[index]).to(where))
        return adapter.forward(network.head, summary, side)

    task = Task("Adapting", lambda: new_adapter(network, widen.width, settings), logits, where)
    fitted = fit(task, course, settings, progress)
    return AdaptedModel(source, settings, columns, fitted.module, fitted.threshold, fitted.curve)


@torch.no_grad()
def _summaries(source: SourceModel, windows: Windows, index: Index, progress: Progress) -> Tensor:
    """A frozen backbone gives the same output in every epoch, so it runs once."""
    summaries = torch.empty(len(index), 2 * source.settings.hidden, device=source.device)
    for start in range(0, len(index), SCORING_BATCH):
        end = min(start + SCORING_BATCH, len(index))
        summaries[start:end] = source.summarise(windows, index[start:end])
        progress("Running the frozen backbone", end, len(index))
    return summaries
