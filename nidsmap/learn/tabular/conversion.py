"""Turning the libraries' fitted estimators into plain arrays that give the same answers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from nidsmap.learn.tabular.forest import Forest, join, single_tree
from nidsmap.learn.tabular.growing import cut_above, from_sklearn, xgboost_trees
from nidsmap.learn.tabular.predictors import Floats, Kernel, Network, Predictor


def from_random_forest(model: Any) -> Predictor:
    trees = [grown.tree_ for grown in model.estimators_]
    forest = join([from_sklearn(tree, tree.value[:, 0] / len(trees)) for tree in trees])
    return Predictor(forest, "shares", len(model.classes_))


def from_gradient_boosting(model: Any) -> Predictor:
    trees = [
        from_sklearn(grown.tree_, grown.tree_.value[:, 0] * model.learning_rate)
        for grown in model.estimators_.ravel()
    ]
    prior = np.log(model.init_.class_prior_)
    return _boosted(trees, prior if len(prior) > 2 else np.diff(prior))


def from_histogram_boosting(model: Any) -> Predictor:
    trees = []
    for nodes in (tree.nodes for stage in model._predictors for tree in stage):
        children = np.column_stack([nodes["left"], nodes["right"]]).astype(np.int64)
        children[nodes["is_leaf"] == 1] = -1
        cut = cut_above(nodes["num_threshold"])
        trees.append(single_tree(nodes["feature_idx"], cut, children, nodes["value"][:, None]))
    return _boosted(trees, model._baseline_prediction.ravel())


def from_xgboost_classifier(model: Any) -> Predictor:
    booster = model.get_booster()
    base = msgspec.json.decode(booster.save_config())["learner"]["learner_model_param"]
    start = np.ravel(msgspec.json.decode(base["base_score"]))
    if model.n_classes_ == 2:
        return _boosted(xgboost_trees(booster), np.log(start / (1 - start)))
    return _boosted(xgboost_trees(booster), np.broadcast_to(start, model.n_classes_))


def from_svc(model: Any) -> Predictor:
    classes = len(model.classes_)
    owner = np.arange(classes).repeat(model.n_support_)
    duels = [
        np.where(owner == first, model.dual_coef_[second - 1], 0)
        + np.where(owner == second, model.dual_coef_[first], 0)
        for first, second in combinations(range(classes), 2)
    ]
    sign = -1 if classes == 2 else 1  # with two classes, scikit-learn turns libsvm's signs round
    parts = model.support_vectors_, [model._gamma], sign * np.transpose(duels)
    return Predictor(Kernel(*_plain(*parts, sign * model.intercept_)), "duels", classes)


def from_nystroem(model: Any) -> Predictor:
    """A pipeline of Nystroem features and a linear model, folded into one kernel sum."""
    features, linear = model[0], model[-1]
    weights = features.normalization_.T.astype(np.float64) @ np.atleast_2d(linear.coef_).T
    outputs = _every_class(weights), _every_class(linear.intercept_)
    # Margins of 1 and -1 mean a clear case, so they should come out near certainty.
    kernel = Kernel(*_plain(features.components_, [features.gamma], *(3 * o for o in outputs)))
    return Predictor(kernel, "softmax", len(linear.classes_))


def from_mlp(model: Any) -> Predictor:
    (hidden, weights), (hidden_bias, bias) = model.coefs_, model.intercepts_
    network = Network(*_plain(hidden, hidden_bias, _every_class(weights), _every_class(bias)))
    return Predictor(network, "softmax", len(model.classes_))


def _boosted(trees: Sequence[Forest], start: Floats) -> Predictor:
    """Trees that take the outputs in turn, after one leaf that holds where the outputs start."""
    outputs = _every_class(np.eye(len(start), dtype=np.float32))
    leaf = single_tree(np.zeros(1), np.zeros(1), np.full((1, 2), -1), start[None] @ outputs)
    spread = [
        replace(tree, value=tree.value * outputs[number % len(start)])
        for number, tree in enumerate(trees)
    ]
    return Predictor(join([leaf, *spread]), "softmax", outputs.shape[1])


def _every_class(outputs: Any) -> Any:
    """Of two classes, the libraries give only the second's log-odds: the first's are 0."""
    if outputs.shape[-1] > 1:
        return outputs
    return np.concatenate([np.zeros_like(outputs), outputs], axis=-1)


def _plain(*arrays: ArrayLike) -> list[Floats]:
    return [np.ascontiguousarray(array, dtype=np.float64) for array in arrays]
