"""Which labelled rows a model learns from and is judged on, and what each weighs."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.splitting import CLASS_NAMES, cross_validation_folds
from nidsmap.learn.rows import UNLABELLED, Index, Rows, Split
from nidsmap.learn.sequence.settings import FitSettings
from nidsmap.learn.sequence.windows import Keys, combine, distinct


@dataclass(frozen=True)
class Examples:
    row: Index
    label: NDArray[np.int64]
    weight: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, which: Index) -> "Examples":
        return Examples(self.row[which], self.label[which], self.weight[which])


@dataclass(frozen=True)
class Course:
    """What to learn from, and what to be judged on: validation examples, or else folds."""

    train: Examples
    validation: Examples
    folds: list[tuple[Examples, Examples]]  # (training, validation)

    @property
    def rows(self) -> Index:
        """Every row that is read, with repeats."""
        parts = [self.train, self.validation, *(part for fold in self.folds for part in fold)]
        return np.concatenate([part.row for part in parts])


def usable(rows: Rows, split: Split) -> Split:
    """The split without any unlabelled or held-out row to learn from.

    Validation rows of one class alone would reward a constant answer, so they are left out too.
    """
    train, validation = (
        index[~split.held_out[index] & (rows.label[index] != UNLABELLED)]
        for index in (split.train, split.validation)
    )
    for label, name in enumerate(CLASS_NAMES):
        if not (rows.label[train] == label).any():
            raise NidsmapError(
                f"The training rows hold no {name} row, so there is nothing to tell apart.",
                "Use data with labelled rows of both kinds.",
            )
    if len(np.unique(rows.label[validation])) < len(CLASS_NAMES):
        validation = validation[:0]
    return replace(split, train=train, validation=validation)


def make_course(
    rows: Rows, split: Split, keys: Callable[[Index], Keys], settings: FitSettings
) -> Course:
    """`keys` gives equal values for rows whose inputs are equal."""

    def pair(train: Index, validation: Index) -> tuple[Examples, Examples]:
        if settings.sampling == "undersample":
            learned = _undersampled(rows, train, settings.seed)
        else:
            learned = _damped(rows, train, keys(train))
        return learned, _counted(rows, validation, keys(validation))[0]

    masks = [] if len(split.validation) else cross_validation_folds(rows, split, settings.seed)
    folds = [pair(split.train[~held], split.train[held]) for held in masks]
    return Course(*pair(split.train, split.validation), folds)


def _undersampled(rows: Rows, index: Index, seed: int) -> Examples:
    label, random = rows.label[index].astype(np.int64), np.random.default_rng(seed)
    size = np.bincount(label).min()
    kept = [random.choice(np.flatnonzero(label == value), size, replace=False) for value in (0, 1)]
    return Examples(index, label, np.ones(len(index), np.float32))[np.concatenate(kept)]


def _counted(rows: Rows, index: Index, keys: Keys) -> tuple[Examples, Index]:
    """Each distinct example once, weighted by its count; and its place in `index`."""
    label = rows.label[index].astype(np.int64)
    first, place = distinct(combine(keys, label.astype(np.uint64)))
    return Examples(index[first], label[first], np.bincount(place).astype(np.float32)), first


def _damped(rows: Rows, index: Index, keys: Keys) -> Examples:
    """A flood's repeats would drown the other rows, so an input weighs the log of its count.

    An input that comes with both labels keeps their proportions.
    """
    examples, first = _counted(rows, index, keys)
    same_input = distinct(keys)[1]
    repeats = np.bincount(same_input)[same_input[first]]
    weight = examples.weight / repeats * (1 + np.log(repeats))
    return replace(examples, weight=(weight / weight.mean()).astype(np.float32))
