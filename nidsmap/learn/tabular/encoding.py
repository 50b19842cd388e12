"""Turning a frame into the matrix that trees read, as fitted on training rows."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
import polars as pl
from msgspec import Meta, Struct
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError

Matrix = NDArray[np.float32]

_MOST_CATEGORIES = 64
_SCALES = (1e-100, 1e100)


class Number(Struct, frozen=True, tag="number"):
    """Becomes asinh(value / scale), held to the training range; missing lies below that range.

    Extra trees draw their cuts uniformly, which on raw byte counts would all fall in the tail.
    """

    name: str
    scale: Annotated[float, Meta(ge=_SCALES[0], le=_SCALES[1])]
    low: float
    high: float

    @property
    def width(self) -> int:
        return 1

    def write(self, values: pl.Series, out: Matrix) -> None:
        numbers = values.cast(pl.Float64).to_numpy()
        squeezed = np.arcsinh(np.clip(numbers, self.low, self.high) / self.scale)
        out[:, 0] = np.where(np.isnan(numbers), np.arcsinh(self.low / self.scale) - 1, squeezed)


class Category(Struct, frozen=True, tag="category"):
    """Becomes a 0/1 column for each common value (None is missing); other values are all 0."""

    name: str
    values: Annotated[list[str | None], Meta(max_length=_MOST_CATEGORIES)]

    @property
    def width(self) -> int:
        return len(self.values)

    def write(self, values: pl.Series, out: Matrix) -> None:
        text = values.alias("text").cast(pl.String)  # Polars reads some names as patterns
        for position, value in enumerate(self.values):
            out[:, position] = text.eq_missing(value).to_numpy()


Input = Number | Category


def fit_inputs(frame: pl.DataFrame) -> list[Input]:
    return [
        _fit_category(column) if column.dtype == pl.String else _fit_number(column)
        for column in frame
    ]


def matrix_width(inputs: Sequence[Input]) -> int:
    # Estimators need a column. Given only zeros, they answer with the share of attacks.
    return max(1, sum(column.width for column in inputs))


def encode(inputs: Sequence[Input], frame: pl.DataFrame, height: int) -> Matrix:
    """One row for each of the frame's `height` rows, which a frame without columns cannot tell."""
    matrix = np.zeros((height, matrix_width(inputs)), dtype=np.float32, order="F")
    start = 0
    for column in inputs:
        column.write(frame[column.name], matrix[:, start : start + column.width])
        start += column.width
    return matrix


def select_inputs(inputs: Sequence[Input], frame: pl.DataFrame) -> pl.DataFrame:
    """The columns that the trees read, or an error that names those the frame cannot supply."""
    remedy = "Give data in the layout that the trees were trained on, or adapt again on this data."
    present = set(frame.columns)
    if absent := [column.name for column in inputs if column.name not in present]:
        raise NidsmapError(f"The data lacks columns the trees use: {', '.join(absent)}.", remedy)
    for column in inputs:
        values, is_text = frame[column.name], isinstance(column, Category)
        if (values.dtype == pl.String) != is_text and values.count():
            expected = "categories" if is_text else "numbers"
            raise NidsmapError(f"The trees expect {expected} in {column.name}.", remedy)
    return pl.DataFrame([frame[column.name] for column in inputs])


def _fit_number(column: pl.Series) -> Number:
    numbers = column.cast(pl.Float64).to_numpy()
    numbers = np.clip(numbers[np.isfinite(numbers)], -_SCALES[1], _SCALES[1])
    if not numbers.any():
        return Number(column.name, 1.0, 0.0, 0.0)
    scale = max(np.quantile(np.abs(numbers[numbers != 0]), 0.1), _SCALES[0])
    return Number(column.name, float(scale), float(numbers.min()), float(numbers.max()))


def _fit_category(column: pl.Series) -> Category:
    counts = column.alias("value").value_counts().sort("count", "value", descending=[True, False])
    return Category(column.name, counts["value"].head(_MOST_CATEGORIES).to_list())
