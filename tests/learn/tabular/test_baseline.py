from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.evaluation.scoring import compare
from nidsmap.learn.evaluation.splitting import make_split
from nidsmap.learn.tabular.baseline import fit_target_trees
from tests.learn.evaluation.made_up import rows_of, runs, split_of, traffic

ROWS = traffic(1_500)


def test_trees_learn_from_numbers_categories_and_absence():
    split, reports = make_split(ROWS, 0), []
    model = fit_target_trees(ROWS, split, 0, progress=lambda *report: reports.append(report))
    comparison = compare({"trees": model}, ROWS, split, 0)
    assert comparison.scores["trees"].f1 > 0.95
    assert comparison.validation_f1["trees"] == model.validation_f1
    finished = {task for task, done, total in reports if done == total}
    assert finished == {"Training extra trees", "Training XGBoost"}


@pytest.mark.parametrize("budget", [None, Budget(per_class=20)])
def test_nothing_outside_the_budget_reaches_the_model(budget):
    split = make_split(ROWS, 0, budget=budget)
    outside = ~np.isin(np.arange(len(ROWS)), np.concatenate([split.train, split.validation]))
    spoiled = replace(
        ROWS,
        label=np.where(outside, 1 - ROWS.label, ROWS.label),
        own=ROWS.own.with_columns(
            size=pl.when(outside).then(1e12).otherwise("size"),
            protocol=pl.when(outside).then(pl.lit("gre")).otherwise("protocol"),
        ),
    )
    clean, other = fit_target_trees(ROWS, split, 0), fit_target_trees(spoiled, split, 0)
    assert clean.description == other.description
    np.testing.assert_equal(clean.forest.arrays(), other.forest.arrays())


def test_cross_validation_does_not_flatter_trees_that_memorise_noise():
    noise = {"noise": np.random.default_rng(0).random(100)}
    rows = rows_of(runs(("normal", 80), ("dos", 20)), noise)
    assert fit_target_trees(rows, split_of(100, train=range(100)), 0).validation_f1 < 0.6


def test_one_label_a_class_gives_a_model_but_no_validation_score():
    split = make_split(ROWS, 0, budget=Budget(per_class=1))
    model = fit_target_trees(ROWS, split, 0)
    assert model.validation_f1 is None
    assert np.array_equal(model.score(ROWS, split.train, split.block), ROWS.label[split.train])


@pytest.mark.parametrize("own", [None, {"same": [1.0] * 100}])
def test_repeats_count_as_often_as_they_came(own):
    rows = rows_of(["normal", "normal", "normal", "dos"] * 25, own)
    split = split_of(100, train=range(80), validation=range(80, 100))
    scores = fit_target_trees(rows, split, 0).score(rows, np.arange(3), split.block)
    assert scores == pytest.approx([0.25] * 3, abs=0.02)


def test_odd_names_and_extreme_values_are_no_trouble():
    values = [0.0, 1e-320, None, np.nan, -np.inf, -1e308, 1e308, np.inf] * 20
    own = {"*": values, "^a$": ["count", None] * 80, "count": pl.Series([None] * 160, dtype=float)}
    rows = rows_of(runs(("normal", 6), ("dos", 2)) * 20, own)
    split = split_of(160, train=range(120), validation=range(120, 140), test=range(140, 160))
    assert compare({"m": fit_target_trees(rows, split, 0)}, rows, split, 0).scores["m"].f1 == 1


def test_one_class_is_refused():
    with pytest.raises(NidsmapError, match="only one class"):
        fit_target_trees(rows_of(["dos"] * 9, {"x": [1.0] * 9}), split_of(9, train=range(9)), 0)
