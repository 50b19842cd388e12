"""A stranger's model, run or mapping is refused by name, and reaches nothing outside its folder."""

import gzip
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from nidsmap.formats import MOST_JSON_BYTES
from nidsmap.learn.sequence import saving
from tests.stored_examples import rows_for
from tests.workflows.two_networks import CAMPUS


@pytest.fixture
def refusal(nidsmap, home):
    def predict(model):
        done = nidsmap("predict", model, "--tgt-data", rows_for(home, model), "--out", "out.csv")
        assert (done.status, Path("out.csv").exists()) == (1, False)
        return done.err

    return predict


def put(path, place, value):
    """Set the value at a dotted place in a stored JSON file."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt") as stream:
        node = tree = json.load(stream)
    *steps, last = (int(step) if step.isdigit() else step for step in place.split("."))
    for step in steps:
        node = node[step]
    node[last] = value
    with opener(path, "wt") as stream:
        json.dump(tree, stream)


@pytest.mark.parametrize("part", ["model.json", "weights", "weights/adapter.json"])
def test_a_link_out_of_a_model_is_not_followed(nidsmap, home, refusal, tmp_path, part):
    inside = home / "models/adapted" / part
    inside.symlink_to(inside.rename(tmp_path / "elsewhere"))
    assert "leads out of the model's folder" in refusal("adapted")
    assert list(nidsmap("models", "--json").json()["unreadable"]) == ["adapted"]


def test_a_model_may_itself_be_a_link(nidsmap, home, tmp_path):
    (tmp_path / "mine").symlink_to(home / "models/adapted")
    assert nidsmap("models", "mine").status == 0


def test_a_name_in_a_card_leads_nowhere(nidsmap, home, tmp_path):
    def scored():
        done = nidsmap("evaluate", "adapted", "--tgt-data", rows_for(home, "adapted"), "--json")
        return "target_only" in json.dumps(done.json())

    assert scored()
    outside = shutil.move(home / "models/adapted-trees", tmp_path / "outside")
    for name in ("../../outside", str(outside)):
        put(home / "models/adapted/model.json", "trees.name", name)
        assert not scored()


@pytest.mark.parametrize(
    ("model", "part"), [("svm", "classifier.safetensors"), ("source", "backbone.safetensors")]
)
def test_a_pipe_is_not_waited_for(home, refusal, model, part):
    (path := home / "models" / model / "weights" / part).unlink()
    os.mkfifo(path)
    assert "not a plain file" in refusal(model)


def test_a_gzip_bomb_is_not_unpacked(home, refusal):
    (home / "models/svm/plans.json.gz").write_bytes(gzip.compress(bytes(10**7)) * 1000)
    assert "unpacks to more than" in refusal("svm")


def test_a_huge_file_is_not_read(nidsmap, home):
    run = next(home.glob("runs/*"))
    os.truncate(run, MOST_JSON_BYTES + 1)
    assert "larger than" in nidsmap("report", run, "--out", "page.html").err


@pytest.mark.parametrize(
    ("file", "setting", "value", "cause"),
    [
        ("backbone", "hidden", 2048, "do not fit"),
        ("backbone", "hidden", 10**9, "<= 2048"),
        ("backbone", "window", 10**9, "<= 1000"),
        ("adapter", "side_rank", 2048, "do not fit"),
    ],
)
def test_a_size_that_the_weights_deny_builds_nothing(
    home, refusal, monkeypatch, file, setting, value, cause
):
    put(home / f"models/adapted/weights/{file}.json", f"settings.{setting}", value)
    monkeypatch.setattr(saving, "Network" if file == "backbone" else "new_adapter", None)
    assert cause in refusal("adapted")


def test_a_window_too_large_for_one_batch_is_refused(home, refusal):
    path = home / "models/source/weights/backbone.json"
    put(path, "settings.window", 1000)
    put(path, "settings.hidden", 200)
    assert "gigabytes" in refusal("source")


def test_trees_cannot_share_nodes(home, refusal):
    arrays = load_file(path := home / "models/few-label/weights/trees.safetensors")
    save_file(arrays | {"roots": np.zeros(1000, np.int32)}, path)
    assert "overlap" in refusal("few-label")


COLUMN = {"op": "column", "value": "sent"}


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("plans.0.fields.0.expr", {"op": "__import__", "value": "os"}),
        ("plans.0.fields.0.expr", {"op": "+", "args": [COLUMN]}),
        ("plans.0.fields.0.expr", {"op": "column", "value": "../x"}),
        ("plans.0.fields.0.expr", {"op": "number", "value": ["a"]}),
        ("plans.0.fields.0.expr", {"op": "aggregate", "args": [COLUMN] * 3, "value": "sum"}),
        ("plans.0.own.0.expr", {"op": "recode", "args": [COLUMN], "value": 1}),
        ("plans.0.fields.0.reads", ["nothing"]),
        ("plans.0.own", []),
        ("plans", []),
        ("pairing.tgt.layouts", []),
        ("pairing.tgt.layouts.0.fields.ms.unit", "parsec"),
        ("pairing.tgt.layouts.0.derivations.groups.host.by", ["("]),
    ],
)
def test_a_plan_that_cannot_run_is_damage(home, refusal, place, value):
    put(home / "models/adapted/plans.json.gz", place, value)
    assert "is damaged" in refusal("adapted")


@pytest.mark.parametrize(("place", "value"), [("seed", -1), ("features.aligned.0", "other")])
def test_a_card_that_contradicts_its_model_is_damage(home, refusal, place, value):
    put(home / "models/mlp/model.json", place, value)
    assert "is damaged" in refusal("mlp")


def test_a_run_that_contradicts_itself_does_not_stop_the_listing(nidsmap, home):
    put(run := next(home.glob("runs/*transfer*")), "method", "other")
    assert nidsmap("models").status == 0
    assert "is damaged" in nidsmap("report", run, "--out", "page.html").err


def test_an_endless_list_of_answers_is_refused(nidsmap, networks, tmp_path):
    header, rows = b"file,row,label,file_hash\n", b"a,1,,h\n" * 10**6
    (tmp_path / "list.csv.gz").write_bytes(gzip.compress(header) + gzip.compress(rows) * 500)
    done = nidsmap("adapt", "--src", "Office", "--tgt", "Campus", "--answers", "list.csv.gz")
    assert "more than 1,000,000 rows" in done.err


def test_json_nested_without_end_is_damage(home, refusal):
    (home / "models/svm/model.json").write_text('{"format": 1, "settings": ' + "[" * 10**6)
    assert "is damaged" in refusal("svm")


def test_a_dataset_cannot_be_named_like_a_path(nidsmap, networks, tmp_path):
    (networks.mappings / "campus.yaml").write_text(CAMPUS.replace("Campus", "../x"))
    (networks.data / "Campus").rename(tmp_path / "x")
    done = nidsmap("align", "--src", "Office", "--tgt", "../x", "--out", "out.csv")
    assert "not a valid `dataset`" in done.err


def test_a_stored_dataset_name_leads_to_no_data(nidsmap, home, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(rows_for(home, "svm"), tmp_path / "x")
    put(home / "models/svm/plans.json.gz", "pairing.tgt.name", "../x")
    assert "There is no ../x data" in nidsmap("predict", "svm", "--out", "out.csv").err


def test_a_link_among_mappings_cannot_show_another_file(nidsmap, networks, tmp_path):
    (tmp_path / "notes.txt").write_text("private: [words")
    (networks.mappings / "theirs.yaml").symlink_to(tmp_path / "notes.txt")
    done = nidsmap("check")
    assert (done.status, "private" in done.out + done.err) == (1, False)


def test_a_yaml_tag_runs_nothing(nidsmap, networks, tmp_path):
    tag = "about: !!python/object/apply:os.mkdir [ran]\n"
    (networks.mappings / "campus.yaml").write_text(CAMPUS + tag)
    assert (nidsmap("check").status, (tmp_path / "ran").exists()) == (1, False)
