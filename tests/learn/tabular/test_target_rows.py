from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from nidsmap.errors import NidsmapError
from nidsmap.learn.tabular.classifiers import fit_classifiers, load_classifier
from nidsmap.learn.tabular.settings import MODELS, TransferSettings
from nidsmap.learn.tabular.shift import evened, strangeness
from nidsmap.learn.tabular.shift_meeting import Meeting, ranks
from tests.learn.tabular.three_kinds import answers, classed, everything

NAMES = np.array(["Benign", "Recon", "DoS"])
RATES = ("packets", "bytes", "replies", "bytes_back")
FOREST = ("random_forest",)


def network(count, seed, speed=1.0, kinds=(0, 1, 2)):
    """Each class is ten times faster than the last. Only the target has `port`, which tells all."""
    rng = np.random.default_rng(seed)
    kind = np.resize(kinds, count)
    columns = {name: speed * 10.0**kind * rng.uniform(1, 3, count) for name in RATES}
    return classed(NAMES[kind].tolist(), columns, columns | {"port": 20.0 * kind})


SOURCE, FASTER = network(150, 0), network(150, 1, speed=1000)
FEW = np.arange(12)


def fit(target, pool=None, known=None, models=FOREST, **settings):
    return fit_classifiers(
        SOURCE,
        everything(SOURCE),
        TransferSettings(models=models, **settings),
        concepts={},
        unlabelled=None if pool is None else (target, pool),
        labelled=None if known is None else (target, known),
    )


def accuracy(model, rows):
    return (answers(model, rows) == rows.classes.to_numpy()).mean()


def hidden(rows, but=()):
    """Every other label is wrong."""
    names = np.full(len(rows), "Web", dtype=object)
    names[list(but)] = rows.classes.to_numpy()[list(but)]
    label = (names != "Benign").astype(np.int8)
    return replace(rows, classes=pl.Series(names.tolist()), label=label)


def same_answers(first, second, rows):
    index = everything(rows)
    return np.array_equal(first.probabilities(rows, index), second.probabilities(rows, index))


@pytest.fixture(scope="module")
def shifted():
    return fit(FASTER, everything(FASTER))["random_forest"]


@pytest.fixture(scope="module")
def few_shot():
    return fit(FASTER, everything(FASTER), FEW, MODELS)


def test_unlabelled_rows_mend_a_change_of_scale_that_collapses_zero_shot(shifted):
    later = network(150, 2, speed=1000)
    assert set(answers(fit(FASTER)["random_forest"], later)) == {"DoS"}
    assert accuracy(shifted, later) > 0.8


def test_unlabelled_rows_give_away_no_label(shifted):
    assert same_answers(shifted, fit(hidden(FASTER), everything(FASTER))["random_forest"], FASTER)


def test_a_quiet_network_stays_benign_and_attacks_are_not_forgotten():
    quiet = network(300, 3, kinds=[0])
    model = fit(quiet, everything(quiet))["random_forest"]
    assert accuracy(model, quiet) == 1
    assert accuracy(model, network(90, 4)) > 0.95


def test_every_model_learns_from_a_few_labels(few_shot):
    assert tuple(few_shot) == MODELS
    assert min(accuracy(model, network(150, 2, speed=1000)) for model in few_shot.values()) > 0.95


def test_few_shot_reads_no_label_beyond_its_own(few_shot):
    blind = fit(hidden(FASTER, but=FEW), everything(FASTER), FEW)["random_forest"]
    assert same_answers(few_shot["random_forest"], blind, FASTER)


def test_few_shot_learns_a_new_class_from_a_column_that_the_source_lacks():
    target = network(200, 5, kinds=(0, 1, 2, 0))
    new = everything(target) % 4 == 3
    names = np.where(new, "Botnet", target.classes.to_numpy()).tolist()
    own = target.own.with_columns(port=pl.Series(np.where(new, 6667.0, 80.0)))
    target = classed(names, target.aligned.to_dict(), own.to_dict())
    model = fit(target, everything(target), np.arange(24))["random_forest"]
    assert (model.aligned_inputs, model.own_inputs) == (RATES, ("port",))
    assert "the target's port" in model.importance
    assert accuracy(model, target) > 0.95
    with pytest.raises(NidsmapError, match="lacks columns the classifier uses: port"):
        answers(model, replace(target, own=target.aligned))


def test_labels_alone_owe_nothing_to_the_source():
    alone = fit(FASTER, known=FEW)["random_forest"]
    settings, other = TransferSettings(models=FOREST), network(60, 9, speed=5)
    given = {"concepts": {}, "labelled": (FASTER, FEW)}
    again = fit_classifiers(other, everything(other), settings, **given)["random_forest"]
    assert same_answers(alone, again, FASTER)


def test_a_saved_model_answers_the_same_in_any_batch(tmp_path, shifted, few_shot):
    for model in (shifted, few_shot["random_forest"]):
        model.save(tmp_path)
        loaded = load_classifier(tmp_path)
        parts = [loaded.classify(FASTER, at) for at in np.array_split(everything(FASTER), 7)]
        assert np.array_equal(np.concatenate(parts), model.classify(FASTER, everything(FASTER)))


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_a_tiny_pool_leaves_the_source_model(count):
    model = fit(FASTER, np.arange(count))["random_forest"]
    assert accuracy(model, SOURCE) > 0.95


def test_binary_mode_and_the_paper_recipe_take_unlabelled_rows():
    model = fit(FASTER, everything(FASTER), binary=True, recipe="paper")["random_forest"]
    assert model.classes == ("Benign", "Attack")
    assert set(FASTER.classes.filter(answers(model, FASTER) == "Benign")) == {"Benign"}


def test_another_class_mix_is_not_strange_but_another_scale_is():
    def mean_strangeness(target):
        meeting = Meeting.of(SOURCE.aligned, SOURCE.classes.to_numpy(), target.aligned, 0)
        return strangeness(meeting, meeting.by_value().mean(axis=0)).mean()

    assert mean_strangeness(network(100, 6, kinds=[0])) < 0.1
    assert mean_strangeness(FASTER) > 0.8


@pytest.mark.parametrize("is_benign", [(False, False), (False, True)])
def test_only_free_rows_move_to_the_rare_class_and_the_least_sure_go_first(is_benign):
    lean, freedom = np.tile(np.linspace(0.01, 0.3, 50), 2), np.repeat([0.0, 1.0], 50)
    moved = evened(np.column_stack([1 - lean, lean]), np.array(is_benign), freedom).argmax(axis=1)
    assert not moved[:50].any()
    assert (moved[50], moved[-1]) == (0, 1)
    assert (np.diff(moved) >= 0).all()


def test_rare_attacks_take_nothing_from_benign():
    votes = np.random.default_rng(0).dirichlet([8, 1, 0.3], 200)
    moved = evened(votes, NAMES == "Benign", np.ones(200))
    assert moved[:, 0] == pytest.approx(votes[:, 0])
    assert moved[:, 2].sum() > votes[:, 2].sum()


def test_ranks_share_ties_and_ignore_scale():
    column = np.array([[5], [1], [5], [900]], dtype=np.float32)
    assert ranks(column).ravel().tolist() == [0.5, 0.125, 0.5, 0.875]
    assert np.array_equal(ranks(column), ranks(np.log(column)))
