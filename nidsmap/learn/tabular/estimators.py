"""The five models: as the paper ran them, and their fast equivalents."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from sklearn.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_approximation import Nystroem
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC, LinearSVC
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]
from xgboost import XGBClassifier

from nidsmap.learn.tabular import conversion
from nidsmap.learn.tabular.growing import Examples
from nidsmap.learn.tabular.predictors import Predictor
from nidsmap.learn.tabular.settings import ModelName, TransferSettings

Choices = Mapping[str, float]

SEARCHED: dict[ModelName, tuple[Choices, ...]] = {
    "random_forest": ({"min_samples_leaf": 5}, {"max_depth": 12}, {"max_features": 0.3}),
    "gradient_boosting": ({"max_depth": 2}, {"max_depth": 6}, {"learning_rate": 0.05}),
    "xgboost": ({"max_depth": 3}, {"max_depth": 9}, {"learning_rate": 0.1}),
    "svm": ({"C": 0.3}, {"C": 3.0}, {"C": 100.0}),
    "mlp": ({"alpha": 0.1}, {"hidden_layer_sizes": 256}, {"hidden_layer_sizes": 32}),
}
"""What a search tries besides the recipe's own settings."""

_LANDMARKS = 200
_MANY_ROWS = 5000  # from which each tree of the forest draws only half as many
# Weighted binning costs more than repeats do, and one heavy row upsets a batch.
_UNWEIGHTED = ("gradient_boosting", "mlp")

_CONVERTERS: dict[type, Callable[[Any], Predictor]] = {
    RandomForestClassifier: conversion.from_random_forest,
    GradientBoostingClassifier: conversion.from_gradient_boosting,
    HistGradientBoostingClassifier: conversion.from_histogram_boosting,
    XGBClassifier: conversion.from_xgboost_classifier,
    SVC: conversion.from_svc,
    Pipeline: conversion.from_nystroem,
    MLPClassifier: conversion.from_mlp,
}
_STOCK: dict[ModelName, Callable[..., Any]] = {
    "random_forest": RandomForestClassifier,
    "gradient_boosting": GradientBoostingClassifier,
    "xgboost": XGBClassifier,
    "svm": SVC,
    "mlp": MLPClassifier,
}


def fit_estimator(
    name: ModelName, train: Examples, settings: TransferSettings, choices: Choices
) -> Any:
    """The library's fitted estimator. Labels must be 0, 1, 2 and so on, with none left out."""
    seed = settings.seed % 2**31
    model = _STOCK[name]() if settings.recipe == "paper" else _fast(name, train)
    steps = [step for _, step in model.steps] if isinstance(model, Pipeline) else [model]
    for step in steps:
        step.set_params(random_state=seed)
    steps[-1].set_params(**choices)
    rows, weights = np.arange(len(train.label)), {}
    if settings.recipe == "paper" or name in _UNWEIGHTED:
        rows = rows.repeat(train.weight.astype(np.int64))
    else:
        weights["svm__sample_weight" if name == "svm" else "sample_weight"] = train.weight
    # OpenMP threads spin while they wait, and run several times slower if any core is busy.
    with warnings.catch_warnings(), threadpool_limits(max(1, train.threads // 2)):
        warnings.simplefilter("ignore", ConvergenceWarning)  # the limit on rounds is a setting
        return model.fit(train.matrix[rows], train.label[rows], **weights)


def converted(model: Any) -> Predictor:
    return _CONVERTERS[type(model)](model)


def _fast(name: ModelName, train: Examples) -> Any:
    """Boosted trees see a share of the columns at each split, so that they lean on several."""
    distinct, width = train.matrix.shape
    count = int(train.weight.sum())
    match name:
        case "random_forest":
            share = 0.5 if distinct >= _MANY_ROWS else None
            return RandomForestClassifier(50, max_samples=share, n_jobs=train.threads)
        case "gradient_boosting":
            return HistGradientBoostingClassifier(
                max_iter=50,
                learning_rate=0.2,
                max_depth=4,
                max_features=0.2,
                min_samples_leaf=min(10, 1 + count // 50),
                l2_regularization=1.0,
                early_stopping=False,
            )
        case "xgboost":
            return XGBClassifier(n_estimators=40, colsample_bynode=0.2, min_child_weight=0.1)
        case "svm":
            # Smoother than the stock kernel, so that a few landmarks can span it.
            gamma = 0.3 / (width * (float(train.matrix.var()) or 1))
            features = Nystroem(gamma=gamma, n_components=min(_LANDMARKS, distinct))
            linear = LinearSVC(C=10, dual=False, tol=0.03)
            return Pipeline([("features", features), ("svm", linear)])
        case "mlp":
            return MLPClassifier(
                alpha=0.01,
                batch_size=min(count, 256, max(8, count // 16)),
                learning_rate_init=5e-3,
                max_iter=60,
                n_iter_no_change=5,
                tol=1e-3,
            )
