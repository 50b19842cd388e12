"""Trees weighed by unlabelled rows, and the choice of rows to label."""

from dataclasses import replace

import numpy as np
import polars as pl

from nidsmap.learn.rows import Rows, Split
from nidsmap.learn.tabular.picking import pick_rows
from nidsmap.learn.tabular.weighed import fit_weighed_trees, mix_evidence, tempered

COUNT = 2000
TEST = np.arange(1500, COUNT)


def problem(columns, attack):
    """Rows, and a split with five labels of each class."""
    label, zeros = attack.astype(np.int8), np.zeros(COUNT, np.int32)
    words = pl.Series(label).cast(pl.String)
    rows = Rows(pl.DataFrame(), pl.DataFrame(columns), label, words, words, zeros, zeros > 0)
    train = np.sort(np.concatenate([np.flatnonzero(label == value)[:5] for value in (0, 1)]))
    return rows, Split(train, TEST[:0], TEST, zeros, np.isin(np.arange(COUNT), TEST))


def scores(rows, split):
    return fit_weighed_trees(rows, split, 0).score(rows, TEST, split.block)


def errors(rows, split):
    return np.count_nonzero((scores(rows, split) >= 0.5) != rows.label[TEST])


def rare_attacks():
    size = np.random.default_rng(0).uniform(1, 2, COUNT)
    return problem({"size": size}, size > 1.95)


def test_unlabelled_rows_draw_the_line_close_round_rare_attacks():
    rows, split = rare_attacks()
    labels_alone = replace(split, held_out=~np.isin(np.arange(COUNT), split.train))
    assert errors(rows, split) < errors(rows, labels_alone) / 2


def test_neither_test_rows_nor_other_labels_shape_the_model():
    rows, split = rare_attacks()
    label = 1 - rows.label
    label[split.train] = rows.label[split.train]
    own = rows.own.with_columns(pl.col("size") * np.where(split.held_out, 50, 1))
    model = fit_weighed_trees(replace(rows, label=label, own=own), split, 0)
    assert np.array_equal(model.score(rows, TEST, split.block), scores(rows, split))


def test_narrow_trees_are_favoured_only_for_even_labels_of_rare_attacks():
    even, uneven = np.repeat([0, 1], 10), np.repeat([0, 1], [17, 3])
    narrow, wide = mix_evidence(np.array([0.1, 0.3]), even)
    assert narrow > wide
    assert not mix_evidence(np.array([0.1, 0.3]), uneven).any()
    assert not mix_evidence(np.array([0.3, 0.6]), even).any()


def test_one_lucky_tree_does_not_decide():
    weights = tempered(np.append(1000.0, np.zeros(599)))
    assert weights[0] == weights.max() and weights[0] / weights.sum() < 0.2


def test_picks_reach_rare_kinds_and_repeat_none():
    kind = np.repeat([1.0, 50.0, 3000.0], [COUNT - 12, 10, 2])
    rows, _ = problem({"size": kind}, kind > 1)
    picked, sizes = pick_rows(rows, np.arange(COUNT), 10, 0)
    assert kind[picked].tolist() == [1, 50, 3000] and sizes.tolist() == [COUNT - 12, 10, 2]
