"""Stream a recognised file as typed fields and labels."""

from collections.abc import Collection, Generator, Sequence

import polars as pl

from nidsmap.data.batches import read_cells
from nidsmap.data.cells import Typist, respell
from nidsmap.data.columns import KEEP
from nidsmap.data.datafile import DataFile
from nidsmap.data.labelling import label_columns, label_inputs
from nidsmap.data.tally import FILTERED, Tally
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Layout
from nidsmap.mapping.names import NUMBER, column_key, did_you_mean, value_key


def read_batches(
    file: DataFile,
    fields: Collection[str],
    tally: Tally,
    *,
    keep: Sequence[str] = (),
    labels: bool = True,
    size: int | None = None,
) -> Generator[pl.DataFrame, None, None]:
    """The asked fields, then labels, then kept columns, from about `size` bytes at a time.

    A field that the file lacks is all null. Some faults show only at the end of a file, so
    nothing made from its batches is final until the last has been read.
    """
    layout, positions = file.layout, file.positions
    names = [name for name in layout.fields if name in fields]
    kept = {KEEP + name: _position(file, name) for name in keep}
    only = {positions[name]: values for name, values in layout.only.items() if name in positions}
    as_text = {*kept.values(), *only, *(label_inputs(file) if labels else ())}
    asked = {positions[name]: layout.fields[name] for name in names if name in positions}
    numeric = {at: field for at, field in asked.items() if field.kind in ("number", "time")}
    numbers = {at for at, field in numeric.items() if not field.formats} - as_text
    if "," in file.decimal_marks and file.table.format != "parquet":
        numbers = set()  # a strict read would take the thousands of `1.234` for a fraction
    codes = common_codes(layout)
    typist = Typist(layout, file.name, tally, file.decimal_marks)
    tally.passed_over += file.passed_over
    # A JSON file is taken to have every field, which only its last line can disprove.
    unseen = {at: field.name for at, field in asked.items() if file.table.format == "json"}
    rows = 0
    for cells in read_cells(
        file.table,
        {*asked, *as_text},
        tally,
        numbers=numbers,
        nulls=() if keep else codes,
        size=size,
    ):
        cells = kept_rows(cells, only, tally)
        if not cells.height:
            continue
        unseen = {at: name for at, name in unseen.items() if not cells[str(at)].count()}
        blank = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
        columns = typist.type(
            {name: cells[str(positions[name])] if name in positions else blank for name in names}
        )
        rows += cells.height
        typist.check(rows, final=False)
        if labels:
            columns += label_columns(file, cells, codes, tally)
        columns += [cells[str(at)].replace("", None).alias(name) for name, at in kept.items()]
        tally.read += cells.height
        yield pl.DataFrame(columns or None, height=cells.height)
    typist.check(rows)
    for at, name in unseen.items():
        if rows and name not in layout.optional:
            tally.never_found.setdefault(file.headings[at], file.name)


def _position(file: DataFile, name: str) -> int:
    known = {
        **file.positions,
        **{heading: at for at, heading in enumerate(file.headings) if heading},
    }
    by_key = {column_key(heading): at for heading, at in known.items()}
    if column_key(name) not in by_key:
        raise NidsmapError(
            f"{file.name} has no column `{name}` to keep.",
            did_you_mean(name, known, "Name a column of its header."),
        )
    return by_key[column_key(name)]


def common_codes(layout: Layout) -> list[str]:
    """The words that mean "absent" in every column."""
    codes = [set(field.missing) for field in layout.fields.values()]
    return sorted(code for code in set.intersection(*codes) if not NUMBER.fullmatch(code))


def kept_rows(cells: pl.DataFrame, only: dict[int, tuple[str, ...]], tally: Tally) -> pl.DataFrame:
    height = cells.height
    for at, values in only.items():
        keys = respell(cells[str(at)].fill_null(""), value_key)
        cells = cells.filter(keys.is_in([value_key(value) for value in values]))
    if cells.height < height:
        tally.skipped[FILTERED] += height - cells.height
    return cells
