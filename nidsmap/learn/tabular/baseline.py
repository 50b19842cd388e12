"""Trees trained on the target alone: what an adapted model has to beat."""

from dataclasses import replace

import msgspec
import numpy as np
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.detector import Probabilities
from nidsmap.learn.evaluation.metrics import attack_f1
from nidsmap.learn.evaluation.repeats import distinct, take
from nidsmap.learn.evaluation.splitting import cross_validation_folds
from nidsmap.learn.evaluation.thresholds import UNINFORMED, best_threshold, cautious_threshold
from nidsmap.learn.rows import Index, Rows, Split
from nidsmap.learn.tabular.encoding import Input, encode, fit_inputs
from nidsmap.learn.tabular.growing import Examples, grow_boosted_trees, grow_extra_trees
from nidsmap.learn.tabular.model import Description, Link, TreeModel
from nidsmap.progress import Progress, silent

EXTRA_TREES = "extra trees"
XGBOOST = "XGBoost"

_NAMES = (EXTRA_TREES, XGBOOST)


def fit_target_trees(
    rows: Rows, split: Split, seed: int, *, progress: Progress = silent
) -> TreeModel:
    """The better of XGBoost and extra trees on `rows.own`, by attack F1 on validation rows.

    Without validation rows, the choice and the threshold come from folds of the training rows.
    """
    if len(np.unique(rows.label[split.train])) < 2:
        raise NidsmapError(
            "The training rows hold only one class, so trees have nothing to tell apart.",
            "Give labelled rows of both benign traffic and attacks.",
        )
    choose = _by_validation if len(split.validation) else _by_folds
    return choose(rows, split, seed, progress)


def _by_validation(rows: Rows, split: Split, seed: int, progress: Progress) -> TreeModel:
    training = _Training(rows, split.train, split.validation, seed)
    labels = rows.label[split.validation]
    ranked = []
    for name in _NAMES:
        model = training.fit(name, progress)
        scores = model.score(rows, split.validation, split.block)
        model = _judged(model, best_threshold(scores, labels), scores, labels)
        ranked.append(((model.validation_f1, -np.square(scores - labels).mean()), model))
    return max(ranked, key=lambda entry: entry[0])[1]


def _by_folds(rows: Rows, split: Split, seed: int, progress: Progress) -> TreeModel:
    """So few labels judge noisily: leave extra trees and 0.5 only as far as the evidence goes."""
    training = _Training(rows, split.train, None, seed)
    scores = _cross_validate(rows, split, seed, progress)
    if not scores:
        return training.fit(EXTRA_TREES, progress)
    labels = rows.label[split.train]
    thresholds = {name: cautious_threshold(scores[name], labels) for name in _NAMES}
    extra, boosted = ((scores[name] >= thresholds[name]) != labels for name in _NAMES)
    standard_error = np.sqrt(np.count_nonzero(extra != boosted))
    best = XGBOOST if extra.sum() - boosted.sum() > standard_error else EXTRA_TREES
    return _judged(training.fit(best, progress), thresholds[best], scores[best], labels)


def _judged(
    model: TreeModel, threshold: float, scores: Probabilities, labels: NDArray[np.int8]
) -> TreeModel:
    f1 = attack_f1(labels, scores >= threshold)
    judged = msgspec.structs.replace(model.description, threshold=threshold, validation_f1=f1)
    return replace(model, description=judged)


class _Training:
    """Rows encoded once for both kinds of tree."""

    def __init__(self, rows: Rows, train: Index, check: Index | None, seed: int) -> None:
        self.inputs = fit_inputs(take(rows.own, train))
        self.train = _examples(rows, train, self.inputs)
        self.check = None if check is None else _examples(rows, check, self.inputs)
        self.seed = seed

    def fit(self, name: str, progress: Progress = silent) -> TreeModel:
        def step(done: int, total: int) -> None:
            progress(f"Training {name}", done, total)

        link: Link
        if name == XGBOOST:
            forest, link = grow_boosted_trees(self.train, self.check, self.seed, step), "logistic"
        else:
            forest, link = grow_extra_trees(self.train, self.seed, step), "identity"
        description = Description(
            name=name, link=link, threshold=UNINFORMED, validation_f1=None, inputs=self.inputs
        )
        return TreeModel(description, forest)


def _examples(rows: Rows, index: Index, inputs: list[Input]) -> Examples:
    frame, label = take(rows.own, index), rows.label[index]
    first, copy_of = distinct(frame, label)
    matrix = encode(inputs, take(frame, first), len(first))
    return Examples(matrix, label[first], np.bincount(copy_of).astype(np.float64))


def _cross_validate(
    rows: Rows, split: Split, seed: int, progress: Progress
) -> dict[str, Probabilities]:
    """Each training row's score from trees that did not see it; nothing if there are no folds."""
    folds = cross_validation_folds(rows, split, seed)
    names = _NAMES if folds else ()
    scores = {name: np.zeros(len(split.train), dtype=np.float32) for name in names}
    for done, held in enumerate(folds, start=1):
        training = _Training(rows, split.train[~held], None, seed)
        for name in names:
            scores[name][held] = training.fit(name).score(rows, split.train[held], split.block)
        progress("Cross-validating trees", done, len(folds))
    return scores
