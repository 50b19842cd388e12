"""What models learn from and score."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

UNLABELLED = -1

Index = NDArray[np.int64]


@dataclass(frozen=True)
class Rows:
    """Rows in file order, unscaled, holding only columns that may feed a model.

    A column is a float (null when missing) or a String category. Either frame may have no columns.
    """

    aligned: pl.DataFrame  # the source's fields that the target supplies; the rest are zero-filled
    own: pl.DataFrame  # the target's own usable columns
    label: NDArray[np.int8]  # 0 benign, 1 attack, or UNLABELLED
    attack: pl.Series  # each label as its file words it; null when unlabelled
    classes: pl.Series  # each label's class in the vocabulary; null when unlabelled
    segment: NDArray[np.int32]  # changes wherever the next row is not the next of the same file
    ordered: NDArray[np.bool_]  # whether the row's file is a true sequence

    def __len__(self) -> int:
        return len(self.label)


@dataclass(frozen=True)
class Split:
    """Sorted indices of labelled rows. Only `train` and `validation` may influence a model.

    `validation` is empty when the label budget is too small to spare any: cross-validate then.
    """

    train: Index
    validation: Index
    test: Index
    block: NDArray[np.int32]  # for every row; a block is contiguous, and no window leaves its own
    held_out: NDArray[np.bool_]  # for every row: whether it lies in a test block
