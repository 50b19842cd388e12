"""`nidsmap demo`, run as a newcomer would, and the commands that it suggests."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from nidsmap_cli.app import main

SCRIPT = Path(sys.executable).with_name("nidsmap")
HOME = "my home"  # the suggested commands must quote it


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """The folder that it ran in, and what it printed. The user's own files there are broken."""
    folder = tmp_path_factory.mktemp("demo")
    (folder / "data" / "AWID3").mkdir(parents=True)
    (folder / "data" / "AWID3" / "mine.csv").write_text("not,a\ndataset,at all\n")
    (folder / "mappings").mkdir()
    (broken := folder / "mappings" / "draft.yaml").write_text("fields: [")
    env = {name: value for name, value in os.environ.items() if not name.startswith("NIDSMAP_")}
    done = subprocess.run(
        [SCRIPT, "demo", "--seed", "3", "--home", HOME],
        cwd=folder,
        env=env | {"COLUMNS": "80", "PATH": os.defpath},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    broken.unlink()
    return folder, done.stdout


@pytest.fixture
def nidsmap(first_run, monkeypatch, capsys):
    """Run a command in the same folder, and give what it printed."""
    monkeypatch.chdir(first_run[0])
    for name in ("DATA", "MAPPINGS", "HOME"):
        monkeypatch.delenv(f"NIDSMAP_{name}", raising=False)

    def run(*words):
        with pytest.raises(SystemExit) as ended:
            main(list(words))
        printed = capsys.readouterr()
        assert ended.value.code == 0, printed.err
        return printed.out

    return run


# One test, so that parallel workers do not each train the models.
def test_a_first_run_adapts_and_its_suggestions_work(first_run, nidsmap):
    folder, printed = first_run
    assert "synthetic" in printed.lower()
    assert {path.name for path in folder.iterdir()} == {"data", "mappings", HOME}
    assert [path.name for path in (folder / "data").rglob("*.*")] == ["mine.csv"]

    again = json.loads(nidsmap("demo", "--seed", "3", "--home", HOME, "--json"))
    assert again["synthetic"]
    assert again["reused"]
    assert Path(again["demo_data"]) == (folder / HOME / "demo-data").resolve()
    scores = again["scores"]
    assert scores["adapted"]["mcc"] > scores["source_only"]["mcc"] + 0.3

    # The script is not on the PATH, so each command has to say where it is.
    commands = [shlex.split(line) for line in printed.splitlines() if str(SCRIPT) in line]
    assert [words[0] for words in commands] == [str(SCRIPT)] * len(again["next"])
    results = {words[1]: nidsmap(*words[1:]) for words in commands}
    assert "(reused)" in results["adapt"]
    assert all("synthetic" in results[name].lower() for name in ("align", "predict", "adapt"))
    assert (folder / "synthetic-rows.parquet").is_file()
    assert (folder / "synthetic-scores.csv").is_file()
