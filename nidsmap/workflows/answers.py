"""The list that `pick` wrote, read back with the labels that the user filled in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from nidsmap.data.batches import read_cells
from nidsmap.data.columns import ATTACK, LABEL
from nidsmap.data.sources import Source
from nidsmap.data.tables import sniff
from nidsmap.data.tally import Tally, shown
from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.splitting import CLASS_NAMES
from nidsmap.learn.rows import Index
from nidsmap.mapping.names import column_key
from nidsmap.workflows.inputs import PlannedFile

MOST_ROWS = 1_000_000
_COLUMNS = ("label", "file", "row", "file_hash")
_AGAIN = "Give the list that `nidsmap pick` wrote, changing only its `label` column."


def file_hash(digest: str) -> str:
    """It starts with a letter, or a spreadsheet might take it for a number."""
    return f"h{digest[:12]}"


def with_answers(files: Sequence[PlannedFile], path: Path) -> list[PlannedFile]:
    """A row number means nothing in a file that has changed, so files are known by content."""
    hashes = [file_hash(planned.file.digest()) for planned in files]
    answers: dict[str, dict[int, int]] = {known: {} for known in hashes}
    for word, name, row, known in _filled_in(path):
        where = f"row {shown(row)} of {shown(name)}"
        if word.casefold() not in CLASS_NAMES:
            raise NidsmapError(
                f"{path} calls {where} {shown(word)}.", "Write benign or attack, or leave it empty."
            )
        if known not in answers:
            raise NidsmapError(
                f"{path} labels {where}, but that file is not among the data, or has changed.",
                "Give the files that `nidsmap pick` read, as they were then.",
            )
        if not (number := re.fullmatch(r"([1-9][0-9]{0,14})(\.0*)?", row)):
            raise NidsmapError(f"{path} labels {where}, which is not a row number.", _AGAIN)
        label = CLASS_NAMES.index(word.casefold())
        if answers[known].setdefault(int(number[1]) - 1, label) != label:
            raise NidsmapError(f"{path} calls {where} both benign and attack.", "Keep one.")
    if not any(answers.values()):
        raise NidsmapError(f"{path} has no labels yet.", "Write benign or attack under `label`.")
    return [
        replace(planned, answers=tuple(sorted(answers[known].items())))
        for planned, known in zip(files, hashes, strict=True)
    ]


def answered(
    batch: pl.DataFrame, positions: Index, answers: Sequence[tuple[int, int]], tally: Tally
) -> pl.DataFrame:
    """An answer takes the place of any label that its row has in the file."""
    label = pl.Series(positions).replace_strict(dict(answers), default=None, return_dtype=pl.Int8)
    words = label.replace_strict(dict(enumerate(CLASS_NAMES)), return_dtype=pl.String)
    tally.unlabelled -= int((label.is_not_null() & batch[LABEL].is_null()).sum())
    return batch.with_columns(
        pl.coalesce(given, name).alias(name) for name, given in ((LABEL, label), (ATTACK, words))
    )


def _filled_in(path: Path) -> Iterator[list[str]]:
    table, tally = sniff(Source(path, str(path)))[0], Tally()
    names = [column_key(name) for name in table.names]
    if absent := [name for name in _COLUMNS if column_key(name) not in names]:
        raise NidsmapError(f"{path} has no column `{absent[0]}`.", _AGAIN)
    places = [names.index(column_key(name)) for name in _COLUMNS]
    rows = 0
    for cells in read_cells(table, places, tally):
        if (rows := rows + cells.height) > MOST_ROWS:
            raise NidsmapError(
                f"{path} has more than {MOST_ROWS:,} rows.",
                "Put so many labels in the data itself.",
            )
        for row in cells.select(map(str, places)).iter_rows():
            if (texts := [str(cell or "").strip() for cell in row])[0]:
                yield texts
    if damage := tally.warnings():
        raise NidsmapError(f"{path} is damaged. {damage[0]}", _AGAIN)
