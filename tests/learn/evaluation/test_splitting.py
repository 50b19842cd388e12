import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.splitting import drop_repeats, make_split
from tests.learn.evaluation.made_up import rows_of, runs

RUN = st.tuples(st.sampled_from(["normal", "dos", "scan", None]), st.integers(1, 400))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(RUN, max_size=8), st.randoms(), st.booleans(), st.booleans(), st.integers(0, 99))
def test_any_runs_give_whole_blocks_and_both_classes(more, random, ordered, filed, seed):
    lengths = [("normal", 5), ("dos", 3), ("worm", 2), *more]
    random.shuffle(lengths)
    segment = np.arange(len(lengths)).repeat([n for _, n in lengths]) if filed else None
    rows = rows_of(runs(*lengths), segment=segment, ordered=ordered)
    split = make_split(rows, seed, must_validate=True)
    parts = split.train, split.validation, split.test

    assert sorted(np.concatenate(parts)) == np.flatnonzero(rows.label >= 0).tolist()
    assert all(set(rows.label[part]) == {0, 1} and (np.diff(part) > 0).all() for part in parts)
    assert sum(len(set(split.block[part])) for part in parts) == len(
        set(split.block[rows.label >= 0])
    )
    assert set(np.diff(split.block)) <= {0, 1}
    assert np.diff(split.block)[np.diff(rows.segment) != 0].all()
    assert np.array_equal(np.flatnonzero(split.held_out & (rows.label >= 0)), split.test)
    assert not np.diff(split.held_out)[np.diff(split.block) == 0].any()


@pytest.mark.parametrize("seed", range(3))
def test_each_attack_type_is_shared_out_though_it_comes_in_one_run(seed):
    rows = rows_of(runs(("normal", 40_000), ("dos", 9_000), ("scan", 700), ("normal", 300)))
    split = make_split(rows, seed)
    for name in ("normal", "dos", "scan"):
        members = (rows.attack == name).to_numpy()
        assert members[split.test].sum() / members.sum() == pytest.approx(0.2, abs=0.06)
        assert members[split.validation].sum() / members.sum() == pytest.approx(0.16, abs=0.06)


def test_block_edges_do_not_betray_where_attacks_begin():
    rows = rows_of(runs(*[("normal", 137), ("dos", 41)] * 100))
    edges = np.diff(make_split(rows, 0).block)
    assert edges[np.diff(rows.label) == 1].mean() < 0.1


def test_the_seed_decides_the_split():
    rows = rows_of(runs(("normal", 500), ("dos", 500)))
    assert np.array_equal(make_split(rows, 1).test, make_split(rows, 1).test)
    assert not np.array_equal(make_split(rows, 1).test, make_split(rows, 2).test)


@pytest.mark.parametrize(
    ("names", "lacking"),
    [
        (runs(("normal", 90), ("dos", 4)), "attack"),
        (runs(("dos", 90)), "benign"),
        ([None] * 90, "benign and attack"),
        ([], "benign and attack"),
    ],
)
def test_too_few_rows_of_a_class_are_refused(names, lacking):
    with pytest.raises(NidsmapError, match=f"Too few labelled {lacking} rows"):
        make_split(rows_of(names), 0)


def test_repeats_are_rows_with_equal_inputs_and_label():
    rows = rows_of(
        ["normal", "normal", "normal", "dos", "normal", "normal", "normal", "normal"],
        own={"x": [1.0, 1.0, 2.0, 1.0, None, None, 0.0, -0.0]},
        aligned={"x": [2.0, 2.0, 1.0, 2.0, 0.0, 0.0, 0.0, 0.0]},
        segment=range(8),
    )
    kept = drop_repeats(rows)
    assert kept.segment.tolist() == [0, 2, 3, 4, 6]
    assert kept.own["x"].to_list() == [1.0, 2.0, 1.0, None, 0.0]
    assert kept.attack.to_list() == ["normal", "normal", "dos", "normal", "normal"]
