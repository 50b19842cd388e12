"""From shared fields to the matrix that classifiers read, fitted on training rows alone.

The columns are the shared fields, the engineered feature and four row statistics, standardised,
and then their leading principal components.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

import msgspec
import numpy as np
import polars as pl
from msgspec import Meta, Struct
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.repeats import take
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.tabular.encoding import Category, Matrix, Number, fit_inputs
from nidsmap.learn.tabular.imbalance import Imbalance, choose_imbalance
from nidsmap.learn.tabular.settings import TransferSettings

STATISTICS = ("mean", "variance", "standard deviation", "range")

_LARGEST = 1e18  # its square still fits a 32-bit float
_MOST_DEVIATIONS = 1e6
_LEAST_SPREAD = 1e-12

_Floats = NDArray[np.float64]
_Bounded = Annotated[float, Meta(ge=-1e40, le=1e40)]


@dataclass(frozen=True)
class Table:
    """Some rows' columns. Frames without columns cannot tell their height."""

    shared: pl.DataFrame
    own: pl.DataFrame
    height: int


def table_of(rows: Rows, index: Index) -> Table:
    return Table(take(rows.aligned, index), take(rows.own, index), len(index))


class Raw(Struct, frozen=True, tag="raw"):
    """A number as it is, and the training median where it is missing or infinite."""

    name: str
    median: Annotated[float, Meta(ge=-_LARGEST, le=_LARGEST)]

    @property
    def width(self) -> int:
        return 1

    def write(self, values: pl.Series, out: Matrix) -> None:
        out[:, 0] = np.nan_to_num(_finite(values), nan=self.median)


class Enrichment(Struct, frozen=True, kw_only=True):
    inputs: list[Number | Category | Raw]
    imbalance: Imbalance | None
    own_statistics: bool  # the row statistics are over each dataset's own columns
    mean: list[_Bounded] = []
    spread: list[Annotated[float, Meta(ge=_LEAST_SPREAD, le=1e40)]] = []
    components: list[list[Annotated[float, Meta(ge=-2, le=2)]]] = []

    @property
    def features(self) -> int:
        """The columns before the principal components."""
        fields = sum(column.width for column in self.inputs)
        return fields + (self.imbalance is not None) + len(STATISTICS)

    @property
    def width(self) -> int:
        return self.features + len(self.components)

    def check(self) -> None:
        """Raises ValueError unless the parts fit together."""
        if {len(row) for row in (self.mean, self.spread, *self.components)} != {self.features}:
            raise ValueError("its scaling does not fit its fields")
        numbers = [column.name for column in self.inputs if not isinstance(column, Category)]
        if self.imbalance and not {self.imbalance.sent, self.imbalance.answered} <= set(numbers):
            raise ValueError("its engineered feature reads a number that is not among its fields")
        ranges = ((c.low, c.high) for c in self.inputs if isinstance(c, Number))
        if not all(-1e100 <= low <= high <= 1e100 for low, high in ranges):
            raise ValueError("a field's range is impossible")

    def matrix(self, table: Table) -> Matrix:
        scaled = (self.unscaled(table) - self.mean) / self.spread
        scaled = scaled.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)
        axes = np.reshape(self.components, (-1, self.features))
        return np.hstack([scaled, scaled @ axes.T], dtype=np.float32)

    def unscaled(self, table: Table) -> _Floats:
        fields = self._fields(table)
        engineered = [self.imbalance.of(table.shared, table.height)] if self.imbalance else []
        if self.own_statistics:
            numbers = _own_numbers(table)
        else:
            is_number = [not isinstance(c, Category) for c in self.inputs for _ in range(c.width)]
            numbers = fields.compress(is_number, axis=1).astype(np.float64)
        return np.column_stack([fields, *engineered, *_statistics(numbers)])

    def _fields(self, table: Table) -> Matrix:
        width = sum(column.width for column in self.inputs)
        matrix = np.empty((table.height, width), dtype=np.float32, order="F")
        present, start = set(table.shared.columns), 0
        for column in self.inputs:
            end = start + column.width
            if column.name in present:
                column.write(_of_its_kind(column, table.shared[column.name]), matrix[:, start:end])
            else:
                matrix[:, start:end] = self.mean[start:end]  # zero once it is standardised
            start = end
        return matrix


def fit_enrichment(
    table: Table, concepts: Mapping[str, str], settings: TransferSettings
) -> Enrichment:
    paper = settings.recipe == "paper"
    inputs: list[Number | Category | Raw] = [
        _fit_raw(table.shared[column.name]) if paper and isinstance(column, Number) else column
        for column in fit_inputs(table.shared)
    ]
    imbalance = choose_imbalance(table.shared, concepts)
    enrichment = Enrichment(inputs=inputs, imbalance=imbalance, own_statistics=paper)
    unscaled = enrichment.unscaled(table)
    mean, spread = unscaled.mean(axis=0), unscaled.std(axis=0)
    # A constant column's spread is rounding error, which must not be blown up.
    spread[spread <= _LEAST_SPREAD * (1 + np.abs(mean))] = 1
    axes = _principal_axes((unscaled - mean) / spread)[: settings.components]
    return msgspec.structs.replace(
        enrichment, mean=mean.tolist(), spread=spread.tolist(), components=axes.tolist()
    )


def _principal_axes(scaled: _Floats) -> _Floats:
    """By falling variance, each turned so that its largest entry is positive."""
    axes = np.linalg.eigh(scaled.T @ scaled).eigenvectors.T[::-1]
    turned: _Floats = axes * np.sign(np.take_along_axis(axes, abs(axes).argmax(1)[:, None], 1))
    return turned


def _statistics(numbers: _Floats) -> list[_Floats]:
    if not numbers.shape[1]:
        return [np.zeros(len(numbers))] * len(STATISTICS)
    variance = numbers.var(axis=1)
    return [numbers.mean(axis=1), variance, np.sqrt(variance), np.ptp(numbers, axis=1)]


def _own_numbers(table: Table) -> _Floats:
    """A missing cell counts as 0: nothing may be fitted on the target's columns."""
    columns = [np.nan_to_num(_finite(column)) for column in table.own if column.dtype != pl.String]
    return np.column_stack(columns) if columns else np.empty((table.height, 0))


def _finite(values: pl.Series) -> _Floats:
    numbers = values.cast(pl.Float64).to_numpy()
    return np.where(np.isfinite(numbers), numbers.clip(-_LARGEST, _LARGEST), np.nan)


def _fit_raw(values: pl.Series) -> Raw:
    numbers = _finite(values)
    return Raw(values.name, 0.0 if np.isnan(numbers).all() else float(np.nanmedian(numbers)))


def _of_its_kind(column: Number | Category | Raw, values: pl.Series) -> pl.Series:
    is_text = isinstance(column, Category)
    if (values.dtype == pl.String) != is_text and values.count():
        raise NidsmapError(
            f"The classifier expects {'categories' if is_text else 'numbers'} in {column.name}.",
            "Run `nidsmap transfer` again with the mappings as they are now.",
        )
    return values
