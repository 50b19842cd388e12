"""Labelling a target's rows from a few of its labels, with the source's help."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.tabular.shift_meeting import as_lesson, meet


def few_shot_lesson(
    source: Rows, index: Index, fields: pl.DataFrame, known: NDArray[np.str_], seed: int
) -> Rows:
    """`fields` with a class for each row. `known` holds the classes of its first rows."""
    meeting = meet(source, index, fields, seed)
    stacked = np.column_stack([meeting.target, meeting.by_value(), meeting.by_rank()])
    names = meeting.forest().fit(stacked[: len(known)], known).predict(stacked)
    names[: len(known)] = known
    return as_lesson(fields, names)
