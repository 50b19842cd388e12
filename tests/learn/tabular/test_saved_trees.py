import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from safetensors.numpy import load_file, save_file

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.splitting import make_split
from nidsmap.learn.tabular.baseline import fit_target_trees
from nidsmap.learn.tabular.model import load_trees
from tests.learn.evaluation.made_up import rows_of, traffic

ROWS = traffic(400)
SPLIT = make_split(ROWS, 0)


@pytest.fixture(scope="module")
def model():
    return fit_target_trees(ROWS, SPLIT, 0)


@pytest.fixture
def folder(model, tmp_path):
    model.save(tmp_path)
    return tmp_path


def scores_of(model, rows=ROWS):
    return model.score(rows, np.arange(len(rows)), rows.segment)


def test_reloaded_trees_give_the_same_scores(model, folder):
    loaded = load_trees(folder)
    assert loaded.description == model.description
    assert np.array_equal(scores_of(loaded), scores_of(model))


def test_format_1_keeps_its_meaning(tmp_path):
    inputs = [
        {"type": "number", "name": "size", "scale": 10, "low": 0, "high": 100},
        {"type": "category", "name": "protocol", "values": ["tcp", None]},
    ]
    described = {"name": "stump", "link": "identity", "threshold": 0.5, "validation_f1": None}
    (tmp_path / "trees.json").write_text(json.dumps({"format": 1, "inputs": inputs, **described}))
    arrays = {
        "roots": np.int32([0]),
        "feature": np.int32([0, 2, 0, 0, 0]),
        "cut": np.float32([np.arcsinh(5), 1, 0, 0, 0]),
        "children": np.int32([[1, 2], [3, 4], [2, 2], [3, 3], [4, 4]]),
        "value": np.float32([[0], [0], [1], [0.25], [0.75]]),
    }
    save_file(arrays, tmp_path / "trees.safetensors")
    rows = rows_of([None] * 3, {"size": [50.0, 49.0, None], "protocol": ["tcp", "gre", None]})
    assert scores_of(load_trees(tmp_path), rows).tolist() == [1, 0.25, 0.75]


def test_loading_trees_needs_neither_library_that_grew_them():
    code = "import sys, nidsmap.learn.tabular.model; print({'xgboost', 'sklearn'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_columns_are_read_by_name_and_refused_by_name(model):
    reordered = replace(ROWS, own=ROWS.own.select("duration", "protocol", "size", spare=1.0))
    assert np.array_equal(scores_of(model, reordered), scores_of(model))
    with pytest.raises(NidsmapError, match="lacks columns the trees use: size"):
        scores_of(model, replace(ROWS, own=ROWS.own.drop("size")))
    with pytest.raises(NidsmapError, match="expect numbers in size"):
        scores_of(model, replace(ROWS, own=ROWS.own.cast({"size": pl.String})))


def test_no_rows_give_no_scores(model):
    assert model.score(ROWS, np.arange(0), SPLIT.block).shape == (0,)


@pytest.mark.parametrize(
    ("name", "where", "value"),
    [
        ("roots", 0, 10**9),
        ("roots", 0, -1),
        ("feature", 0, 5),
        ("feature", 0, -1),
        ("children", (0, 1), 10**9),
        ("children", (0, 1), 0),
        ("children", -1, 0),
        ("cut", 0, np.nan),
        ("value", -1, np.inf),
    ],
)
def test_damaged_nodes_are_refused(folder, name, where, value):
    arrays = {key: array.copy() for key, array in load_file(folder / "trees.safetensors").items()}
    arrays[name][where] = value
    save_file(arrays, folder / "trees.safetensors")
    with pytest.raises(NidsmapError, match=r"trees\.safetensors is damaged"):
        load_trees(folder)


@pytest.mark.parametrize("name", ["trees.json", "trees.safetensors"])
def test_cut_or_missing_files_are_refused(folder, name):
    path = folder / name
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(NidsmapError, match=name):
        load_trees(folder)
    path.unlink()
    with pytest.raises(NidsmapError, match=name):
        load_trees(folder)


def test_a_later_format_asks_for_an_upgrade(folder):
    (folder / "trees.json").write_text('{"format": 2}')
    with pytest.raises(NidsmapError, match=r"(?s)format 2.*Upgrade"):
        load_trees(folder)
