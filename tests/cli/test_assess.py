import shlex

import polars as pl
import pytest

from tests.workflows.sites import flows, make_sites
from tests.workflows.two_networks import save

PAIR = ("--src", "Home", "--tgt", "Branch")
TARGETS = {
    "zero-shot": lambda rows: rows,
    "adapt": lambda rows: rows.with_columns(pl.col("seconds") * 1000),
    "retrain": lambda rows: rows.select("ttl", "verdict"),
}


@pytest.fixture(autouse=True)
def sites(nidsmap, tmp_path, monkeypatch):
    make_sites(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


def suggested(out):
    commands = out.partition("Try next\n")[2].replace("\\\n", "").splitlines()
    return [shlex.split(command)[1:] for command in commands]


@pytest.mark.parametrize("verdict", TARGETS)
def test_a_verdict_fits_80_columns_and_its_next_commands_work(nidsmap, tmp_path, verdict):
    save(TARGETS[verdict](flows(seed=5, count=400)), tmp_path / "new rows.csv")
    done = nidsmap("assess", *PAIR, "--tgt-data", "new rows.csv")
    assert done.out.startswith(f"Home to Branch: {verdict}\n")
    assert max(map(len, done.out.splitlines())) <= 80
    assert "…" not in done.out
    assert suggested(done.out)
    for command in suggested(done.out):
        assert "new rows.csv" in command
        quick = {"transfer": ["--models", "random_forest"], "train": ["--epochs", 1]}
        followed = nidsmap(*command, *quick.get(command[0], []))
        assert followed.status == 0, followed.err


def test_json_holds_the_verdict_and_its_evidence(nidsmap):
    found = nidsmap("assess", *PAIR, "--json").json()
    assert found["verdict"] == "zero-shot"
    assert found["signals"]["fields"][0]["name"] == "seconds"
    assert found["signals"]["trial"]["target"]["flagged"] == pytest.approx(0.3, abs=0.05)


def test_without_a_source_it_ranks_them(nidsmap):
    found = nidsmap("assess", "--tgt", "Branch", "--json").json()
    assert (found["src"], found["verdict"]) == ("Home", "zero-shot")
    assert [each["src"] for each in found["sources"]] == ["Home"]
    out = nidsmap("assess", "--tgt", "Branch").out
    assert "KDD99" in out.partition("Skipped")[2]
    assert suggested(out) == [["assess", *PAIR], ["transfer", *PAIR]]


def test_source_data_needs_a_source(nidsmap):
    assert nidsmap("assess", "--tgt", "Branch", "--src-data", "data/Home").status == 2
