import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest

# Test workers share the cores; spinning thread pools would slow them all.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Snapshots are in colour, whatever the terminal prefers.
os.environ.pop("NO_COLOR", None)

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real rows beside the checkout. They cannot ship with the project."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the real rows in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def demo_data(tmp_path_factory):
    """A small synthetic folder for each of the demo's datasets."""
    from nidsmap.data.demo import write_demo

    folder = tmp_path_factory.mktemp("demo-data")
    write_demo(folder, rows=600)
    return folder


@pytest.fixture
def nidsmap(capsys, monkeypatch, tmp_path):
    """Run a command in an empty folder, and return its status and output."""
    from nidsmap_cli.app import main

    monkeypatch.chdir(tmp_path)
    for name in ("NIDSMAP_DATA", "NIDSMAP_HOME", "NIDSMAP_MAPPINGS", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Finished(stop.value.code, *capsys.readouterr())

    return run


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)
