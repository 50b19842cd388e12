import msgspec
import numpy as np
import polars as pl
import pytest

from nidsmap.learn.evaluation.results import Comparison, Confusion, RowCounts
from nidsmap.learn.evaluation.scoring import compare, telltale_fields
from tests.learn.evaluation.made_up import Echo, rows_of, split_of

ROWS = rows_of(
    ["dos", "dos", "normal", "dos", "normal", "dos", "dos", "normal", "normal", "normal"],
    {"x": [0.9, 0.8, 0.1, 0.7, 0.6, 0.9, 0.3, 0.6, 0.2, 0.25], "unread": np.arange(10.0)},
)
SPLIT = split_of(10, train=[0, 1, 2], validation=[3, 4], test=[5, 6, 7, 8, 9])


def test_repeats_are_found_among_the_inputs_that_the_model_reads():
    comparison = compare({"model": Echo("x")}, ROWS, SPLIT, 0)
    assert comparison.rows == RowCounts(train=3, validation=2, test=5, repeated=2)
    assert comparison.scores["model"].confusion == Confusion(tn=2, fp=1, fn=1, tp=1)
    assert comparison.unseen["model"].confusion == Confusion(tn=2, fp=0, fn=1, tp=0)
    assert comparison.validation_f1 == {"model": pytest.approx(2 / 3)}
    assert msgspec.json.decode(msgspec.json.encode(comparison), type=Comparison) == comparison


def test_the_constant_follows_training_labels_or_else_the_scored_rows():
    assert compare({}, ROWS, SPLIT, 0).scores["constant"].recall == 1
    assert compare({}, ROWS, split_of(10, test=SPLIT.test), 0).scores["constant"].recall == 0


def test_nothing_is_unseen_when_every_test_row_repeats():
    comparison = compare({"model": Echo("x")}, ROWS, split_of(10, train=[0, 4], test=[5, 7]), 0)
    assert (comparison.unseen, comparison.validation_f1, comparison.rows.unseen) == ({}, {}, 0)


def test_history_is_taken_away_when_asked_from_detectors_that_use_it():
    detectors = {"deep": Echo("x", history=4), "flat": Echo("x")}
    assert not compare(detectors, ROWS, SPLIT, 0).without_history
    comparison = compare(detectors, ROWS, SPLIT, 0, without_history=True)
    assert comparison.without_history == {"deep": comparison.scores["flat"]}
    assert comparison.scores["deep"] != comparison.scores["flat"]


def test_telltales_are_judged_on_training_rows_alone():
    label = np.arange(400) % 2
    early = np.arange(400) < 200
    rows = rows_of(
        np.where(label, "dos", "normal").tolist(),
        {"early": label * early * 1.0, "late": label * ~early * 1.0},
    )
    split = split_of(400, train=range(200), test=range(200, 400))
    comparison = compare({"a": Echo("early"), "b": Echo("late")}, rows, split, 0)
    assert [telltale.field for telltale in comparison.telltales] == ["early"]


@pytest.mark.parametrize("attacks", [60, 1500])
def test_telltales_of_every_shape_are_found_and_noise_is_not(attacks):
    rng = np.random.default_rng(0)
    number = np.arange(3000)
    attack = (number >= 700) & (number < 700 + attacks)
    frame = pl.DataFrame(
        {
            "counter": number * 1.0,
            "hops": np.where(attack, rng.choice([62, 254], 3000), rng.choice([31, 63], 3000)),
            "service": np.where(attack, "irc", rng.choice(["dns", "http"], 3000)),
            "absent": pl.Series(np.where(attack, np.nan, rng.random(3000))).fill_nan(None),
            "noise": rng.random(3000),
            "unique": number.astype(str),
            "weak": attack + rng.normal(size=3000),
            "empty": pl.Series([None] * 3000, dtype=pl.Float64),
        }
    )
    found = telltale_fields(frame, attack.astype(np.int8))
    assert {telltale.field for telltale in found} == {"counter", "hops", "service", "absent"}
