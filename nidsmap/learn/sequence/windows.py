"""Windows of rows, as indices, and which of them hold the same values."""

from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.sequence.encoding import Positions

Keys = NDArray[np.uint64]

_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Windows:
    """Each row's window ends at the row, and repeats the first row that it may reach."""

    def __init__(self, cells: Positions, rows: Rows, block: NDArray[np.int32], length: int) -> None:
        opens = ~rows.ordered
        opens[1:] |= (np.diff(block) != 0) | (np.diff(rows.segment) != 0) | ~rows.ordered[:-1]
        self._first = np.maximum.accumulate(np.where(opens, np.arange(len(rows)), 0))
        self._back = np.arange(length - 1, -1, -1)
        self._cells = cells

    def members(self, index: Index) -> Index:
        """The rows of each window, oldest first."""
        members: Index = np.maximum(index[:, None] - self._back, self._first[index, None])
        return members

    def gather(self, index: Index) -> Positions:
        return self._cells[self.members(index)]

    def keys(self, index: Index) -> Keys:
        """Equal for windows that hold equal values."""
        rows, first = self._row_keys, self._first[index]
        keys = np.zeros(len(index), np.uint64)
        for back in self._back:
            keys = combine(keys, rows[np.maximum(index - back, first)])
        return keys

    @cached_property
    def _row_keys(self) -> Keys:
        return row_keys(self._cells)


def row_keys(cells: Positions) -> Keys:
    if not cells.size:
        return np.zeros(len(cells), np.uint64)
    return pl.from_numpy(cells, orient="row").hash_rows().to_numpy()


def combine(left: Keys, right: Keys) -> Keys:
    mixed = left * _MIXER
    keys: Keys = (mixed ^ (mixed >> np.uint64(29))) + right
    return keys


def distinct(keys: Keys) -> tuple[Index, Index]:
    """Where each key first occurs, and each key's place in that list.

    The list is in order of occurrence, so no result depends on the values of the hash.
    """
    _, first, place = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return first[order], np.argsort(order)[place]
