"""Labelling a target's rows with none of its labels."""

import numpy as np
import polars as pl

from nidsmap.learn.evaluation.repeats import take
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.tabular.shift_meeting import as_lesson, meet

_DOUBT = 0.02


def shift_lesson(source: Rows, index: Index, fields: pl.DataFrame, seed: int) -> Rows:
    meeting = meet(source, index, fields, seed)
    votes = (meeting.by_value() + _DOUBT) * (meeting.by_rank() + _DOUBT)
    names = np.unique(meeting.classes)[votes.argmax(axis=1)]
    both = pl.concat([fields, take(source.aligned, index)], how="diagonal_relaxed")
    return as_lesson(both, np.append(names, meeting.classes))
