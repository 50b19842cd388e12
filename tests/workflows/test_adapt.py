"""Training, adapting, reuse, and what is saved."""

import json
import shutil
from dataclasses import replace

import msgspec
import pytest

from nidsmap.data.files import SYNTHETIC_MARK
from nidsmap.errors import NidsmapError
from nidsmap.formats import stored_bytes
from nidsmap.learn.evaluation.budget import parse_budget
from nidsmap.learn.sequence.settings import adapt_settings, train_settings
from nidsmap.workflows.adapt import adapt
from nidsmap.workflows.evaluate import evaluate
from nidsmap.workflows.store import Store
from nidsmap.workflows.train import train
from tests.workflows.two_networks import OFFICE, QUICK, QUICK_SOURCE, campus_rows, office_rows, save


def test_the_adapted_score_stands_beside_its_baselines(campus_model):
    run = campus_model.run
    scores, validation = run.comparison.scores, run.comparison.validation_f1
    assert list(scores) == ["adapted", "source_only", "target_only", "constant"]
    assert scores["adapted"].mcc > 0.5 and scores["target_only"].mcc > 0.5
    assert run.trees_win == (validation["target_only"] > validation["adapted"])
    assert not run.comparison.without_history  # the target's clock confirms its order
    assert not run.synthetic


def test_models_and_runs_are_versioned_json_and_safetensors_without_paths(campus_model):
    home = campus_model.path.parents[1]
    files = [path for path in home.rglob("[!.]*") if path.is_file()]
    assert {path.suffixes[0] for path in files} == {".json", ".safetensors"}
    for path in files:
        if ".json" in path.suffixes:
            assert json.loads(text := stored_bytes(path).decode())["format"] == 1
            assert str(home.parent) not in text
    training, adapting = Store(home).runs().values()
    assert adapting == campus_model.run
    assert adapting.curve and adapting.versions["torch"] and adapting.data.plans
    assert "source" in training.comparison.without_history  # Office has no clock


def test_a_source_model_is_reused_until_its_data_plan_or_settings_change(networks):
    def reused(settings=QUICK_SOURCE):
        return train(replace(networks), "Office", settings=settings).reused

    assert [reused(), reused()] == [False, True]
    assert adapt(networks, "Office", "Campus", **QUICK).source_reused
    mapping = networks.mappings / "office.yaml"
    mapping.write_text("# a comment\n" + OFFICE)
    assert reused()
    assert not reused(msgspec.structs.replace(QUICK_SOURCE, backbone="rnn"))
    mapping.write_text(OFFICE.replace("fwd.ttl}", "fwd.ttl, leaks: fixed hops}"))
    assert not reused()
    save(office_rows(9), networks.data / "Office/monday.csv")
    assert not reused()


def test_a_name_is_never_taken_from_a_different_model(networks):
    first = train(networks, "Office", settings=QUICK_SOURCE, name="mine")
    assert train(networks, "Office", settings=QUICK_SOURCE, name="mine").reused
    with pytest.raises(NidsmapError, match="different model is already called `mine`"):
        adapt(networks, "Office", "Campus", name="mine", **QUICK)
    assert [model.card for model in Store(networks.home).models()] == [first.model.card]


def test_a_named_source_model_needs_no_source_data(networks, campus_model):
    shutil.rmtree(networks.data / "Office")
    source = campus_model.model.folder.parent / campus_model.run.source.name
    outcome = adapt(networks, None, "Campus", model=source, **QUICK)
    assert outcome.run.comparison == campus_model.run.comparison
    with pytest.raises(NidsmapError, match="trained on Office, not KDD99"):
        adapt(networks, "KDD99", "Campus", model=source)
    with pytest.raises(NidsmapError, match="not a source model"):
        adapt(networks, None, "Campus", model=campus_model.model.folder)


def test_a_bad_target_is_refused_before_anything_is_trained(networks):
    save(campus_rows().filter(verdict="ok"), networks.data / "Campus/week.csv")
    with pytest.raises(NidsmapError, match="Too few labelled attack rows"):
        adapt(networks, "Office", "Campus", **QUICK)
    with pytest.raises(NidsmapError, match="source model's training data"):
        adapt(networks, "Office", "Office", **QUICK)
    assert not networks.home.exists()


def test_a_small_label_budget_is_judged_by_cross_validation(networks):
    labels = parse_budget("10")
    run = adapt(networks, "Office", "Campus", labels=labels, adapter_only=True, **QUICK).run
    assert (run.labels, run.comparison.rows.train, run.comparison.rows.validation) == ("10", 20, 0)
    assert set(run.comparison.validation_f1) == {"adapted", "target_only"}


def test_the_paper_recipe_reads_leaks(networks):
    outcome = adapt(
        networks,
        "Office",
        "Campus",
        settings=adapt_settings("paper", epochs=1),
        source_settings=train_settings("paper", epochs=1, hidden=8),
    )
    assert "ttl" in outcome.model.card.features.aligned
    assert evaluate(networks, outcome.model.name).run.comparison == outcome.run.comparison


def test_synthetic_source_data_marks_all_that_is_made_from_it(networks):
    (networks.data / "Office" / SYNTHETIC_MARK).write_text("Generated.")
    outcome = adapt(networks, "Office", "Campus", **QUICK)
    assert outcome.model.card.synthetic and outcome.as_dict()["synthetic"]
    assert evaluate(networks, outcome.model.name).run.synthetic
    assert all(run.synthetic for run in Store(networks.home).runs().values())
