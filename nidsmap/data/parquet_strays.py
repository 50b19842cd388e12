"""A Parquet copy of a CSV file keeps its blank rows and repeated headers, as rows of data."""

from typing import Any

import polars as pl

from nidsmap.data.headings import is_index, repeats
from nidsmap.data.table import Table
from nidsmap.data.tally import BLANK, REPEATED_HEADER, Tally


def without_strays(batch: Any, table: Table, tally: Tally) -> Any:
    """An Arrow batch of all the table's columns, less those rows."""
    named = [at for at, name in enumerate(table.names) if not is_index(name)]
    blank = pl.repeat(True, batch.num_rows, eager=True)
    for at in named:
        blank &= pl.Series(batch.column(at).is_null())
    header = pl.repeat(False, batch.num_rows, eager=True)
    first, name = pl.Series(batch.column(named[0])), table.names[named[0]]
    if first.dtype in (pl.String, pl.Categorical):
        first = first.cast(pl.String)
        spelt = [text for text in first.drop_nulls().unique() if repeats([text], (name,))]
        for row in first.is_in(spelt).arg_true():
            header[row] = repeats([str(column[row].as_py()) for column in batch], table.names)
    for reason, rows in ((BLANK, blank), (REPEATED_HEADER, header)):
        if rows.any():
            tally.skipped[reason] += int(rows.sum())
    return batch.filter((~(blank | header)).to_arrow())
