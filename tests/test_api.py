import pickle
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import nidsmap as api

pytestmark = pytest.mark.filterwarnings("ignore::nidsmap.DataWarning")


def first_file(demo_data, name):
    return min(p for p in (demo_data / name).iterdir() if p.name != "SYNTHETIC.txt")


@pytest.fixture
def unsw(demo_data):
    return pd.read_csv(first_file(demo_data, "UNSW-NB15"))


@pytest.mark.parametrize("tgt", ["AWID3", "CICIDS2017", "KDD99", "UNSW-NB15"])
def test_frames_give_what_the_command_writes(nidsmap, demo_data, tgt):
    path, headed = first_file(demo_data, tgt), tgt != "KDD99"
    nidsmap("align", "--src", "UNSW-NB15", "--tgt", tgt, "--tgt-data", path, "--out", "a.parquet")
    written, pair = pl.read_parquet("a.parquet"), api.compile_pair("UNSW-NB15", tgt)
    texts = pl.read_csv(path, has_header=headed, infer_schema=False)
    assert_frame_equal(pair.transform(texts), written)
    from_pandas = pair.transform(pd.read_csv(path, header=0 if headed else None))
    assert_frame_equal(pl.from_pandas(from_pandas), written, check_dtypes=False)


def test_a_pandas_index_survives_and_labels_are_optional(unsw):
    some = unsw.drop(columns=["attack_cat", "label"]).iloc[[5, 3]]
    pair = api.compile_pair("CICIDS2017", "UNSW-NB15")
    aligned = pair.transform(some)
    assert list(aligned.columns) == pair.columns
    assert aligned["Flow Duration"].to_dict() == pytest.approx((some["dur"] * 1e6).to_dict())
    assert pair.coverage(some.drop(columns="dur"))["absent"] == ["dur"]


def test_bad_cells_warn_and_wrong_frames_raise(unsw):
    pair = api.compile_pair("CICIDS2017", "UNSW-NB15")
    with pytest.warns(api.DataWarning, match="dur"):
        pair.transform(unsw.assign(dur=["oops", *unsw["dur"][1:]]))
    for wrong in (pd.DataFrame({"a": [1]}), unsw.to_numpy(), unsw[:0]):
        with pytest.raises(api.NidsmapError):
            pair.transform(wrong)


def test_the_transformer_works_in_a_pipeline_without_leaks(unsw):
    forest = RandomForestClassifier(10, random_state=0)
    pipeline = make_pipeline(api.Aligner("UNSW-NB15", "KDD99"), forest)
    assert cross_val_score(pipeline, unsw, unsw["label"], cv=2).mean() > 0.7
    aligner = pipeline.fit(unsw, unsw["label"])[0]
    assert not {"sttl", "id", "label"} & set(aligner.get_feature_names_out())
    copy = pickle.loads(pickle.dumps(aligner)).set_output(transform="pandas")
    np.testing.assert_array_equal(copy.transform(unsw), aligner.transform(unsw))
    assert copy.transform(unsw.assign(proto="new"))["proto"].eq(-1).all()
    with pytest.raises(api.NidsmapError, match="dur"):
        aligner.transform(unsw.drop(columns="dur"))


def test_the_manuals_examples_run(demo_data, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[1] / "docs" / "python.md").read_text()
    for path in map(Path, re.findall(r'"(data/.*?)"', manual)):
        (tmp_path / path.parent).mkdir(parents=True)
        shutil.copy(first_file(demo_data, path.parent.name), tmp_path / path)
    monkeypatch.chdir(tmp_path)
    made = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), made)
    assert len(made["attacks"]) == len(made["aligned"]) == 600
