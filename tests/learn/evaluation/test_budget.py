import numpy as np
import pytest

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.budget import Budget, parse_budget
from nidsmap.learn.evaluation.splitting import cross_validation_folds, make_split
from tests.learn.evaluation.made_up import rows_of, runs

ROWS = rows_of(runs(("normal", 8_000), ("dos", 2_000)))


@pytest.mark.parametrize("text", ["5%", "0.5%", "100%", "10%", "7%", "10", "1"])
def test_a_budget_prints_as_it_was_written(text):
    assert str(parse_budget(text)) == text


def test_a_percent_sign_tells_a_share_from_a_count():
    assert parse_budget(" 5 % ") == Budget(share=0.05)
    assert parse_budget("5") == Budget(per_class=5)


@pytest.mark.parametrize("text", ["", "0", "0%", "-1", "101%", "0.05", "nan%", "ten", "9" * 5000])
def test_anything_else_is_refused(text):
    with pytest.raises(NidsmapError, match="--labels 5%"):
        parse_budget(text)


@pytest.mark.parametrize(("count", "validates"), [(1, False), (50, False), (500, True)])
def test_validation_labels_count_against_the_budget(count, validates):
    split = make_split(ROWS, 0, budget=Budget(per_class=count))
    used = np.concatenate([split.train, split.validation])
    assert np.bincount(ROWS.label[used]).tolist() == [count, count]
    assert bool(len(split.validation)) == validates
    assert not split.held_out[used].any()
    assert not set(split.block[split.train]) & set(split.block[split.validation])
    assert np.array_equal(split.test, make_split(ROWS, 0).test)


def test_a_share_keeps_the_natural_mix():
    split = make_split(ROWS, 0, budget=parse_budget("5%"))
    available = np.bincount(ROWS.label[~split.held_out])
    assert np.bincount(ROWS.label[split.train]) == pytest.approx(available * 0.05, abs=0.5)


def test_the_whole_share_is_no_budget_at_all():
    whole, plain = make_split(ROWS, 3, budget=parse_budget("100%")), make_split(ROWS, 3)
    assert np.array_equal(whole.train, plain.train)
    assert np.array_equal(whole.validation, plain.validation)


def test_a_share_that_buys_no_attack_is_refused():
    with pytest.raises(NidsmapError, match=r"none of the [\d,]+ attack rows"):
        make_split(ROWS, 0, budget=parse_budget("0.02%"))


@pytest.mark.parametrize(("count", "expected"), [(2, 2), (3, 3), (50, 5)])
def test_folds_hold_each_row_once_and_both_classes(count, expected):
    split = make_split(ROWS, 0, budget=Budget(per_class=count))
    folds = cross_validation_folds(ROWS, split, 0)
    assert len(folds) == expected
    assert (np.sum(folds, axis=0) == 1).all()
    assert all(set(ROWS.label[split.train[fold]]) == {0, 1} for fold in folds)
