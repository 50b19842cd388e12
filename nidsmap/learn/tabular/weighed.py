"""Learning from few labels: many trees fit them, and unlabelled rows say which to believe."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nidsmap.learn.evaluation.repeats import take
from nidsmap.learn.evaluation.thresholds import UNINFORMED
from nidsmap.learn.rows import Index, Rows, Split
from nidsmap.learn.tabular.encoding import encode, fit_inputs
from nidsmap.learn.tabular.forest import join
from nidsmap.learn.tabular.model import Description, TreeModel, load_trees
from nidsmap.progress import Progress, silent

NAME = "weighed trees"

_MOST_LABELS = 1_000
_MOST_UNLABELLED = 4_000
_GROWN, _KEPT = 600, 200
_FEWEST_VOICES = 30  # the weights stay as even as those of so many equal trees
_FEATURES_A_CUT = ("sqrt", 0.4)  # in turn
_EVEN = 0.4  # the rarer class's share of labels that were gathered class by class
_COMMON = 0.35  # the share that the trees flag on average when attacks are not rare
_RAREST = 0.005  # a tree gains nothing by flagging fewer rows than this

Figures = NDArray[np.float64]


@dataclass(frozen=True)
class WeighedTrees(TreeModel):
    """No source model has a say: with few labels, each way of giving it one did harm or nothing."""

    kind = "few-label"


def load_weighed(folder: Path) -> WeighedTrees:
    trees = load_trees(folder)
    return WeighedTrees(trees.description, trees.forest)


def labels_are_few(split: Split) -> bool:
    return not len(split.validation) and len(split.train) <= _MOST_LABELS


def unlabelled_rows(split: Split, seed: int) -> Index:
    """A sample of the traffic outside the test blocks. Its labels, if any, are never read."""
    outside = np.random.default_rng(seed).permutation(np.flatnonzero(~split.held_out))
    return np.sort(outside[:_MOST_UNLABELLED])


def fit_weighed_trees(
    rows: Rows, split: Split, seed: int, *, progress: Progress = silent
) -> WeighedTrees:
    """`split.train` must hold both classes."""
    from sklearn import config_context
    from sklearn.tree import ExtraTreeRegressor

    from nidsmap.learn.tabular.growing import from_sklearn

    labels = rows.label[split.train]
    index = np.append(split.train, unlabelled_rows(split, seed))
    frame = take(rows.own, index)
    inputs = fit_inputs(frame)
    matrix = np.ascontiguousarray(encode(inputs, frame, len(index)))
    known, unknown = np.split(matrix, [len(labels)])

    trees, state = [], np.random.RandomState(seed)
    with config_context(skip_parameter_validation=True):
        for number in range(_GROWN):
            tree = ExtraTreeRegressor(max_features=_FEATURES_A_CUT[number % 2], random_state=state)
            trees.append(tree.fit(known, labels, check_input=False).tree_)
            progress(f"Growing {NAME}", number + 1, _GROWN)
    flagged = np.array([tree.predict(unknown).mean() for tree in trees])
    weights = tempered(mix_evidence(flagged, labels))
    kept = np.argsort(-weights, kind="stable")[:_KEPT]
    weights /= weights[kept].sum()
    forest = join([from_sklearn(trees[n], trees[n].value[:, 0] * weights[n]) for n in kept])
    description = Description(
        name=NAME, link="identity", threshold=UNINFORMED, validation_f1=None, inputs=inputs
    )
    return WeighedTrees(description, forest)


def mix_evidence(flagged: Figures, labels: NDArray[np.int8]) -> Figures:
    """The log likelihood of the labelled rows under trees that flag these shares of the traffic.

    Ten attacks drawn at random are likelier to lie within a small region if it holds all attacks
    than if it is a corner of a wide one. That holds only for labels gathered class by class.
    Where attacks are common it would only favour the trees that miss some.
    """
    if np.bincount(labels).min() < _EVEN * len(labels) or flagged.mean() >= _COMMON:
        return np.zeros_like(flagged)
    share = np.clip(flagged, _RAREST, 0.5)
    evidence: Figures = -len(labels) / 2 * np.log(share * (1 - share))
    return evidence


def tempered(evidence: Figures) -> Figures:
    """Weights from log likelihoods, softened until no handful of lucky trees decides alone."""
    for power in 0.9 ** np.arange(200):
        weights: Figures = np.exp(power * (evidence - evidence.max()))
        if weights.sum() ** 2 >= _FEWEST_VOICES * np.square(weights).sum():
            break
    return weights
