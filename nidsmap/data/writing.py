"""Write batches of rows as one Parquet or CSV file."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from queue import Full, Queue
from typing import IO

import polars as pl
from polars.io.plugins import register_io_source

from nidsmap.atomic import atomic_file
from nidsmap.data.places import spare_inputs
from nidsmap.data.tables import SYNTHETIC_KEY
from nidsmap.errors import NidsmapError
from nidsmap.mapping.names import NUMBER

GROUP_ROWS = 1 << 16
_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_HARMLESS = rf"^\s*({NUMBER.pattern}|-)\s*$"


def write_table(
    batches: Iterable[pl.DataFrame], out: Path, *, inputs: Iterable[Path], synthetic: bool = False
) -> int:
    """Write `out` whole or not at all, and count its rows.

    `inputs` are the files and folders that the rows come from.
    """
    check_output(out, inputs)
    with atomic_file(out) as draft, draft.open("wb") as stream:
        groups = _regroup(batches)
        first = next(groups, None)
        if first is None:
            raise NidsmapError(f"There are no rows to write to {out}.", "Check the input files.")
        if out.suffix.lower() == ".csv":
            return _write_csv(chain([first], groups), stream)
        return _write_parquet(first, groups, stream, synthetic)


def check_output(out: Path, inputs: Iterable[Path]) -> None:
    """Refuse an unknown format, and any place where the output would harm the input."""
    if out.suffix.lower() not in (".parquet", ".csv"):
        raise NidsmapError(f"Cannot tell a format from {out}.", "End its name in .parquet or .csv.")
    spare_inputs(out, inputs)


def _regroup(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Groups of a fixed height, so that the bytes do not depend on how rows were batched."""
    held, given = None, False
    for batch in batches:
        held = batch if held is None else pl.concat([held, batch])
        while held.height >= GROUP_ROWS:
            yield held.head(GROUP_ROWS)
            held, given = held.slice(GROUP_ROWS), True
    if held is not None and (held.height or not given):
        yield held


def _write_parquet(
    first: pl.DataFrame, rest: Iterator[pl.DataFrame], stream: IO[bytes], synthetic: bool
) -> int:
    """Polars pulls rows from its own threads. A queue keeps faults and Ctrl-C in this one."""
    queue: Queue[pl.DataFrame | None] = Queue(2)

    def source(*_: object) -> Iterator[pl.DataFrame]:
        while (group := queue.get()) is not None:
            yield group

    def sink() -> None:
        try:
            register_io_source(source, schema=first.schema).sink_parquet(
                stream,
                row_group_size=GROUP_ROWS,
                metadata={SYNTHETIC_KEY: "true"} if synthetic else None,
            )
        except pl.exceptions.PolarsError as error:  # how it reports a full disk
            raise OSError(str(error)) from error

    def offer(group: pl.DataFrame | None) -> bool:
        while True:
            try:
                queue.put(group, timeout=0.05)
                return not writing.done()
            except Full:
                if writing.done():
                    return False

    rows = 0
    with ThreadPoolExecutor(1) as writer:
        try:
            writing = writer.submit(sink)
        except KeyboardInterrupt:
            queue.put(None)  # or its thread would wait for ever
            raise
        try:
            for group in chain([first], rest):
                rows += group.height
                if not offer(group.rechunk()):
                    break
        finally:
            offer(None)
    writing.result()
    return rows


def _write_csv(groups: Iterator[pl.DataFrame], stream: IO[bytes]) -> int:
    rows = 0
    for number, group in enumerate(groups):
        if not number:
            header = pl.DataFrame({"name": group.columns}).select(_inert(pl.col("name")))
            header.transpose().write_csv(stream, include_header=False)
        cells = (_csv_cells(column, pl.nth(at)) for at, column in enumerate(group))
        group.select(cells).write_csv(stream, include_header=False)
        rows += group.height
    return rows


def _csv_cells(column: pl.Series, cells: pl.Expr) -> pl.Expr:
    if column.dtype in (pl.String, pl.Categorical, pl.Enum):
        return _inert(cells.cast(pl.String)).alias(column.name)
    if not column.dtype.is_float():
        return cells
    whole = (column == column.floor()) & (column.abs() < 1e15)
    if whole.all():
        return cells.cast(pl.Int64)
    return cells.cast(pl.String).str.strip_suffix(".0") if whole.any() else cells


def _inert(texts: pl.Expr) -> pl.Expr:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    runs = texts.str.contains(_FORMULA) & ~texts.str.contains(_HARMLESS)
    return pl.when(runs).then("'" + texts).otherwise(texts)
