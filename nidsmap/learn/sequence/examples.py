"""Which labelled rows a model learns from and is judged on, and what each weighs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.rows import UNLABELLED, Index, Rows, Split
from nidsmap.learn.sequence.settings import FitSettings
from nidsmap.learn.sequence.windows import Keys, combine, distinct

FOLDS = 5


@dataclass(frozen=True)
class Examples:
    row: Index
    label: NDArray[np.int64]
    weight: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, which: Index | NDArray[np.bool_]) -> "Examples":
        return Examples(self.row[which], self.label[which], self.weight[which])


def usable(rows: Rows, split: Split) -> tuple[Index, Index]:
    """The training and validation rows. The latter are none unless they hold both classes."""
    train, validation = (
        index[~split.held_out[index] & (rows.label[index] != UNLABELLED)]
        for index in (split.train, split.validation)
    )
    for label, name in enumerate(("benign", "attack")):
        if not (rows.label[train] == label).any():
            raise NidsmapError(
                f"The training rows hold no {name} row, so there is nothing to tell apart.",
                "Use data with labelled rows of both kinds.",
            )
    return train, validation if len(np.unique(rows.label[validation])) == 2 else validation[:0]


def for_training(rows: Rows, index: Index, keys: Keys, settings: FitSettings) -> Examples:
    """`keys` is equal for those of the rows in `index` whose inputs are equal."""
    label = rows.label[index].astype(np.int64)
    if settings.sampling == "undersample":
        random = np.random.default_rng(settings.seed)
        size = np.bincount(label).min()
        kept = [random.choice(np.flatnonzero(label == c), size, replace=False) for c in (0, 1)]
        return Examples(index, label, np.ones(len(index), np.float32))[np.concatenate(kept)]
    # A flood's repeats would drown the other rows, so an input weighs only the log of its count.
    # Its labels keep their proportions.
    first, place = distinct(combine(keys, label.astype(np.uint64)))
    same_input = distinct(keys)[1]
    repeats = np.bincount(same_input)[same_input[first]]
    weight = np.bincount(place) / repeats * (1 + np.log(repeats))
    return Examples(index[first], label[first], (weight / weight.mean()).astype(np.float32))


def for_validation(rows: Rows, index: Index, keys: Keys) -> Examples:
    """Each distinct example once, weighted back to the natural mix."""
    label = rows.label[index].astype(np.int64)
    first, place = distinct(combine(keys, label.astype(np.uint64)))
    return Examples(index[first], label[first], np.bincount(place).astype(np.float32))


def folds(examples: Examples, seed: int) -> list[tuple[Examples, Examples]]:
    """Stratified (training, validation) pairs; none when a class has a single example."""
    count = min(FOLDS, int(np.bincount(examples.label).min()))
    if count < 2:
        return []
    shuffled = np.random.default_rng(seed).permutation(len(examples))
    by_class = shuffled[np.argsort(examples.label[shuffled], kind="stable")]
    fold = np.argsort(by_class) % count
    return [(examples[fold != turn], examples[fold == turn]) for turn in range(count)]
