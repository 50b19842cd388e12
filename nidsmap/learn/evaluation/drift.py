"""Whether rows have drifted from those that a model was fitted on, whatever their mix of attacks.

The fitted rows are kept as histograms, one for each stretch of each label. New rows are compared,
field by field, with the blend of those stretches that explains all their fields best.
"""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl
from msgspec import Struct
from numpy.typing import NDArray

from nidsmap.data.columns import OWN
from nidsmap.learn.evaluation.blocks import label_types
from nidsmap.learn.rows import Index, Rows

Shares = NDArray[np.float64]

FAR = 0.35  # beyond what chance explains
_CHANCE = 1.63  # over the root of the rows: the distance that 1% of samples reach
_MARKS = 16
_MOST_LABELS = 24
_STRETCHES = 12  # shared among the labels by their rows; each has one at least
_SHORTEST, _MOST_COUNTED = 250, 1_000  # rows of a stretch
_BATCH_ROWS = 2_000  # counted of each batch
_ROUNDS = 200


class Histogram(Struct, frozen=True):
    """Bin 0 is for missing cells. The others are each mark, and what lies between and beyond."""

    numbers: tuple[float, ...] = ()
    categories: tuple[str, ...] | None = None
    counts: tuple[tuple[int, ...], ...] = ()  # by stretch, then bin
    always_filled: bool = False  # in every row, not just those counted

    @property
    def size(self) -> int:
        return 2 + (2 * len(self.numbers) if self.categories is None else len(self.categories))

    def bins(self, cells: pl.Series) -> Index:
        if self.categories is not None:
            codes = {name: code for code, name in enumerate(self.categories, start=2)}
            found = cells.cast(pl.String).replace_strict(codes, default=1, return_dtype=pl.Int64)
            return np.where(cells.is_null().to_numpy(), 0, found.to_numpy())
        values, marks = _single(cells), np.array(self.numbers, np.float32)
        place = 1 + np.searchsorted(marks, values) + np.searchsorted(marks, values, side="right")
        return np.where(np.isnan(values), 0, place)


def shift(ours: Shares, theirs: Shares, *, ordered: bool) -> float:
    """Kolmogorov-Smirnov distance between ordered bins, and total variation between others."""
    gaps = ours - theirs
    return float(np.abs(gaps.cumsum()).max() if ordered else np.abs(gaps).sum() / 2)


def named_columns(rows: Rows) -> dict[str, pl.Series]:
    return {OWN + column.name: column for column in rows.own} | rows.aligned.to_dict()


def histograms(rows: Rows, index: Index, columns: Mapping[str, pl.Series]) -> dict[str, Histogram]:
    """Of these columns of `rows`, over the rows in `index`."""
    stretches = list(_stretches(rows, index))
    sample = np.concatenate(stretches)
    ends = np.cumsum([len(stretch) for stretch in stretches])[:-1]
    made = {}
    for name, column in columns.items():
        empty = _marked(cells := column.gather(sample))
        counts = (np.bincount(b, minlength=empty.size) for b in np.split(empty.bins(cells), ends))
        made[name] = Histogram(
            empty.numbers,
            empty.categories,
            tuple(tuple(each.tolist()) for each in counts),
            not column.has_nulls(),
        )
    return made


class Watch:
    """Counts rows as they stream past, in constant memory."""

    def __init__(self, fitted: Mapping[str, Histogram]) -> None:
        self._fitted = fitted
        self._seen: dict[str, Shares] = {}
        self._counted: dict[str, int] = {}
        self._rng = np.random.default_rng(0)

    @property
    def always_filled(self) -> list[str]:
        return [name for name, fitted in self._fitted.items() if fitted.always_filled]

    def add(self, rows: Rows, index: Index) -> None:
        sample = _some(index, _BATCH_ROWS, self._rng)
        for name, column in named_columns(rows).items():
            if (fitted := self._fitted.get(name)) and len(sample):
                counts = np.bincount(fitted.bins(column.gather(sample)), minlength=fitted.size)
                self._seen[name] = self._seen.get(name, 0) + counts * len(index) / len(sample)
                self._counted[name] = self._counted.get(name, 0) + len(sample)

    def fresh(self) -> "Watch":
        """One for the same model that has counted nothing."""
        return Watch(self._fitted)

    def merge(self, other: "Watch") -> None:
        for name, counts in other._seen.items():
            self._seen[name] = self._seen.get(name, 0) + counts
            self._counted[name] = self._counted.get(name, 0) + other._counted[name]

    def distances(self) -> dict[str, tuple[float, float]]:
        """Each field's distance from the best blend, from 0 to 1, and how much chance explains."""
        if not self._seen:
            return {}
        seen = {name: counts / counts.sum() for name, counts in self._seen.items()}
        counts = {name: np.array(self._fitted[name].counts, np.float64) for name in seen}
        sizes = next(iter(counts.values())).sum(axis=1)
        shares = {name: each / sizes[:, None] for name, each in counts.items()}
        blend = _best_blend(np.hstack(list(shares.values())), np.concatenate(list(seen.values())))
        noise = float((blend**2 / sizes).sum())
        return {
            name: (
                shift(blend @ shares[name], theirs, ordered=self._fitted[name].categories is None),
                _CHANCE * (noise + 1 / self._counted[name]) ** 0.5,
            )
            for name, theirs in seen.items()
        }

    def drifted(self) -> dict[str, float]:
        """The fields that have drifted far, the farthest first, each with its distance."""
        far: dict[str, float] = {}
        for name, (distance, chance) in sorted(self.distances().items(), key=lambda p: -p[1][0]):
            if distance > FAR + chance:
                far.setdefault(name.removeprefix(OWN), round(distance, 3))
        return far


def _best_blend(stretches: Shares, seen: Shares) -> Shares:
    """The likeliest weights, by expectation-maximisation. Values new to all sway none."""
    stretches = stretches + 1e-3
    blend = np.full(len(stretches), 1 / len(stretches))
    for _ in range(_ROUNDS):
        blend *= stretches @ (seen / (blend @ stretches))
        blend /= blend.sum()
    return blend


def _stretches(rows: Rows, index: Index) -> Iterator[Index]:
    types, rng = label_types(rows)[index], np.random.default_rng(0)
    commonest = np.argsort(np.argsort(-np.bincount(types), kind="stable"))
    types = np.minimum(commonest[types], _MOST_LABELS)
    for code in np.unique(types):
        members = index[types == code]
        due = round(_STRETCHES * (len(members) / len(index)) ** 0.5)
        for part in np.array_split(members, max(1, min(due, len(members) // _SHORTEST))):
            yield _some(part, _MOST_COUNTED, rng)


def _some(index: Index, most: int, rng: np.random.Generator) -> Index:
    return index if len(index) <= most else rng.choice(index, most, replace=False)


def _marked(cells: pl.Series) -> Histogram:
    if cells.dtype == pl.String:
        counts = sorted(cells.drop_nulls().value_counts().rows(), key=lambda p: (-p[1], p[0]))
        return Histogram(categories=tuple(name for name, _ in counts[: 4 * _MARKS]))
    values = _single(cells)
    values = values[np.isfinite(values)]
    if not len(values):
        return Histogram()
    marks = np.quantile(values, np.linspace(0, 1, _MARKS + 1), method="nearest")
    return Histogram(tuple(np.unique(marks).tolist()))


def _single(cells: pl.Series) -> NDArray[np.float32]:
    """Rounded, so that a copy which another program saved with fewer digits falls on the marks."""
    return cells.cast(pl.Float64).round_sig_figs(4).cast(pl.Float32).to_numpy()
