"""Give each row its label and class. A doubtful label is an error, never benign."""

import polars as pl

from nidsmap.data.cells import respell
from nidsmap.data.columns import ATTACK, CLASS, LABEL
from nidsmap.data.datafile import DataFile
from nidsmap.data.numbers import ABSENT
from nidsmap.data.tally import Tally, shown
from nidsmap.errors import NidsmapError
from nidsmap.mapping.labels import classes_of, label_key
from nidsmap.mapping.model import BENIGN, Label
from nidsmap.mapping.names import BYTES, value_key


def label_inputs(file: DataFile) -> tuple[int, ...]:
    """The columns that `label_columns` needs, as text."""
    return (*file.label_positions, *_witnesses(file))


def label_columns(
    file: DataFile, cells: pl.DataFrame, codes: list[str], tally: Tally
) -> list[pl.Series]:
    label = file.layout.label
    texts = pl.repeat(file.name_label, cells.height, dtype=pl.String, eager=True)
    classes: dict[str, str | None] = {"": None}
    if label and file.labelled:

        def trim(text: str) -> str | None:
            text = BYTES.sub(r"\1", text.strip())
            absent = text in codes or (text in ABSENT and not classes_of(text, label))
            return None if absent or not text else text

        if parts := [pl.lit(respell(cells[str(at)], trim)) for at in file.label_positions]:
            joined = pl.concat_str(parts, separator=" ", ignore_nulls=True)
            texts = pl.select(joined).to_series().fill_null("")
        distinct = texts.unique(maintain_order=True)
        classes = {text: _class_of(text, label, file) for text in distinct}
    names = texts.replace_strict(classes, return_dtype=pl.String)
    for at in _witnesses(file):
        names = _confirm_empty(names, texts == "", cells[str(at)], file, at)
    tally.unlabelled += names.null_count()
    return [
        (names != BENIGN).cast(pl.Int8).alias(LABEL),
        names.alias(CLASS),
        texts.set(names.is_null(), None).alias(ATTACK),
    ]


def _witnesses(file: DataFile) -> tuple[int, ...]:
    """Where an empty label means benign, a label that was wiped would pass for benign too."""
    label = file.layout.label
    doubtful = label and file.label_positions and classes_of("", label) == [BENIGN]
    return file.also_positions if doubtful else ()


def _confirm_empty(
    names: pl.Series, empty: pl.Series, witness: pl.Series, file: DataFile, at: int
) -> pl.Series:
    says = respell(witness.fill_null(""), value_key)
    if (empty & says.is_in(["1", "true"])).any():
        raise NidsmapError(
            f"{file.name}: a row's `{file.headings[file.label_positions[0]]}` is empty, which "
            f"means benign, but its `{file.headings[at]}` says that it is an attack.",
            "Name the attack, or empty both columns to leave the row unlabelled.",
        )
    return names.set(empty & (says == ""), None)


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
