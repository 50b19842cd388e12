"""A false-positive rate is kept, or refused."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.false_alarms import BenignScores, distinct_benign, require_resolvable
from nidsmap.learn.evaluation.splitting import make_split
from tests.learn.evaluation.made_up import rows_of, runs


def threshold(scores, rate):
    levels, counts = np.unique(scores, return_counts=True)
    return BenignScores(levels[::-1], counts[::-1]).threshold(rate)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.floats(0, 1, width=32), st.integers(1, 300)), min_size=1, max_size=20),
    st.floats(0.001, 0.999),
)
def test_ties_never_break_the_rate(ties, rate):
    scores = np.repeat(*zip(*ties, strict=True)).astype(np.float32)
    assert (scores >= threshold(scores, rate)).mean() <= rate


def test_new_rows_keep_the_rate_on_average_and_use_most_of_it():
    draws = np.random.default_rng(0).random((2000, 40), np.float32)
    assert 0.04 < np.mean([1 - threshold(scores, 0.05) for scores in draws]) < 0.051


def test_a_tie_stays_benign_when_its_score_wobbles_with_the_batch():
    scores = np.full(100, 0.3, np.float32)
    assert threshold(scores, 0.1) > 0.3 + 1e-6


def test_repeats_do_not_count_towards_resolving_a_rate():
    rows = rows_of(runs(("normal", 5000), ("dos", 500)))
    rows = replace(rows, aligned=pl.DataFrame({"x": np.arange(5500) % 30.0}), own=pl.DataFrame())
    distinct = distinct_benign(rows, make_split(rows, 0))
    with pytest.raises(NidsmapError, match=r"takes 100 distinct benign ones, and there are 30"):
        require_resolvable(0.01, distinct)
    require_resolvable(0.034, distinct)  # as that error advises


@pytest.mark.parametrize("rate", [0, 1, 5, -0.1, float("nan"), float("inf")])
def test_only_a_share_is_a_rate(rate):
    with pytest.raises(NidsmapError, match="not a false-positive rate"):
        require_resolvable(rate, 1000)
