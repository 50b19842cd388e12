import json
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
import torch

from nidsmap.errors import NidsmapError
from nidsmap.learn.sequence.examples import make_course
from nidsmap.learn.sequence.settings import train_settings


def accuracy(model, rows, split):
    alarms = model.score(rows, split.test, split.block) >= model.threshold
    return np.mean(alarms == rows.label[split.test])


@pytest.mark.parametrize("backbone", ["lstm", "rnn"])
def test_a_source_model_learns(train_small, source_rows, split, backbone):
    assert accuracy(train_small(source_rows, backbone=backbone), source_rows, split) > 0.97


def test_history_is_learned_only_from_ordered_rows(make_rows, train_small, split):
    signal = np.random.default_rng(0).integers(0, 2, 1000)
    rows = make_rows({"signal": signal.astype(float)}, np.roll(signal, 1))
    assert accuracy(train_small(rows, epochs=4), rows, split) > 0.9
    shuffled = replace(rows, ordered=np.zeros(1000, bool))
    assert accuracy(train_small(shuffled, epochs=4), shuffled, split) < 0.65


def test_the_seed_alone_decides_the_model(train_small, source, source_rows, saved):
    torch.manual_seed(99)
    state = torch.get_rng_state()
    assert saved(train_small(source_rows)) == saved(source)
    assert torch.equal(torch.get_rng_state(), state)
    other = saved(train_small(source_rows, seed=1))
    assert other["backbone.safetensors"] != saved(source)["backbone.safetensors"]


def test_training_stops_early_and_keeps_its_best_epoch(make_rows, train_small, split):
    random = np.random.default_rng(0)
    noise = make_rows({"x": random.random(1000)}, random.random(1000) < 0.5)
    model = train_small(noise, epochs=30, patience=2, epoch_steps=10)
    (kept,) = [record for record in json.loads(json.dumps(model.curve)) if record["kept"]]
    assert kept["epoch"] + 2 == len(model.curve) < 30
    assert kept["validation_loss"] == min(record["validation_loss"] for record in model.curve)

    scores = model.score(noise, split.validation, split.block)
    right = np.where(noise.label[split.validation], scores, 1 - scores)
    assert -np.log(right).mean() == pytest.approx(kept["validation_loss"], rel=1e-4)


def test_the_paper_recipe_keeps_the_best_f1_and_a_threshold_of_half(train_small, source_rows):
    model = train_small(source_rows, "paper", epochs=4, rate=0.01)
    f1 = [record["validation_f1"] for record in model.curve]
    assert [record["kept"] for record in model.curve].index(True) == np.argmax(f1)
    assert (len(f1), model.threshold) == (4, 0.5)


def test_the_paper_recipe_undersamples_training_rows_only(source_rows, split):
    course = make_course(source_rows, split, lambda i: i.astype(np.uint64), train_settings("paper"))
    attacks = source_rows.label[split.train].sum()
    assert np.bincount(course.train.label).tolist() == [attacks, attacks]
    assert np.array_equal(course.validation.row, split.validation)


def test_repeats_are_learned_once_and_keep_their_label_proportions(make_rows, split):
    rows = make_rows({}, np.arange(1000) % 4 == 0)
    course = make_course(rows, split, lambda i: np.zeros(len(i), np.uint64), train_settings())
    assert course.train.label.tolist() == [1, 0]
    assert course.train.weight.tolist() == [0.5, 1.5]
    assert course.validation.weight.tolist() == [50, 150]


def test_data_that_cannot_teach_is_refused(train_small, source_rows):
    with pytest.raises(NidsmapError, match="no attack row"):
        train_small(replace(source_rows, label=np.zeros(1000, np.int8)))
    with pytest.raises(NidsmapError, match="no column"):
        train_small(replace(source_rows, aligned=pl.DataFrame()))
