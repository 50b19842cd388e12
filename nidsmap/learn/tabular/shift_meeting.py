"""Source and target rows in one encoding, and the quick forests that label the target's."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier

from nidsmap.learn.tabular.encoding import Matrix, encode, fit_inputs

Names = NDArray[np.str_]  # each row's class
Votes = NDArray[np.float64]  # (rows, classes), the classes in order of name

_TREES = 100


@dataclass(frozen=True)
class Meeting:
    """Of the target it holds fields alone, so nothing that is given it can read a label."""

    source: Matrix
    classes: Names  # of the source's rows
    target: Matrix
    seed: int

    @classmethod
    def of(cls, source: pl.DataFrame, classes: Names, target: pl.DataFrame, seed: int) -> "Meeting":
        matrix = encoded(pl.concat([source, target], how="diagonal_relaxed"))
        return cls(matrix[: source.height], classes, matrix[source.height :], seed)

    def forest(self, kind: Any = ExtraTreesClassifier, trees: int = _TREES, **options: Any) -> Any:
        return kind(trees, class_weight="balanced", random_state=self.seed, **options)

    def by_value(self) -> Votes:
        """The source's verdict on each target row."""
        votes: Votes = self.forest().fit(self.source, self.classes).predict_proba(self.target)
        return votes

    def by_rank(self) -> Votes:
        """The same from ranks within each dataset, which no change of scale moves."""
        forest = self.forest(RandomForestClassifier, _TREES // 2)
        votes: Votes = forest.fit(ranks(self.source), self.classes).predict_proba(
            ranks(self.target)
        )
        return votes


def encoded(frame: pl.DataFrame) -> Matrix:
    return encode(fit_inputs(frame), frame, frame.height)


def ranks(matrix: Matrix) -> Matrix:
    """Each value's place in its column, from 0 to 1. Ties share the middle of theirs."""
    places = pl.DataFrame(matrix, orient="row").select(pl.all().rank()).to_numpy()
    return np.asarray((places - 0.5) / len(matrix), dtype=np.float32)
