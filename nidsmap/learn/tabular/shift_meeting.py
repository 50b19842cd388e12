"""Source and target rows in one matrix, and the quick forests that label the target's."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier

from nidsmap.learn.evaluation.repeats import take
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.tabular.encoding import Matrix, encode, fit_inputs
from nidsmap.mapping.model import BENIGN

Votes = NDArray[np.float64]  # (rows, classes)

TREES = 100


@dataclass(frozen=True)
class Meeting:
    """Of the target it holds fields alone, so nothing that is given it can read a label."""

    source: Matrix
    classes: NDArray[np.str_]  # of each source row
    target: Matrix
    seed: int

    def forest(self, kind: Any = ExtraTreesClassifier, **options: Any) -> Any:
        return kind(TREES, class_weight="balanced", random_state=self.seed, **options)

    def by_value(self) -> Votes:
        """The source's verdict on each target row, with classes in order of name."""
        votes: Votes = self.forest().fit(self.source, self.classes).predict_proba(self.target)
        return votes

    def by_rank(self) -> Votes:
        """The same from ranks within each dataset, which no change of scale moves."""
        forest = self.forest(RandomForestClassifier).fit(ranks(self.source), self.classes)
        votes: Votes = forest.predict_proba(ranks(self.target))
        return votes


def meet(source: Rows, index: Index, target: pl.DataFrame, seed: int) -> Meeting:
    both = pl.concat([take(source.aligned, index), target], how="diagonal_relaxed")
    matrix = encode(fit_inputs(both), both, both.height)
    return Meeting(matrix[: len(index)], class_names(source, index), matrix[len(index) :], seed)


def ranks(matrix: Matrix) -> Matrix:
    """Each value's place in its column, from 0 to 1. Ties share the middle of theirs."""
    places = pl.DataFrame(matrix, orient="row").select(pl.all().rank()).to_numpy()
    return np.asarray((places - 0.5) / len(matrix), dtype=np.float32)


def class_names(rows: Rows, index: Index) -> NDArray[np.str_]:
    return rows.classes.gather(index).to_numpy().astype(np.str_)


def as_lesson(fields: pl.DataFrame, names: NDArray[np.str_]) -> Rows:
    """Rows that carry the given classes, for any classifier to learn."""
    classes = pl.Series(names, dtype=pl.String)
    return Rows(
        aligned=fields,
        own=pl.DataFrame(),
        label=(names != BENIGN).astype(np.int8),
        attack=classes,
        classes=classes,
        segment=np.zeros(len(names), dtype=np.int32),
        ordered=np.zeros(len(names), dtype=np.bool_),
    )
