import numpy as np
import pytest

from nidsmap.learn.tabular.estimators import SEARCHED, converted, fit_estimator
from nidsmap.learn.tabular.growing import Examples
from nidsmap.learn.tabular.predictors import checked_predictor
from nidsmap.learn.tabular.settings import MODELS, TransferSettings


def overlapping(count, classes, seed):
    """Classes of unequal size that overlap, so that many answers are close calls."""
    rng = np.random.default_rng(seed)
    label = np.minimum(rng.integers(classes + 2, size=count), classes - 1).astype(np.int8)
    matrix = rng.normal(size=(count, 4)) + np.eye(4)[label]
    matrix[:, 3] = matrix[:, 3].round()
    return Examples(matrix.astype(np.float32), label, np.ones(count))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("name", MODELS)
def test_arrays_answer_as_the_library_does(name, recipe, classes):
    train = overlapping(150, classes, 0)
    model = fit_estimator(name, train, TransferSettings(recipe=recipe), {})
    made = converted(model)
    predictor = checked_predictor(made.body.arrays(), made.form, made.link, 4, classes)
    matrix = np.vstack([train.matrix, overlapping(600, classes, 1).matrix])
    probabilities = predictor.probabilities(matrix)
    assert np.array_equal(probabilities.argmax(axis=1), model.predict(matrix))
    assert probabilities.sum(axis=1) == pytest.approx(1, abs=1e-5)
    if name != "svm":  # which has no probabilities of its own
        assert probabilities == pytest.approx(model.predict_proba(matrix), abs=1e-5)


@pytest.mark.parametrize("name", MODELS)
def test_the_paper_recipe_changes_nothing_but_the_seed(name):
    model = fit_estimator(name, overlapping(20, 2, 0), TransferSettings(recipe="paper"), {})
    stock = type(model)().get_params()
    changed = {key for key, value in model.get_params().items() if str(value) != str(stock[key])}
    assert changed == {"random_state"}


@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("name", MODELS)
def test_what_a_search_tries_reaches_the_estimator(name, recipe):
    choices = {key: value for each in SEARCHED[name] for key, value in each.items()}
    model = fit_estimator(name, overlapping(20, 2, 0), TransferSettings(recipe=recipe), choices)
    known = {key.split("__")[-1]: value for key, value in model.get_params().items()}
    assert choices.items() <= known.items()
    assert converted(model).classes == 2
