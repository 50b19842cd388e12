"""No command replaces data, a mapping or a model's file, by any name for it."""

import os

import pytest

from tests.faults.test_interruptions import PAIR, files_under

COMMANDS = {
    "align": (".csv", "align", *PAIR),
    "predict": (".csv", "predict", "svm"),
    "pick": (".csv", "pick", "--tgt", "Campus"),
    "coverage": (".json", "coverage", *PAIR, "--rows"),
    "matrix": (".md", "coverage"),
    "report": (".html", "report"),
    "init": (".yaml", "init", "data/Campus", "--name", "Mine"),
}
INPUTS = ("data/Campus/week.csv", "mappings/campus.yaml", ".nidsmap/models/svm/model.json")


@pytest.fixture(autouse=True)
def few_datasets(networks, home, monkeypatch):
    monkeypatch.setattr("nidsmap.workflows.coverage.coverage_matrix", lambda _: {"A": {"A": 1}})


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("command", COMMANDS)
def test_an_input_survives_a_link_to_it(nidsmap, tmp_path, command, link):
    suffix, *arguments = COMMANDS[command]
    for number, name in enumerate(INPUTS):
        before = (path := tmp_path / name).read_bytes()
        link(path, out := f"{number}{suffix}")
        done = nidsmap(*arguments, "--out", out)
        # Replacing a hard link takes away only that name.
        assert done.status == 1 or link is os.link
        assert path.read_bytes() == before


@pytest.mark.parametrize("command", ["align", "predict"])
@pytest.mark.parametrize("linked", ["week.csv", ""], ids=["file", "folder"])
def test_data_that_is_reached_through_a_link_is_an_input(nidsmap, tmp_path, command, linked):
    real = (tmp_path / "data/Campus").rename(tmp_path / "disk")
    (tmp_path / "data/Campus").mkdir()
    (tmp_path / "data/Campus/linked").symlink_to(real / linked)
    before = files_under(tmp_path)
    assert nidsmap(*COMMANDS[command][1:], "--out", real / "week.csv").status == 1
    assert files_under(tmp_path) == before


@pytest.mark.parametrize("name", ["plan.json", "plan.md"])
@pytest.mark.parametrize("pair", [PAIR, ()], ids=["pair", "matrix"])
def test_an_export_replaces_only_an_export(nidsmap, tmp_path, name, pair):
    assert [nidsmap("coverage", *pair, "--out", name).status for _ in range(2)] == [0, 0]
    (tmp_path / name).write_text("# My notes\n")
    for out in (name, INPUTS[2]):
        assert "not an export" in nidsmap("coverage", *pair, "--out", out).err


def test_an_export_spares_its_baseline_and_the_data_folder(nidsmap):
    nidsmap("coverage", *PAIR, "--out", "plan.json")
    again = nidsmap("coverage", *PAIR, "--against", "plan.json", "--out", "plan.json")
    assert "one of the inputs" in again.err
    inside = nidsmap("coverage", *PAIR, "--rows", "--out", "data/Campus/plan.json")
    assert "read as data" in inside.err
