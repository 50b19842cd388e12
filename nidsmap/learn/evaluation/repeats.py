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


def take(frame: pl.DataFrame, index: Index) -> pl.DataFrame:
    """The given rows of a frame, which may have no columns."""
    return frame[index] if frame.width else pl.DataFrame()


def distinct(frame: pl.DataFrame, label: NDArray[np.int8]) -> tuple[Index, Index]:
    """The first row of each kind, in order, and for every row its kind's place among those.

    Rows are of one kind when their values and labels are equal, as a 64-bit hash tells.
    """
    prints = label.astype(np.uint64)
    if frame.width:
        prints += frame.hash_rows().to_numpy()
    _, first, kind = np.unique(prints, return_index=True, return_inverse=True)
    # Hashes change between Polars versions, so their order must not reach a result.
    order = np.argsort(first)
    return first[order], np.argsort(order)[kind]


def seen_before(inputs: pl.DataFrame, known: Index, index: Index) -> NDArray[np.bool_]:
    """For each row in `index`, whether some row in `known` has the same inputs."""
    prints = inputs.hash_rows()
    return prints.gather(index).is_in(prints.gather(known).implode()).to_numpy()
