"""One pass over a dataset's files that counts every fault, where a job would stop at the first."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import polars as pl
from msgspec import structs

from nidsmap.data.columns import ATTACK, CLASS, LABEL
from nidsmap.data.files import DataFile
from nidsmap.data.numbers import ABSENT
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.errors import NidsmapError
from nidsmap.mapping.labels import classes_of
from nidsmap.mapping.model import BENIGN, Field, Label, Layout, Place
from nidsmap.mapping.salvage import Salvage
from nidsmap.progress import Progress

SAMPLE_ROWS = 10_000  # of benign rows, of attacks, and of unlabelled rows
_DRAW = "\0draw"


@dataclass
class Column:
    field: Field
    values: Counter[str]  # of a category
    unparseable: int = 0
    example: str = ""
    refusal: NidsmapError | None = None  # why the reader will not take the column at all


@dataclass
class Survey:
    tally: Tally = field(default_factory=Tally)
    columns: dict[Place, Column] = field(default_factory=dict)
    labels: dict[object, tuple[Label, Counter[str]]] = field(default_factory=dict)
    # Uniform samples, one for each set of columns that files have.
    samples: dict[object, tuple[Layout, pl.DataFrame]] = field(default_factory=dict)
    failures: list[NidsmapError] = field(default_factory=list)

    def column(self, field: Field) -> Column:
        return self.columns.setdefault(field.at, Column(field, Counter()))


def survey(files: Sequence[DataFile], mapping: Salvage, progress: Progress) -> Survey:
    found, rng = Survey(), np.random.default_rng(0)
    for done, file in enumerate(files):
        progress(f"Checking {mapping.dataset.name}", done, len(files))
        names = [name for name in mapping.sound(file.layout) if name in file.present]
        reading = _Reading(file, names, rng)
        if reading.error and not _error(file, [], reading.batches + 1):
            for name, error in _refusals(file, names, reading.batches + 1).items():
                found.column(file.layout.fields[name]).refusal = error
                names.remove(name)
            reading = _Reading(file, names, rng)
        if reading.error:
            found.failures.append(reading.error)
        else:
            reading.add_to(found)
    return found


class _Reading:
    def __init__(self, file: DataFile, names: list[str], rng: np.random.Generator) -> None:
        self.file, self.names, self.tally, self.batches = file, names, Tally(), 0
        self.labels: Counter[str] = Counter()
        self.values = {n: Counter[str]() for n in names if file.layout.fields[n].kind == "category"}
        self.sample: pl.DataFrame | None = None
        self.error: NidsmapError | None = None
        try:
            for batch in read_batches(_taking_any_label(file), names, self.tally):
                self._count(batch.with_columns(pl.Series(_DRAW, rng.random(batch.height))))
        except NidsmapError as error:
            self.error = error

    def _count(self, batch: pl.DataFrame) -> None:
        self.batches += 1
        for name, counts in self.values.items():
            counts.update(_counts(batch[name]))
        labels, label = _counts(batch[ATTACK]), self.file.layout.label
        classes = {text: classes_of(text, label) if label else [] for text in labels}
        self.labels.update({t: n for t, n in labels.items() if classes[t] or t not in ABSENT})
        answers = {text: int(c != [BENIGN]) for text, c in classes.items() if len(c) == 1}
        answer = batch[ATTACK].replace_strict(answers, default=None, return_dtype=pl.Int8)
        rows = batch.drop(CLASS, ATTACK).with_columns(answer.cast(pl.Int8).alias(LABEL))
        self.sample = _sampled(self.sample, rows)

    def add_to(self, found: Survey) -> None:
        layout = self.file.layout
        self.tally.unlabelled = self.tally.read - self.labels.total()
        found.tally.add(self.tally)
        for name in self.names:
            column = found.column(layout.fields[name])
            column.values.update(self.values.get(name, ()))
            column.unparseable += self.tally.unparseable[name]
            column.example = column.example or self.tally.first_unparseable.get(name, "")
        if label := layout.label:
            key = (label.at, tuple(label.classes.items()))
            found.labels.setdefault(key, (label, Counter()))[1].update(self.labels)
        if self.sample is not None:
            shape = (layout.name, *self.names)
            earlier = found.samples[shape][1] if shape in found.samples else None
            found.samples[shape] = layout, _sampled(earlier, self.sample)


def _taking_any_label(file: DataFile) -> DataFile:
    if (label := file.layout.label) is None:
        return file
    classes = {"any": ("*",)} | dict.fromkeys(classes_of("", label)[:1], ("",))
    label = structs.replace(label, classes=classes)
    return replace(file, layout=structs.replace(file.layout, label=label))


def _counts(texts: pl.Series) -> dict[str, int]:
    return dict(texts.drop_nulls().rename("value").value_counts().sort("value").iter_rows())


def _sampled(kept: pl.DataFrame | None, more: pl.DataFrame) -> pl.DataFrame:
    rows = more if kept is None else pl.concat([kept, more])
    return rows.filter(pl.col(_DRAW).rank("ordinal").over(LABEL) <= SAMPLE_ROWS)


def _error(file: DataFile, names: list[str], batches: int) -> NidsmapError | None:
    try:
        with closing(read_batches(file, names, Tally(), labels=False)) as rows:
            for _ in islice(rows, batches):
                pass
    except NidsmapError as error:
        return error
    return None


def _refusals(file: DataFile, names: list[str], batches: int) -> dict[str, NidsmapError]:
    """The reader stops at its first bad column, so halve the columns to find them all."""
    if not names or (error := _error(file, names, batches)) is None:
        return {}
    if len(names) == 1:
        return {names[0]: error}
    half = len(names) // 2
    return _refusals(file, names[:half], batches) | _refusals(file, names[half:], batches)
