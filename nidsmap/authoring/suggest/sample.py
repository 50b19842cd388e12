"""A sample of a file's cells, as arrays and counts."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.authoring.suggest.suggestion import Guesses, leaders
from nidsmap.mapping.names import plain_spelling

Numbers = NDArray[np.float64]

ROWS = 4000
ENOUGH = 8  # fewer values than this show nothing
_BLANKS = ("", "-", "?")


class Sample:
    def __init__(self, cells: Mapping[str, pl.Series]) -> None:
        cells = {n: c for n, c in cells.items() if not c.dtype.is_nested() and c.dtype != pl.Binary}
        self._cells = cells
        self.numbers: dict[str, Numbers] = {}  # row for row, NaN where there is none
        self.texts: set[str] = set()
        height = max(map(len, cells.values()), default=0)
        for name, column in cells.items():
            thinned = column.gather_every(height // ROWS + 1)
            numbers = thinned.cast(pl.Float64, strict=False)
            filled = thinned.drop_nulls()
            if column.dtype == pl.String:
                filled = filled.filter(~filled.is_in(_BLANKS))
            if numbers.count() < 0.8 * len(filled):
                self.texts.add(name)
            elif len(column) == height:
                values = numbers.to_numpy()
                self.numbers[name] = np.where(np.isfinite(values), values, np.nan)

    def present(self, name: str) -> Numbers:
        values = self.numbers.get(name, np.empty(0))
        return values[~np.isnan(values)]

    def spellings(self, name: str) -> Counter[str]:
        counts: Counter[str] = Counter()
        if name in self._cells:
            column = self._cells[name].drop_nulls().cast(pl.String).rename("text")
            for text, count in column.value_counts().sort("text").head(ROWS).iter_rows():
                if text.strip() not in _BLANKS:
                    counts[plain_spelling(text)] += count
        return counts

    def differ(self, one: str, other: str) -> bool:
        if one not in self.numbers or other not in self.numbers:
            return False
        same = np.isclose(self.numbers[one], self.numbers[other], rtol=0.01, equal_nan=True)
        return bool(same.sum() < 0.9 * len(same))

    def by_concept(self, guesses: Guesses) -> dict[str, Numbers]:
        """The numbers of the column that is likeliest to hold each concept."""
        ranked = reversed(leaders(guesses).items())
        return {g.concept: self.numbers[name] for name, g in ranked if name in self.numbers}


def divide(top: Numbers, bottom: Numbers) -> Numbers:
    with np.errstate(all="ignore"):
        return np.where(bottom > 0, top / bottom, np.nan)
