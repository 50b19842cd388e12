"""Growing forests with XGBoost and scikit-learn, which nothing needs once they are grown."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
import polars as pl
import xgboost
from numpy.typing import NDArray
from sklearn.tree import ExtraTreeClassifier

from nidsmap.learn.tabular.encoding import Matrix
from nidsmap.learn.tabular.forest import Forest, join, single_tree

Step = Callable[[int, int], None]
"""Called with the trees grown, and the most that there will be."""

_EXTRA_TREES = 100
_MOST_ROWS_A_TREE = 100_000
_MOST_ROUNDS = 300
_ROUNDS_UNCHECKED = 100
_PATIENCE = 20
_CELLS_A_THREAD = 1_000_000  # on less work than this, threads spend their time waiting
_BOOSTING = {
    "objective": "binary:logistic",
    "base_score": 0.5,  # a margin of 0, so that the leaves alone make the score
    "learning_rate": 0.15,
    "max_depth": 8,
    "min_child_weight": 0.1,  # the usual 1 forbids most splits of a few dozen rows
    "colsample_bytree": 0.8,
}


@dataclass(frozen=True)
class Examples:
    """Distinct rows, each weighted by how often it came."""

    matrix: Matrix
    label: NDArray[np.int8]
    weight: NDArray[np.float64]

    @property
    def threads(self) -> int:
        return min(pl.thread_pool_size(), 1 + self.matrix.size // _CELLS_A_THREAD)


def grow_extra_trees(train: Examples, seed: int, step: Step) -> Forest:
    """A forest whose output is the mean share of attacks in the leaves reached."""
    count = len(train.label)

    def grow(rng: np.random.Generator) -> Forest:
        drawn: slice | NDArray[np.int64] = slice(None)
        if count > _MOST_ROWS_A_TREE:
            drawn = np.sort(rng.choice(count, _MOST_ROWS_A_TREE, replace=False))
        grown = ExtraTreeClassifier(random_state=int(rng.integers(2**31))).fit(
            train.matrix[drawn], train.label[drawn], train.weight[drawn], check_input=False
        )
        attack = grown.tree_.value[:, 0, grown.classes_ == 1].sum(axis=1, keepdims=True)
        return from_sklearn(grown.tree_, attack / _EXTRA_TREES)

    trees = []
    with ThreadPoolExecutor(train.threads) as pool:
        for tree in pool.map(grow, np.random.default_rng(seed).spawn(_EXTRA_TREES)):
            trees.append(tree)
            step(len(trees), _EXTRA_TREES)
    return join(trees)


def grow_boosted_trees(train: Examples, check: Examples | None, seed: int, step: Step) -> Forest:
    """A forest whose output is the log-odds of an attack, stopped early on `check` if given."""
    rounds = _MOST_ROUNDS if check else _ROUNDS_UNCHECKED
    # XGBoost's threads spin while they wait, and run several times slower if any core is busy.
    threads = max(1, train.threads // 2)

    class Report(xgboost.callback.TrainingCallback):
        def after_iteration(self, model: Any, epoch: int, evals_log: Any) -> bool:
            step(epoch + 1, rounds)
            return False

    def table(examples: Examples) -> xgboost.DMatrix:
        return xgboost.DMatrix(
            examples.matrix, examples.label, weight=examples.weight, nthread=threads
        )

    booster = xgboost.train(
        {**_BOOSTING, "seed": seed % 2**31, "nthread": threads},
        table(train),
        rounds,
        evals=[(table(check), "check")] if check else None,
        early_stopping_rounds=_PATIENCE if check else None,
        verbose_eval=False,
        callbacks=[Report()],
    )
    step(rounds, rounds)
    return from_xgboost(booster[: booster.best_iteration + 1] if check else booster)


def from_xgboost(booster: xgboost.Booster) -> Forest:
    """A one-output booster that was trained without missing values."""
    return join(xgboost_trees(booster))


def xgboost_trees(booster: xgboost.Booster) -> list[Forest]:
    model = msgspec.json.decode(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
    trees = []
    for tree in model["trees"]:
        cut = np.array(tree["split_conditions"])  # at a leaf, its value
        children = np.column_stack([tree["left_children"], tree["right_children"]])
        trees.append(single_tree(np.array(tree["split_indices"]), cut, children, cut[:, None]))
    return trees


def from_sklearn(tree: Any, value: NDArray[np.float64]) -> Forest:
    children = np.column_stack([tree.children_left, tree.children_right])
    return single_tree(tree.feature, cut_above(tree.threshold), children, value)


def cut_above(threshold: NDArray[np.float64]) -> NDArray[np.float32]:
    """scikit-learn goes right above a 64-bit threshold: the first 32-bit number above it."""
    nearest = threshold.astype(np.float32)
    return np.where(nearest > threshold, nearest, np.nextafter(nearest, np.float32(np.inf)))
