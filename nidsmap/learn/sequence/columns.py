"""How one column becomes network inputs. Each kind is fitted on training rows and kept as JSON.

A column first becomes one number a row, its position. `encoding` widens positions batch by batch.
"""

from typing import Annotated

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Positive = Annotated[float, msgspec.Meta(gt=0)]

CLIP = 10.0  # scaled values stay within this of zero
LARGEST = 1e30  # beyond any real measurement, and still safe to square
MISSING = -1  # the position of a missing cell, where it has a flag of its own
MOST_CATEGORIES = 64
MOST_BINS = 32
COMMON = 0.02  # a number that fills this share of the rows is treated as a code too


class Scaled(msgspec.Struct, frozen=True, tag="scaled"):
    """A number, as one input. Missing is zero after scaling."""

    name: str
    unit: Positive | None  # where the log scale starts; None is linear, with negatives as 0
    centre: float
    spread: Positive

    @classmethod
    def by_log(cls, column: pl.Series) -> "Scaled":
        known = _known(column)
        unit = _small_value(known)
        logs = _log(known, unit)
        return cls(column.name, unit, float(logs.mean()), _nonzero(logs.std()))

    @classmethod
    def by_range(cls, column: pl.Series) -> "Scaled":
        known = _known(column).clip(min=0)
        return cls(column.name, None, float(known.min()), _nonzero(np.ptp(known)))

    def positions(self, column: pl.Series) -> Floats:
        values = _numbers(column)
        values = values.clip(min=0) if self.unit is None else _log(values, self.unit)
        return np.nan_to_num((values - self.centre) / self.spread).clip(-CLIP, CLIP)


class Binned(msgspec.Struct, frozen=True, tag="binned"):
    """A number, as one ramp a bin, so that a linear layer can draw any threshold on it."""

    name: str
    unit: Positive
    edges: Annotated[tuple[float, ...], msgspec.Meta(min_length=1)]
    flagged: tuple[int, ...]  # positions with an input of their own: common values, and MISSING

    @classmethod
    def fit(cls, column: pl.Series) -> "Binned":
        known = _known(column)
        edges, counts = np.unique(known, return_counts=True)
        common = edges[counts >= max(2, COMMON * len(known))]
        if len(edges) > MOST_BINS:
            # Half of the edges follow the rows; half the distinct values, to resolve thin tails.
            shares = np.linspace(0, 1, MOST_BINS // 2 + 1)
            picks = [np.quantile(of, shares, method="nearest") for of in (known, edges)]
            edges = np.unique(np.concatenate([*picks, common]))
        flagged = np.searchsorted(edges, common).tolist() if len(edges) > 2 else []
        if np.isnan(_numbers(column)).any():
            flagged.append(MISSING)
        return cls(column.name, _small_value(known), tuple(edges.tolist()), tuple(flagged))

    def positions(self, column: pl.Series) -> Floats:
        logs, edges = _log(_numbers(column), self.unit), _log(np.array(self.edges), self.unit)
        return np.where(np.isnan(logs), MISSING, np.interp(logs, edges, np.arange(len(edges))))


class Category(msgspec.Struct, frozen=True, tag="category"):
    """Text. The code after the last listed value is for unknown ones; missing is empty text."""

    name: str
    values: tuple[str, ...]
    one_hot: bool

    @classmethod
    def fit(cls, column: pl.Series, *, one_hot: bool) -> "Category":
        counts = column.alias("value").fill_null("").value_counts()
        if one_hot:
            counts = counts.sort("count", "value", descending=True).head(MOST_CATEGORIES)
        return cls(column.name, tuple(sorted(counts["value"])), one_hot)

    def positions(self, column: pl.Series) -> Floats:
        codes = {value: code for code, value in enumerate(self.values)}
        coded = column.fill_null("").replace_strict(
            codes, default=len(self.values), return_dtype=pl.Float64
        )
        return coded.to_numpy()


Column = Scaled | Binned | Category


def _numbers(column: pl.Series) -> Floats:
    """The column's values, with NaN wherever one is missing or infinite."""
    values = column.cast(pl.Float64).to_numpy()
    return np.where(np.isfinite(values), values.clip(-LARGEST, LARGEST), np.nan)


def _known(column: pl.Series) -> Floats:
    values = _numbers(column)
    known = values[~np.isnan(values)]
    return known if len(known) else np.zeros(1)


def _small_value(values: Floats) -> float:
    """A log scale that starts here reads seconds and microseconds alike."""
    sizes = np.abs(values[values != 0])
    return max(float(np.quantile(sizes, 0.05)), 1 / LARGEST) if len(sizes) else 1.0


def _log(values: Floats, unit: float) -> Floats:
    logs: Floats = np.sign(values) * np.log1p(np.abs(values) / unit)
    return logs


def _nonzero(spread: float | np.floating) -> float:
    return float(spread) if spread > 1e-9 else 1.0
