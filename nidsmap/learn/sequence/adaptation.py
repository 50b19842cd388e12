"""Adapt a frozen source model to a target's labelled rows."""

import copy
from dataclasses import replace

import msgspec
import numpy as np
import torch
from torch import Tensor

from nidsmap.learn.evaluation.repeats import take
from nidsmap.learn.rows import Index, Rows, Split
from nidsmap.learn.sequence.checkpoint import Checkpoint
from nidsmap.learn.sequence.encoding import fit_side_columns
from nidsmap.learn.sequence.examples import make_course, usable
from nidsmap.learn.sequence.fitting import Task, fit, in_batches
from nidsmap.learn.sequence.models import AdaptedModel, SourceModel
from nidsmap.learn.sequence.network import Adapter, Tuned, new_adapter, own_backbone, pick_device
from nidsmap.learn.sequence.settings import AdaptSettings
from nidsmap.learn.sequence.side import SideInputs, side_width
from nidsmap.learn.sequence.windows import Keys, Windows, combine, distinct
from nidsmap.progress import Progress, silent

FEWEST_FOR_HISTORY = 500  # labels of each class; with fewer, the added inputs only overfit


def adapt(
    source: SourceModel,
    rows: Rows,
    split: Split,
    settings: AdaptSettings,
    *,
    device: str = "auto",
    progress: Progress = silent,
    checkpoint: Checkpoint | None = None,
) -> AdaptedModel:
    """Train what the method names and a side path from `rows.own`; `source` is kept."""
    where = pick_device(device)
    if source.device.type != where.type:
        source = replace(source, network=copy.deepcopy(source.network).to(where))
    split = usable(rows, split)
    columns = fit_side_columns(take(rows.own, split.train)) if settings.side_rank else ()
    # The model is stored with the window that its side path really has.
    reach = source.settings.window if _can_teach_history(rows, split.train) else 1
    settings = msgspec.structs.replace(settings, side_window=min(settings.side_window, reach))
    side = SideInputs.of(columns, settings.side_window, rows, split.block, where)
    windows = source.windows(rows, split.block)

    def keys(index: Index) -> Keys:
        return combine(windows.keys(index), side.windows.keys(index))

    course = make_course(rows, split, keys, settings)
    network, width = source.network, side_width(columns, settings.side_window)
    slot = np.zeros(len(rows), np.int64)
    if settings.method != "full":
        needed = course.rows
        first, slot[needed] = distinct(windows.keys(needed))
        summaries = _summaries(source, windows, needed[first], progress)
    if settings.method == "lora":
        first_layer = network.head.fc1(summaries)  # frozen too, and most of a step's arithmetic

    def logits(adapter: Adapter | Tuned, index: Index) -> Tensor:
        if tuned := own_backbone(adapter):
            summary = source.summarise(windows, index, tuned)
            return adapter.forward(network.head, summary, side.read(index))
        slots = torch.from_numpy(slot[index]).to(where)
        inputs = network.head, summaries.index_select(0, slots), side.read(index)
        if isinstance(adapter, Adapter):
            return adapter.finish(*inputs, first_layer.index_select(0, slots))
        return adapter.forward(*inputs)

    task = Task(
        "Adapting", lambda: new_adapter(network, width, settings), logits, where, checkpoint
    )
    fitted = fit(task, course, settings, progress)
    return AdaptedModel(source, settings, columns, fitted.module, fitted.threshold, fitted.curve)


def _can_teach_history(rows: Rows, train: Index) -> bool:
    labels = rows.label[train[rows.ordered[train]]]
    return bool(np.bincount(labels, minlength=2).min() >= FEWEST_FOR_HISTORY)


def _summaries(source: SourceModel, windows: Windows, index: Index, progress: Progress) -> Tensor:
    """A frozen backbone gives the same output in every epoch, so it runs once."""

    def summarise(places: Index) -> Tensor:
        summary = source.summarise(windows, index[places])
        progress("Running the frozen backbone", int(places[-1]) + 1, len(index))
        return summary

    return in_batches(summarise, np.arange(len(index)))
