"""Listing models, sharing a backbone, and holding a false-positive rate, as a user types them."""

import json
import shutil
import subprocess
import sys

import polars as pl
import pytest

from nidsmap.workflows.records import versions
from tests.workflows.two_networks import campus_rows, save

TRAIN = "train --src Office --epochs 2 --hidden 8 --window 3"
ADAPT = "adapt --model base --tgt Campus --epochs 3"
BRANCH = "nidsmap: 1\ndataset: Branch\nextends: Campus\n"


@pytest.fixture
def typed(run):
    run(f"{TRAIN} --name base")
    return run


def test_adapters_are_listed_under_their_backbone_and_outlive_it(typed, tmp_path):
    made = json.loads(typed(f"{ADAPT} --name one --json"))
    models = tmp_path / ".nidsmap/models"
    (models / "torn").mkdir()
    listed = json.loads(typed("models --json"))
    by_name = {entry["name"]: entry for entry in listed["models"]}
    assert by_name["one"]["backbone"] == "base" and list(listed["unreadable"]) == ["torn"]
    assert by_name["one"]["score"]["f1"] == made["scores"]["adapted"]["f1"]
    assert by_name["one-trees"]["score"]["f1"] == made["scores"]["target_only"]["f1"]
    backbone = models / "base/weights/backbone.safetensors"
    assert by_name["one"]["shared_bytes"] == backbone.stat().st_size
    assert [line[:11].rstrip() for line in typed("models").splitlines()[2:5]] == [
        "base",
        "  one",
        "  one-trees",
    ]
    one = json.loads(typed("models one --json"))
    assert one["threshold"] == made["scores"]["adapted"]["threshold"]
    assert one["parameters"] == made["parameters"] and "size" in one["features"]["own"]
    assert "ms, sent, size" in typed("models one")
    assert json.loads(typed("models base --json"))["serves"] == ["one"]

    shutil.copytree(models / "one", tmp_path / "copy")
    shutil.rmtree(models / "base")
    assert "base (not here)" in typed("models")
    for model in ("one", "copy"):
        again = json.loads(typed(f"evaluate {model} --json"))
        assert again["scores"]["adapted"] == made["scores"]["adapted"]

    script = "import sys, nidsmap.report.models; print({'numpy', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"


@pytest.mark.parametrize(
    ("files", "words"), [("backbone.*", "another backbone"), ("backbone.safe*", "its hash is not")]
)
def test_an_adapter_refuses_a_backbone_that_is_not_its_own(typed, tmp_path, files, words):
    typed(f"{ADAPT} --name one")
    typed(f"{TRAIN} --name other --seed 1")
    models = tmp_path / ".nidsmap/models"
    for path in (models / "other/weights").glob(files):
        path.replace(models / "one/weights" / path.name)
    assert words in typed("predict one --out s.csv", 1) and words in typed("evaluate one", 1)
    assert not (tmp_path / "s.csv").exists()


def test_a_rate_sets_every_threshold_alike_when_fitting_and_later(typed, tmp_path):
    save(campus_rows(count=3000), tmp_path / "data/Campus/week.csv")
    held = json.loads(typed(f"{ADAPT} --name held --max-fpr 0.02 --json"))
    free = json.loads(typed(f"{ADAPT} --name free --json"))
    assert held["scores"] != free["scores"]
    for line in ("evaluate held", "evaluate free --max-fpr 0.02"):
        assert json.loads(typed(f"{line} --json"))["scores"] == held["scores"]

    fresh = campus_rows(7, 6000)
    save(fresh.drop("verdict"), tmp_path / "new.csv")
    for model, rate in (("held", 0.02), ("held-trees", 0.02), ("held --max-fpr 0.2", 0.2)):
        said = json.loads(typed(f"predict {model} --tgt-data new.csv --out s.csv --json"))
        alarms = pl.read_csv(tmp_path / "s.csv").filter(fresh["verdict"] == "ok")["verdict"]
        assert said["max_fpr"] == rate and rate / 4 < (alarms == "attack").mean() < 2 * rate
    assert "it takes 10,000" in typed("predict held --out x.csv --max-fpr 0.0001", 1)


@pytest.mark.parametrize("line", [TRAIN, "adapt --src Office --tgt Campus"])
def test_too_fine_a_rate_is_refused_before_anything_is_trained(run, tmp_path, line):
    assert "it takes 1,000 distinct benign" in run(f"{line} --max-fpr 0.001", 1)
    assert not (tmp_path / ".nidsmap").exists()


def test_few_labels_give_validation_rows_only_to_a_rate(typed):
    typed(f"{ADAPT} --labels 60 --name few")
    assert "Fit it again with --max-fpr" in typed("evaluate few --max-fpr 0.1", 1)
    held = json.loads(typed(f"{ADAPT} --labels 60 --max-fpr 0.1 --name held --json"))
    assert (held["rows"]["train"], held["rows"]["validation"]) == (96, 24)
    assert len({json.loads(typed(f"models {n} --json"))["kind"] for n in ("few", "held")}) == 1


def test_an_adapter_reads_a_dataset_that_shares_its_declarations(typed, tmp_path):
    typed(f"{ADAPT} --name one")
    typed("predict one --out own.csv")
    layout = "layouts: {log: {order: time, time: ended, optional: [size]}}\n"
    (tmp_path / "mappings/branch.yaml").write_text(BRANCH + layout)
    rows = campus_rows().drop("verdict").with_columns(site=1)
    save(rows, tmp_path / "data/Branch/log.csv")
    typed("predict one --tgt Branch --out kin.csv")
    own, kin = (pl.read_csv(tmp_path / name)["score"] for name in ("own.csv", "kin.csv"))
    assert own.equals(kin)
    assert "cannot read Office" in typed("predict one --tgt Office --out x.csv", 1)
    save(rows.drop("size"), tmp_path / "data/Branch/log.csv")
    assert "uses: `size`" in typed("predict one --tgt Branch --out x.csv", 1)

    save(rows, tmp_path / "data/Branch/log.csv")
    redeclared = "fields:\n  size: {family: volume, zero_fill: another measure}\n"
    (tmp_path / "mappings/branch.yaml").write_text(BRANCH + layout + redeclared)
    assert "`size` another meaning" in typed("predict one --tgt Branch --out x.csv", 1)


def test_a_model_is_reused_until_the_code_changes(run, monkeypatch):
    assert [json.loads(run(f"{TRAIN} --json"))["reused"] for _ in range(2)] == [False, True]
    monkeypatch.setitem(versions(), "code", "edited")
    assert not json.loads(run(f"{TRAIN} --json"))["reused"]
