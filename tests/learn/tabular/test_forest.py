import numpy as np
import pytest
import xgboost
from sklearn.tree import DecisionTreeRegressor, ExtraTreeRegressor

from nidsmap.learn.tabular.growing import from_sklearn, from_xgboost

RNG = np.random.default_rng(0)
TRAIN = RNG.integers(0, 20, (600, 5)).astype(np.float32) * 2
LABEL = (TRAIN[:, 0] + TRAIN[:, 1] + RNG.normal(0, 8, 600) > 40).astype(np.int8)
FRESH = RNG.integers(-1, 41, (9_000, 5)).astype(np.float32)  # some lie exactly on a cut


def test_node_arrays_answer_as_xgboost_does():
    settings = {"objective": "binary:logistic", "base_score": 0.5, "nthread": 1}
    booster = xgboost.train(settings, xgboost.DMatrix(TRAIN, LABEL), 20)
    expected = booster.inplace_predict(FRESH, predict_type="margin")
    assert from_xgboost(booster).outputs(FRESH)[:, 0] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("kind", [DecisionTreeRegressor, ExtraTreeRegressor])
def test_node_arrays_answer_as_scikit_learn_does(kind):
    grown = kind(random_state=0).fit(TRAIN, LABEL)
    forest = from_sklearn(grown.tree_, grown.tree_.value[:, 0])
    assert np.allclose(forest.outputs(FRESH)[:, 0], grown.predict(FRESH))
