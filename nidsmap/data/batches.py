"""Read a table's cells in batches, by position, knowing nothing of any dataset."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress

import polars as pl

from nidsmap.data.blocks import ahead
from nidsmap.data.object_batches import read_objects
from nidsmap.data.parquet_strays import without_strays
from nidsmap.data.records import whole_rows
from nidsmap.data.sources import InMemory
from nidsmap.data.tables import Table, open_parquet
from nidsmap.data.tally import Tally
from nidsmap.errors import NidsmapError

BATCH_BYTES = 16 << 20
_PARQUET_ROW_BYTES = 256


def read_cells(
    table: Table,
    columns: Collection[int],
    tally: Tally,
    *,
    numbers: Collection[int] = (),
    nulls: Sequence[str] = (),
    size: int | None = None,
) -> Iterator[pl.DataFrame]:
    """Batches of whole rows, in file order, with each column named by its position.

    Cells are text, and null when empty. A column in `numbers` comes as Float64 instead while it
    holds only plain numbers and `nulls`.
    """
    chosen = sorted(set(columns))
    read = {"parquet": _read_parquet, "json": read_objects}.get(table.format, _read_delimited)
    batches = read(table, chosen, tally, set(numbers), list(nulls), size or BATCH_BYTES)
    # Parsing the next batch keeps the cores busy. A caller that sets `size` may stop early.
    return ahead(cells for cells in batches) if read is _read_delimited and not size else batches


def _read_delimited(
    table: Table, columns: list[int], tally: Tally, plain: set[int], nulls: list[str], size: int
) -> Iterator[pl.DataFrame]:
    def parse(block: bytes, numbers: Collection[int]) -> pl.DataFrame:
        width = range(len(table.names))
        return pl.read_csv(
            block,
            has_header=False,
            separator=table.separator,
            schema={str(at): pl.Float64 if at in numbers else pl.String for at in width},
            columns=columns,
            null_values=[*nulls, *table.nulls] or None,
            quote_char=None if table.format == "zeek" else '"',
            encoding="utf8-lossy",
        )

    with closing(ahead(whole_rows(table, tally, size))) as blocks:
        for block, rows in blocks:
            if not columns:
                yield pl.DataFrame(height=rows)
                continue
            cells = None
            with suppress(pl.exceptions.ComputeError):
                cells = parse(block, plain) if plain else None
            if cells is None:
                try:
                    cells = parse(block, ())
                except pl.exceptions.PolarsError as error:
                    raise _malformed(table, str(error).splitlines()[0]) from error
                plain -= _not_plain(cells, plain)
            if cells.height != rows:
                raise _malformed(table, f"{rows:,} lines gave {cells.height:,} rows")
            if table.format == "arff":  # spaces round a value are no part of it
                cells = cells.with_columns(pl.col(pl.String).str.strip_chars().replace("?", None))
            yield cells


def _not_plain(cells: pl.DataFrame, numbers: set[int]) -> set[int]:
    """The columns that broke a strict read, and would probably break the next."""
    texts = {at: pl.col(str(at)).str.strip_chars_start(" ").replace("", None) for at in numbers}
    broken = cells.select(
        text.cast(pl.Float64, strict=False).null_count() > text.null_count()
        for text in texts.values()
    )
    return {int(column.name) for column in broken if column.item()}


def _malformed(table: Table, detail: str) -> NidsmapError:
    return NidsmapError(
        f"{table.source.name} is not well-formed CSV ({detail}).", "Check its quotes and line ends."
    )


def _read_parquet(
    table: Table, columns: list[int], tally: Tally, numbers: set[int], nulls: list[str], size: int
) -> Iterator[pl.DataFrame]:
    for batch in _stored_batches(table, columns, tally, max(1, size // _PARQUET_ROW_BYTES)):
        cells = [_as_cells(column, int(column.name) in numbers, table) for column in batch]
        yield pl.DataFrame(cells or None, height=batch.height)


def _stored_batches(
    table: Table, columns: list[int], tally: Tally, rows: int
) -> Iterator[pl.DataFrame]:
    if isinstance(source := table.source, InMemory):
        whole = {str(at): source.column(at) for at in columns}
        yield from pl.DataFrame(whole or None, height=source.height).iter_slices(rows)
        return
    with open_parquet(source) as file:
        stored = file.schema_arrow.names
        names = [stored[at] for at in columns]
        distinct = len(set(stored)) == len(stored) and not table.strays
        for batch in file.iter_batches(rows, columns=names if distinct else None):
            batch = without_strays(batch, table, tally) if table.strays else batch
            picked = batch.select(names if distinct else columns).columns
            cells = [pl.Series(str(at), array) for at, array in zip(columns, picked, strict=True)]
            yield pl.DataFrame(cells or None, height=batch.num_rows)


def _as_cells(column: pl.Series, number: bool, table: Table) -> pl.Series:
    if number and column.dtype.is_numeric():
        return column.cast(pl.Float64)
    if column.dtype.is_float():
        column = column.fill_nan(None)
    try:
        return column.cast(pl.String)
    except pl.exceptions.PolarsError as error:
        raise NidsmapError(
            f"{table.source.name}: `{table.names[int(column.name)]}` holds {column.dtype}.",
            "Store it as numbers or as text.",
        ) from error
