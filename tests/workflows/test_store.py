"""Finding, listing and saving models."""

import shutil
import subprocess
import sys

import pytest

from nidsmap.errors import NidsmapError
from nidsmap.workflows.evaluate import evaluate
from nidsmap.workflows.store import Store


@pytest.fixture
def copy(networks, campus_model):
    return shutil.copytree(campus_model.model.folder, networks.home / "models/moved")


def test_a_model_is_found_by_name_or_path(networks, copy):
    store = Store(networks.home)
    assert store.resolve("moved").card == store.resolve(str(copy)).card
    with pytest.raises(NidsmapError, match="Did you mean `moved`"):
        store.resolve("movd")


def test_a_copied_folder_is_a_whole_model(networks, campus_model, copy):
    scores = evaluate(networks, "moved").run.comparison.scores
    assert list(scores) == ["adapted", "source_only", "constant"]
    assert scores["adapted"] == campus_model.run.comparison.scores["adapted"]


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "", "x" * 300])
def test_a_name_cannot_leave_the_store(tmp_path, name):
    with pytest.raises(NidsmapError, match="cannot name a model"):
        Store(tmp_path).claim(name, "key")


def test_a_failed_save_leaves_nothing(tmp_path, campus_model):
    def write(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Store(tmp_path).save("new", campus_model.model.card, write)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "file", ["model.json", "plans.json.gz", "rows.safetensors.gz", "histograms.json.gz"]
)
def test_a_damaged_file_is_named(networks, copy, file):
    (copy / file).write_bytes((copy / file).read_bytes()[:200])
    with pytest.raises(NidsmapError, match=f"{file} is damaged"):
        evaluate(networks, "moved")


def test_a_newer_format_asks_for_an_upgrade(networks, copy):
    (copy / "model.json").write_text('{"format": 2}')
    with pytest.raises(NidsmapError, match=r"(?s)has format 2.*Upgrade"):
        Store(networks.home).resolve("moved")


def test_listing_loads_no_numerical_library(campus_model):
    script = (
        "import sys, pathlib; from nidsmap.workflows.store import Store;"
        "store = Store(pathlib.Path(sys.argv[1]));"
        "print(len(store.models()), len(store.runs()), {'torch', 'polars'} & set(sys.modules))"
    )
    home = campus_model.path.parents[1]
    assert subprocess.check_output([sys.executable, "-c", script, home], text=True) == "3 2 set()\n"
