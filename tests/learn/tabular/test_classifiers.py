from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from nidsmap.errors import NidsmapError
from nidsmap.learn.tabular import estimators
from nidsmap.learn.tabular.classifiers import fit_classifiers
from nidsmap.learn.tabular.settings import MODELS, TransferSettings, transfer_settings
from tests.learn.tabular.three_kinds import CONCEPTS, answers, classed, everything, fit, traffic

SOURCE, TARGET = traffic(240), traffic(150, seed=1)


@pytest.fixture(scope="module", params=["default", "paper"])
def models(request):
    return fit(SOURCE, recipe=request.param)


@pytest.fixture
def trained_on(monkeypatch):
    """The examples that each estimator was given."""
    seen, real = [], estimators.fit_estimator

    def watched(name, train, *rest):
        seen.append(train)
        return real(name, train, *rest)

    monkeypatch.setattr(estimators, "fit_estimator", watched)
    return seen


def test_every_model_learns_the_classes(models):
    assert tuple(models) == MODELS
    for model in models.values():
        assert model.classes == ("Benign", "Backdoor", "DoS")
        assert (answers(model, TARGET) == TARGET.classes.to_numpy()).mean() > 0.95
        assert model.validation_f1 > 0.95
        assert min(model.seconds, model.latency) > 0


def test_importance_names_the_source_fields_that_decide(models):
    for model in models.values():
        assert set(list(model.importance)[:2]) == {"sent", "protocol"}
        assert model.importance["constant"] == 0
        assert sum(model.importance.values()) == pytest.approx(1)


def test_a_row_is_benign_exactly_when_its_score_is_below_the_threshold(models):
    model = models["mlp"]
    chances = np.float32([[0.4, 0.35, 0.25], [0.5, 0.5, 0], [0.2, 0.3, 0.5], [0, 1, 0]])
    chosen = model.decide(chances)
    assert chosen.tolist() == [0 if model.description.plurality else 1, 0, 2, 1]
    assert np.array_equal(chosen > 0, model.attack_scores(chances) >= model.threshold)


def test_no_answer_depends_on_the_other_rows_of_the_target(models):
    for model in models.values():
        alone = traffic(150, seed=1)
        alone = replace(alone, aligned=alone.aligned[:1], own=alone.own[:1])
        together = model.probabilities(TARGET, everything(TARGET))
        assert model.probabilities(alone, np.arange(1))[0] == pytest.approx(together[0], abs=1e-6)
        assert model.probabilities(TARGET, np.arange(0)).shape == (0, 3)


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_nothing_is_fitted_on_rows_outside_the_index(recipe):
    other = traffic(240, seed=2)
    aligned = pl.concat([SOURCE.aligned, other.aligned.with_columns(pl.col("sent") * 1e6)])
    longer = classed([*SOURCE.classes, *other.classes], aligned, aligned)
    settings = TransferSettings(recipe=recipe, models=("svm",), search=True)
    first, second = (
        fit_classifiers(rows, everything(SOURCE), settings, concepts=CONCEPTS)["svm"]
        for rows in (SOURCE, longer)
    )
    assert first.description == second.description
    assert np.array_equal(first.predictor.body.weights, second.predictor.body.weights)


def test_binary_mode_joins_the_attacks():
    for model in fit(SOURCE, binary=True).values():
        assert model.classes == ("Benign", "Attack")
        assert (model.classify(TARGET, everything(TARGET)) == TARGET.label).mean() > 0.95


def test_large_classes_are_capped_and_unlabelled_rows_left_out(trained_on):
    names = ["DoS"] * 300 + ["Benign"] * 20 + [None] * 50
    fit(classed(names, {"a": np.arange(370.0)}), class_cap=100, models=("svm",))
    assert np.bincount(trained_on[0].label).tolist() == [16, 80]  # a fifth is held out


def test_repeated_rows_are_learned_once_and_never_vouch_for_themselves(trained_on):
    rng = np.random.default_rng(0)
    names, noise = rng.choice(["Benign", "DoS"], 200).repeat(10), rng.random(200).repeat(10)
    model = fit(classed(names.tolist(), {"a": noise}), models=("random_forest",))["random_forest"]
    assert len(trained_on[0].label) < 200
    assert model.validation_f1 < 0.7


def test_the_commonest_rows_of_a_class_are_never_held_out(trained_on):
    floods = np.arange(20.0).repeat(30)
    rows = classed(["DoS"] * 600 + ["Benign"] * 50, {"a": [*floods, *np.arange(100.0, 150)]})
    fit(rows, models=("svm",))
    assert np.bincount(trained_on[0].label, trained_on[0].weight).tolist() == [40, 600]


def test_a_search_keeps_what_does_best_on_held_out_source_rows(monkeypatch):
    stripes = np.linspace(0, 7, 300, endpoint=False)
    rows = classed(["Benign" if int(x) % 2 else "DoS" for x in stripes], {"a": stripes})
    monkeypatch.setitem(estimators.SEARCHED, "svm", ({"C": 1e-3}, {"C": 1e3}))
    plain, searched = (
        fit(rows, recipe="paper", models=("svm",), search=search)["svm"] for search in (False, True)
    )
    assert searched.description.choices == {"C": 1e3}
    assert searched.validation_f1 > plain.validation_f1


@pytest.mark.parametrize("values", [[1.0, 9.0], [1.0, 1.0], [None, None]])
def test_one_row_a_class_is_enough_to_train(values):
    rows = classed(["Benign", "DoS"], {"a": pl.Series(values, dtype=pl.Float64)})
    for model in fit(rows).values():
        assert np.isfinite(model.score(rows, everything(rows))).all()


def test_a_source_without_benign_rows_flags_everything():
    rows = classed(["DoS", "Recon"] * 20, {"a": [1.0, 9.0] * 20})
    model = fit(rows, models=("svm",))["svm"]
    assert answers(model, rows).tolist() == rows.classes.to_list()
    assert (model.score(rows, everything(rows)) >= model.threshold).all()


def test_own_columns_once_fixed_are_the_only_ones_read():
    model = fit(SOURCE, recipe="paper", models=("svm",))["svm"].reading_own(("sent", "^gap.*$"))
    wider = replace(TARGET, own=TARGET.own.with_columns(extra=1e9))
    index = everything(TARGET)
    assert np.array_equal(model.score(wider, index), model.score(TARGET, index))
    with pytest.raises(NidsmapError, match="lacks columns the classifier uses: sent"):
        model.score(replace(TARGET, own=TARGET.own.drop("sent")), index)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: fit(classed(["DoS"] * 2, {"a": [1.0, 2.0]})), "hold only DoS"),
        (lambda: fit(classed([None] * 2, {"a": [1.0, 2.0]})), "hold 0 classes"),
        (lambda: fit(classed(["Benign", "DoS"], None, {"a": [1.0, 2.0]})), "share no field"),
        (lambda: transfer_settings(models=["forest"]), "no model called 'forest'"),
        (lambda: transfer_settings(seed=-1), "seed"),
    ],
)
def test_what_cannot_be_trained_is_refused(attempt, cause):
    with pytest.raises(NidsmapError, match=cause):
        attempt()
