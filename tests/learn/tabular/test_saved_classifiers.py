import json
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from nidsmap.errors import NidsmapError
from nidsmap.learn.tabular.classifiers import load_classifier
from nidsmap.learn.tabular.settings import MODELS
from tests.learn.tabular.three_kinds import everything, fit, traffic

ROWS = traffic(60)


@cache
def models(recipe="default"):
    return fit(ROWS, recipe=recipe)


@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("name", MODELS)
def test_a_reloaded_classifier_gives_the_same_scores(name, recipe, tmp_path):
    model, rows = models(recipe)[name], traffic(80, seed=1)
    model.save(tmp_path)
    loaded = load_classifier(tmp_path)
    assert loaded.description == model.description
    index = everything(rows)
    assert np.array_equal(loaded.probabilities(rows, index), model.probabilities(rows, index))


def test_the_same_seed_writes_the_same_bytes(tmp_path):
    def saved(model):
        model.save(tmp_path)
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    for name, again in fit(ROWS).items():
        assert saved(again) == saved(models()[name])


def test_loading_needs_no_training_library(tmp_path):
    models()["xgboost"].save(tmp_path)
    script = (
        "import sys, pathlib; from nidsmap.learn.tabular.classifiers import load_classifier;"
        "print(load_classifier(pathlib.Path(sys.argv[1])).name,"
        "{'sklearn', 'xgboost', 'torch'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert output == "xgboost set()\n"


@pytest.mark.parametrize(
    ("name", "array", "change"),
    [
        ("random_forest", "children", np.zeros_like),
        ("xgboost", "feature", lambda array: array + 1000),
        ("gradient_boosting", "value", lambda array: array[:, :2].copy()),
        ("svm", "centres", lambda array: array[:, 1:].copy()),
        ("svm", "gamma", lambda array: array * np.nan),
        ("svm", "weights", lambda array: array[:0]),
        ("mlp", "hidden", lambda array: array * 1e300),
        ("mlp", "bias", lambda array: array.astype(np.int64)),
    ],
)
def test_crafted_arrays_are_refused(name, array, change, tmp_path):
    models()[name].save(tmp_path)
    path = tmp_path / "classifier.safetensors"
    arrays = load_file(path)
    save_file(arrays | {array: change(arrays[array])}, path)
    with pytest.raises(NidsmapError, match=r"classifier\.safetensors is damaged"):
        load_classifier(tmp_path)


@pytest.mark.parametrize(
    "change",
    [
        lambda said: said.update(form="trees"),
        lambda said: said.update(classes=["Benign", "DoS"]),
        lambda said: said.update(classes=["DoS", "Benign", "Recon"]),
        lambda said: said.update(classes=["Benign", "DoS", "DoS"]),
        lambda said: said.update(threshold=7),
        lambda said: said["enrichment"]["mean"].pop(),
        lambda said: said["enrichment"]["components"][0].pop(),
        lambda said: said["enrichment"]["components"].pop(),
        lambda said: said["enrichment"]["spread"].__setitem__(0, 0),
        lambda said: said["enrichment"]["inputs"][0].update(low=1e308, high=1e308, scale=1e-100),
        lambda said: said["enrichment"]["imbalance"].update(sent="protocol"),
    ],
)
def test_a_crafted_description_is_refused(change, tmp_path):
    models()["mlp"].save(tmp_path)
    path = tmp_path / "classifier.json"
    said = json.loads(path.read_text())
    change(said)
    path.write_text(json.dumps(said))
    with pytest.raises(NidsmapError, match="is damaged"):
        load_classifier(tmp_path)


@pytest.mark.parametrize("name", ["classifier.json", "classifier.safetensors"])
def test_a_cut_or_missing_file_is_named(name, tmp_path):
    models()["svm"].save(tmp_path)
    path = tmp_path / name
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(NidsmapError, match=f"{name} is damaged"):
        load_classifier(tmp_path)
    path.unlink()
    with pytest.raises(NidsmapError, match=f"Cannot read .*{name}"):
        load_classifier(tmp_path)
