"""Frames to network inputs: one position a cell for all rows, widened only a batch at a time."""

from collections.abc import Sequence
from math import inf

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from nidsmap.errors import NidsmapError
from nidsmap.learn.sequence.columns import MISSING, Binned, Category, Column, Scaled
from nidsmap.learn.sequence.settings import Scaling

Positions = NDArray[np.float32]


def fit_backbone_columns(frame: pl.DataFrame, scaling: Scaling) -> tuple[Column, ...]:
    scale = Scaled.by_log if scaling == "log" else Scaled.by_range
    return tuple(
        Category.fit(column, one_hot=scaling == "log") if _is_text(column) else scale(column)
        for column in frame
    )


def fit_side_columns(frame: pl.DataFrame) -> tuple[Column, ...]:
    """Columns that never vary teach nothing, so the model does not ask for them."""
    return tuple(
        Category.fit(column, one_hot=True) if _is_text(column) else Binned.fit(column)
        for column in frame
        if column.n_unique() > 1
    )


def positions(columns: Sequence[Column], frame: pl.DataFrame, height: int) -> Positions:
    """One number a cell. Every input of a column that `frame` lacks comes out as zero."""
    table = np.zeros((len(columns), height), np.float32)
    for place, column in zip(table, columns, strict=True):
        wants_text = isinstance(column, Category)
        if column.name not in frame.columns:
            place[:] = MISSING if isinstance(column, Category) and column.one_hot else 0
            continue
        cells = frame[column.name]
        if _is_text(cells) != wants_text and cells.null_count() < height:
            raise NidsmapError(
                f"The model reads {column.name!r} as {'a category' if wants_text else 'a number'},"
                " but this data does not give it as one.",
                "Use the mapping that the model was made with, or train it again.",
            )
        place[:] = column.positions(
            cells.alias("value").cast(pl.String if wants_text else pl.Float64)
        )
    return np.ascontiguousarray(table.T)


class Widen(nn.Module):
    """Positions to inputs: first the ramps (a plain number is an endless one), then the flags."""

    ramp_column: Tensor
    ramp_start: Tensor
    ramp_floor: Tensor
    ramp_ceiling: Tensor
    ramp_height: Tensor
    flag_column: Tensor
    flag_position: Tensor

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        ramps: list[tuple[float, ...]] = []
        flags: list[tuple[float, ...]] = []
        for place, column in enumerate(columns):
            if isinstance(column, Binned):
                # Together a column's ramps are as long as one flag, or fine bins would drown flags.
                bins = len(column.edges) - 1
                ramps += [(place, start, 0, 1, bins**-0.5) for start in range(bins)]
                flags += [(place, position) for position in column.flagged]
            elif isinstance(column, Category) and column.one_hot:
                flags += [(place, code) for code in range(len(column.values) + 1)]
            else:
                ramps.append((place, 0, -inf, inf, 1))
        self.width = len(ramps) + len(flags)
        self._keep(ramps, "ramp_column", "ramp_start", "ramp_floor", "ramp_ceiling", "ramp_height")
        self._keep(flags, "flag_column", "flag_position")

    def _keep(self, records: list[tuple[float, ...]], *names: str) -> None:
        for field, name in enumerate(names):
            kind = torch.float32 if field else torch.int64
            values = torch.tensor([record[field] for record in records], dtype=kind)
            self.register_buffer(name, values, persistent=False)

    def forward(self, cells: Tensor) -> Tensor:
        flat = cells.flatten(end_dim=-2)
        ramps = flat.index_select(1, self.ramp_column).sub_(self.ramp_start)
        ramps.clamp_(self.ramp_floor, self.ramp_ceiling).mul_(self.ramp_height)
        flags = flat.index_select(1, self.flag_column).eq_(self.flag_position)
        return torch.cat([ramps, flags], dim=1).view(*cells.shape[:-1], self.width)


def _is_text(column: pl.Series) -> bool:
    return column.dtype == pl.String
