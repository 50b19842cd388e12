"""Dividing labelled rows into training, validation and test rows."""

from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.blocks import (
    FEWEST_BLOCKS,
    SHARES,
    TEST,
    TRAIN,
    VALIDATION,
    cut_blocks,
    deal_blocks,
    label_types,
)
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.evaluation.repeats import distinct, model_inputs, take
from nidsmap.learn.rows import UNLABELLED, Index, Rows, Split

CLASS_NAMES = ("benign", "attack")
_FEWEST_TO_VALIDATE = 100  # labels of each class; below this, none can be spared
_FEW = 1_000  # labels in all; with more, folds cost much and gain little
_FOLDS = 5


def make_split(
    rows: Rows, seed: int, *, budget: Budget | None = None, must_validate: bool = False
) -> Split:
    """Deal contiguous blocks: about 64% to training, 16% to validation and 20% to test.

    A budget thins the training and validation rows, and leaves the test rows as they are.
    Of few labels none is set aside for validation, unless `must_validate`.
    """
    _require_both_classes(rows)
    rng = np.random.default_rng(seed)
    labelled = rows.label != UNLABELLED
    counts = np.bincount(rows.label[labelled])
    few = counts.sum() < _FEW and counts.min() * (1 - SHARES[TEST]) < _FEWEST_TO_VALIDATE
    # Serving each of many rare attack types would send up to half of their rows to the test.
    types = label_types(replace(rows, attack=pl.Series(rows.label)) if few else rows)
    block = cut_blocks(rows, types)
    part = deal_blocks(block, rows.label, types, rng)[block]
    train, validation, test = (
        np.flatnonzero(labelled & (part == wanted)) for wanted in (TRAIN, VALIDATION, TEST)
    )
    if budget is not None:
        train, validation = _spend(budget, rows, train, validation, rng, must_validate)
    if few and not must_validate:
        train, validation = np.union1d(train, validation), validation[:0]
    return Split(train, validation, test, block, held_out=part == TEST)


def cross_validation_folds(rows: Rows, split: Split, seed: int) -> list[NDArray[np.bool_]]:
    """Masks over `split.train` of the rows that each fold holds out, with both classes in each.

    A block's rows stay together where they can. There are no folds when a class has one label.
    """
    labels, block = rows.label[split.train], split.block[split.train]
    folds = min(_FOLDS, int(np.bincount(labels, minlength=2).min()))
    if folds < 2:
        return []
    turn = np.random.default_rng(seed).permutation(block.max() + 1)[block]
    order = np.argsort(turn, kind="stable")
    fold = np.empty(len(labels), dtype=np.int64)
    for value in (0, 1):
        members = order[labels[order] == value]
        fold[members] = np.arange(len(members)) * folds // len(members)
    return [fold == number for number in range(folds)]


def drop_repeats(rows: Rows) -> Rows:
    """Keep the first of the rows that share their model inputs and label.

    The survivors of a file close ranks, so windows run across the gaps.
    """
    keep, _ = distinct(model_inputs(rows), rows.label)
    return Rows(
        aligned=take(rows.aligned, keep),
        own=take(rows.own, keep),
        label=rows.label[keep],
        attack=rows.attack.gather(keep),
        classes=rows.classes.gather(keep),
        segment=rows.segment[keep],
        ordered=rows.ordered[keep],
    )


def _require_both_classes(rows: Rows) -> None:
    benign, attack = (int(np.count_nonzero(rows.label == value)) for value in (0, 1))
    if min(benign, attack) < FEWEST_BLOCKS:
        lacking = " and ".join(
            name
            for name, count in zip(CLASS_NAMES, (benign, attack), strict=True)
            if count < FEWEST_BLOCKS
        )
        raise NidsmapError(
            f"Too few labelled {lacking} rows to train and test on: the data has {benign:,} "
            f"benign and {attack:,} attack, and needs at least {FEWEST_BLOCKS} of each.",
            f"Label more {lacking} rows, or add files that hold some.",
        )


def _spend(
    budget: Budget,
    rows: Rows,
    train: Index,
    validation: Index,
    rng: np.random.Generator,
    must_validate: bool,
) -> tuple[Index, Index]:
    pool = rng.permutation(np.concatenate([train, validation]))
    classes = [pool[rows.label[pool] == value] for value in (0, 1)]
    allowed = [budget.allowance(len(members)) for members in classes]
    if sum(allowed) == len(pool):
        return train, validation
    for name, members, count in zip(CLASS_NAMES, classes, allowed, strict=True):
        if not count:
            raise NidsmapError(
                f"--labels {budget} leaves none of the {len(members):,} {name} rows to learn from.",
                "Give a larger share, or a count for each class, such as --labels 10.",
            )
    validates = np.zeros(len(rows), dtype=np.bool_)
    if must_validate or min(allowed) >= _FEWEST_TO_VALIDATE:
        validates[validation] = True
    drawn = []
    for members, count in zip(classes, allowed, strict=True):
        learning, checking = members[~validates[members]], members[validates[members]]
        due = round(count * SHARES[VALIDATION] / (1 - SHARES[TEST]))
        checking = checking[: max(due, count - len(learning))]
        drawn += [checking, learning[: count - len(checking)]]
    chosen = np.sort(np.concatenate(drawn))
    return chosen[~validates[chosen]], chosen[validates[chosen]]
