"""Finding rows that a model cannot tell apart."""

from collections.abc import Collection

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.learn.rows import Index, Rows


def model_inputs(
    rows: Rows, aligned: Collection[str] | None = None, own: Collection[str] | None = None
) -> pl.DataFrame:
    """The named columns of both frames (all by default), renamed so that none collide."""
    columns = [
        column
        for frame, wanted in ((rows.aligned, aligned), (rows.own, own))
        for column in frame.iter_columns()
        if wanted is None or column.name in wanted
    ]
    if not columns:
        return pl.DataFrame({"0": np.zeros(len(rows))})
    return pl.DataFrame({str(number): column for number, column in enumerate(columns)})


def fingerprints(inputs: pl.DataFrame) -> pl.Series:
    """A 64-bit hash of each row, good for comparing within one process and never for storing."""
    return inputs.hash_rows()


def seen_before(inputs: pl.DataFrame, known: Index, index: Index) -> NDArray[np.bool_]:
    """For each row in `index`, whether some row in `known` has the same inputs."""
    prints = fingerprints(inputs)
    return prints.gather(index).is_in(prints.gather(known).implode()).to_numpy()
