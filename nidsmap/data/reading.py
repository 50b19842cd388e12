"""Stream a recognised file as typed fields and labels."""

from collections.abc import Collection, Generator, Sequence

import polars as pl

from nidsmap.data.batches import read_cells
from nidsmap.data.cells import Typist, respell
from nidsmap.data.columns import ATTACK, CLASS, KEEP, LABEL
from nidsmap.data.datafile import DataFile
from nidsmap.data.numbers import ABSENT
from nidsmap.data.tally import FILTERED, Tally, shown
from nidsmap.errors import NidsmapError
from nidsmap.mapping.labels import classes_of, label_key
from nidsmap.mapping.model import BENIGN, Label, Layout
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
    as_text = {*kept.values(), *only, *(file.label_positions if labels else ())}
    asked = {positions[name]: layout.fields[name] for name in names if name in positions}
    numbers = {at for at, field in asked.items() if field.kind == "number"} - as_text
    if "," in file.decimal_marks and file.table.format != "parquet":
        numbers = set()  # a strict read would take the thousands of `1.234` for a fraction
    codes = _common_codes(layout)
    typist = Typist(layout, file.name, tally, file.decimal_marks)
    rows = 0
    for cells in read_cells(
        file.table,
        {*asked, *as_text},
        tally,
        numbers=numbers,
        nulls=() if keep else codes,
        size=size,
    ):
        cells = _filter(cells, only, tally)
        if not cells.height:
            continue
        blank = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
        columns = typist.type(
            {name: cells[str(positions[name])] if name in positions else blank for name in names}
        )
        rows += cells.height
        typist.check(rows, final=False)
        if labels:
            columns += _labels(file, cells, codes, tally)
        columns += [cells[str(at)].replace("", None).alias(name) for name, at in kept.items()]
        tally.read += cells.height
        yield pl.DataFrame(columns or None, height=cells.height)
    typist.check(rows)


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


def _common_codes(layout: Layout) -> list[str]:
    """The words that mean "absent" in every column."""
    codes = [set(field.missing) for field in layout.fields.values()]
    return sorted(code for code in set.intersection(*codes) if not NUMBER.fullmatch(code))


def _filter(cells: pl.DataFrame, only: dict[int, tuple[str, ...]], tally: Tally) -> pl.DataFrame:
    height = cells.height
    for at, values in only.items():
        keys = respell(cells[str(at)].fill_null(""), value_key)
        cells = cells.filter(keys.is_in([value_key(value) for value in values]))
    if cells.height < height:
        tally.skipped[FILTERED] += height - cells.height
    return cells


def _labels(file: DataFile, cells: pl.DataFrame, codes: list[str], tally: Tally) -> list[pl.Series]:
    label = file.layout.label
    texts = pl.repeat(file.name_label, cells.height, dtype=pl.String, eager=True)
    classes: dict[str, str | None] = {"": None}
    if label and file.labelled:

        def trim(text: str) -> str | None:
            text = text.strip()
            absent = text in codes or (text in ABSENT and not classes_of(text, label))
            return None if absent or not text else text

        if parts := [pl.lit(respell(cells[str(at)], trim)) for at in file.label_positions]:
            joined = pl.concat_str(parts, separator=" ", ignore_nulls=True)
            texts = pl.select(joined).to_series().fill_null("")
        distinct = texts.unique(maintain_order=True)
        classes = {text: _class_of(text, label, file) for text in distinct}
    names = texts.replace_strict(classes, return_dtype=pl.String)
    tally.unlabelled += names.null_count()
    return [
        (names != BENIGN).cast(pl.Int8).alias(LABEL),
        names.alias(CLASS),
        texts.set(names.is_null(), None).alias(ATTACK),
    ]


def _class_of(text: str, label: Label, file: DataFile) -> str | None:
    found = classes_of(text, label)
    if len(found) == 1:
        return found[0]
    if not found and not label_key(text):
        return None
    what = f"{file.name}: the label {shown(text)}"
    if found:
        raise NidsmapError(
            f"{what} matches both {found[0]} and {found[1]}.",
            f"Narrow one of their patterns at {label.at}.",
        )
    rename = (
        "Labels come from file names here, so rename the file, or add" if file.name_label else ""
    )
    raise NidsmapError(
        f"{what} matches no class of {file.layout.dataset}.",
        f"{rename or 'Mend it, or add'} it to a class under `label.classes` ({label.at}).",
    )
