"""Treat a frame in memory as a data file, so that it is recognised and read like any other."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING

import polars as pl

from nidsmap.data.datafile import DataFile
from nidsmap.data.headings import numbered_apart
from nidsmap.data.inspection import inspect
from nidsmap.data.recognition import lacking, recognise
from nidsmap.data.sources import Source
from nidsmap.data.tables import sniff
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Dataset

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class _InMemory(Source):
    parquet: bytes = field(default=b"", repr=False)

    @contextmanager
    def open(self, unpack: bool = True) -> Iterator[IO[bytes]]:
        yield io.BytesIO(self.parquet)


def as_polars(frame: "pl.DataFrame | pd.DataFrame") -> pl.DataFrame:
    if isinstance(frame, pl.DataFrame):
        return frame
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise NidsmapError(
            f"Expected a pandas or Polars DataFrame, not {type(frame).__name__}.",
            "Columns are recognised by their names, so give a frame that has them.",
        )
    names = numbered_apart([str(name) for name in frame.columns])
    columns = (column for _, column in frame.items())
    # A column that pandas could not type may mix numbers and text.
    typed = (c.astype("string") if c.dtype == object else c for c in columns)
    return pl.DataFrame([pl.from_pandas(c).alias(n) for n, c in zip(names, typed, strict=True)])


def open_frame(frame: pl.DataFrame, datasets: Sequence[Dataset]) -> DataFile:
    """The frame as a file of whichever dataset it fits best; the first wins a tie."""
    content = io.BytesIO()
    frame.write_parquet(content, compression="uncompressed", statistics=False)
    table, sample = sniff(_InMemory(Path("frame"), "The frame", parquet=content.getvalue()))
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
