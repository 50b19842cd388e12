"""Treat a frame in memory as a data file, so that it is recognised and read like any other."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from nidsmap.data.datafile import DataFile
from nidsmap.data.headings import numbered_apart
from nidsmap.data.inspection import inspect
from nidsmap.data.recognition import lacking, recognise
from nidsmap.data.sources import InMemory
from nidsmap.data.tables import SAMPLE_LINES, sniff
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Dataset

if TYPE_CHECKING:
    import pandas as pd


def _columns(frame: "pl.DataFrame | pd.DataFrame") -> Callable[[int], pl.Series]:
    """Columns by position. Those of pandas are converted only when asked for."""
    if isinstance(frame, pl.DataFrame):
        return frame.to_series
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise NidsmapError(
            f"Expected a pandas or Polars DataFrame, not {type(frame).__name__}.",
            "Columns are recognised by their names, so give a frame that has them.",
        )
    names = numbered_apart([str(name) for name in frame.columns])
    stored = [column for _, column in frame.items()]

    def column(at: int) -> pl.Series:
        # A column that pandas could not type may mix numbers and text.
        typed = stored[at].astype("string") if stored[at].dtype == object else stored[at]
        return pl.from_pandas(typed).alias(names[at])

    return column


def open_frame(frame: "pl.DataFrame | pd.DataFrame", datasets: Sequence[Dataset]) -> DataFile:
    """The frame as a file of whichever dataset it fits best; the first wins a tie."""
    column, (height, width), head = _columns(frame), frame.shape, io.BytesIO()
    first = pl.DataFrame(list(map(_columns(frame.head(SAMPLE_LINES)), range(width))))
    first.write_parquet(head, compression="uncompressed", statistics=False)
    table, sample = sniff(
        InMemory(Path("frame"), "The frame", head=head.getvalue(), height=height, column=column)
    )
    table = replace(table, strays=False)  # the caller expects a row for each of the frame's
    files, refusals = [], []
    for dataset in datasets:
        try:
            files.append(recognise(table, sample, dataset))
        except NidsmapError as refusal:
            refusals.append(refusal)
    if not files:
        raise refusals[0]
    return inspect(min(files, key=lambda f: (len(f.undeclared), len(lacking(f)))), sample)
