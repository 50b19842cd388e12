"""The rows that classifiers learn when the target's own may be used.

Forests label the target's rows once, and the five models learn those labels. Each stays an
ordinary classifier: nothing more is saved, and no batch can change another's answers.
"""

import numpy as np
import polars as pl

from nidsmap.data.columns import OWN
from nidsmap.learn.evaluation.repeats import take
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.tabular.few_shot import label_by_few
from nidsmap.learn.tabular.shift import label_by_shift
from nidsmap.learn.tabular.shift_meeting import Meeting, Names, encoded
from nidsmap.mapping.model import BENIGN

SOURCE_ROWS_A_CLASS = 2_000
MOST_TARGET_ROWS = 10_000  # labelled rows are kept even past this


def lesson(
    source: Rows, index: Index, target: Rows, pool: Index, labelled: Index, seed: int
) -> Rows:
    """Only the labels of the rows `labelled` are read. Without a pool, they are all there is."""
    pool = np.random.default_rng(seed).permutation(np.setdiff1d(pool, labelled))
    pool = pool[: max(0, MOST_TARGET_ROWS - len(labelled))]
    seen = np.append(labelled, pool)
    taught, fields = take(source.aligned, index), take(target.aligned, seen)
    meeting = Meeting.of(taught, _names(source, index), fields, seed)
    if len(labelled):
        own, names = take(target.own, seen), _names(target, labelled)
        fields = _with_own(fields, own)
        if len(pool):
            names = label_by_few(meeting, encoded(fields), names)
        return _rows(fields, own, names)
    # The source's rows stay, or attacks that the pool happens to lack would be forgotten.
    both = pl.concat([taught, fields], how="diagonal_relaxed")
    return _rows(both, pl.DataFrame(), np.append(meeting.classes, label_by_shift(meeting)))


def _with_own(shared: pl.DataFrame, own: pl.DataFrame) -> pl.DataFrame:
    """With labels, what alignment leaves out can be learnt too."""
    extra = [column for column in own if not any(map(column.equals, shared))]
    return shared.hstack([column.alias(OWN + column.name) for column in extra])


def _names(rows: Rows, index: Index) -> Names:
    return rows.classes.gather(index).to_numpy().astype(np.str_)


def _rows(fields: pl.DataFrame, own: pl.DataFrame, names: Names) -> Rows:
    classes = pl.Series(names, dtype=pl.String)
    return Rows(
        aligned=fields,
        own=own,
        label=(names != BENIGN).astype(np.int8),
        attack=classes,
        classes=classes,
        segment=np.zeros(len(names), dtype=np.int32),
        ordered=np.zeros(len(names), dtype=np.bool_),
    )
