from dataclasses import replace

import numpy as np
import pytest
import torch

from nidsmap.learn.sequence import adaptation
from nidsmap.learn.sequence.encoding import fit_side_columns
from nidsmap.learn.sequence.saving import load_adapted
from nidsmap.learn.sequence.side import SideInputs

EVERY_ROW = np.arange(1000)


@pytest.fixture(scope="module", autouse=True)
def a_hundred_labels_are_enough():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(adaptation, "FEWEST_FOR_HISTORY", 100)
        yield


@pytest.fixture(scope="module")
def rows(make_rows):
    """An attack is the row after a probe, which only the target's own column shows."""
    kind = np.random.default_rng(3).choice(["probe", "data", "beacon"], 1000)
    label = (np.roll(kind, 1) == "probe") & (EVERY_ROW % 20 > 0) & (kind != "probe")
    return make_rows({"bytes": np.ones(1000)}, label, {"kind": kind})


@pytest.fixture(scope="module")
def model(adapt_small, source, rows):
    return adapt_small(source, rows, epochs=6)


def accuracy(model, rows, split):
    alarms = model.score(rows, split.test, split.block) >= model.threshold
    return np.mean(alarms == rows.label[split.test])


def test_the_side_path_learns_from_the_row_before(adapt_small, source, model, rows, split):
    assert accuracy(model, rows, split) == 1
    assert accuracy(adapt_small(source, rows, side_window=1), rows, split) < 0.85


def test_rows_in_no_order_get_no_history(adapt_small, source, rows, split):
    unordered = replace(rows, ordered=np.zeros(1000, bool))
    model = adapt_small(source, unordered)
    assert model.settings.side_window == 1
    assert accuracy(model, rows, split) < 0.85


def test_a_class_with_too_few_labels_turns_history_off(adapt_small, source, rows, split):
    fewer = replace(split, train=split.train[:300])
    assert adapt_small(source, rows, split=fewer, epochs=1).settings.side_window == 1


def test_a_window_of_one_row_turns_history_off(train_small, adapt_small, source_rows, rows):
    model = adapt_small(train_small(source_rows, window=1), rows, epochs=1)
    assert (model.settings.side_window, model.history) == (1, 0)


def test_changes_look_back_and_stop_at_blocks_files_and_unordered_rows(make_rows):
    rows = make_rows({}, np.zeros(9), {"size": np.arange(9.0)})
    block = np.array([0, 0, 0, 1, 1, 1, 1, 1, 1], np.int32)
    rows = replace(rows, segment=(np.arange(9) >= 5).astype(np.int32), ordered=np.arange(9) < 7)
    side = SideInputs.of(fit_side_columns(rows.own), 2, rows, block, torch.device("cpu"))
    changes, own = side.read(np.arange(9)).chunk(2, dim=1)
    assert np.flatnonzero(changes.any(dim=1)).tolist() == [1, 2, 4, 6]
    torch.testing.assert_close((own + changes)[[1, 2, 4, 6]], own[[0, 1, 3, 5]])


@pytest.mark.parametrize("size", [1, 7])
def test_a_saved_model_scores_alike_in_any_batching(model, rows, make_rows, tmp_path, size):
    model.save(tmp_path)
    loaded, scores = load_adapted(tmp_path, "cpu"), []
    for start in range(0, 42, size):
        first, end = max(0, start - loaded.history), start + size
        part = make_rows(rows.aligned[first:end], rows.label[first:end], rows.own[first:end])
        index = np.arange(start - first, len(part))
        scores.append(loaded.score(part, index, np.zeros(len(part), np.int32)))
    whole = model.score(rows, np.arange(42), np.zeros(1000, np.int32))
    np.testing.assert_allclose(np.concatenate(scores), whole, atol=1e-5)
