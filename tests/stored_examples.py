"""Make one tiny example of each stored format, from synthetic rows.

golden/stored/format-1 was made by `python -m tests.stored_examples FOLDER`, and stands for files
that users hold. Never make it again: when a format changes, add a folder beside it.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import polars as pl

from nidsmap.data.files import SYNTHETIC_MARK
from nidsmap.learn.evaluation.budget import parse_budget
from nidsmap.learn.sequence.settings import adapt_settings, train_settings
from nidsmap.learn.tabular.settings import TransferSettings
from nidsmap.workflows.adapt import adapt
from nidsmap.workflows.predict import predict
from nidsmap.workflows.studies import few_labels
from nidsmap.workflows.study import Terms, run_study
from nidsmap.workflows.train import train
from nidsmap.workflows.transfer import transfer
from nidsmap.workflows.workspace import Workspace
from tests.workflows.two_networks import campus_rows, make_workspace, save

STORED = Path(__file__).resolve().parents[1] / "golden" / "stored"
KEPT = ("source", "adapted", "adapted-trees", "tuned", "few-label", "xgboost", "svm", "mlp")


def scores_of(example, model, out):
    """A stored model's scores for the example's rows, with no mapping but those it carries."""
    predict(Workspace(home=example), model, None, out, tgt_data=rows_for(example, model))
    return pl.read_csv(out).select("score", "verdict").to_dict(as_series=False)


def rows_for(example, model):
    return example / "rows" / ("office.csv" if model == "source" else "campus.csv")


def _fit_all(workspace):
    pair, small = ("Office", "Campus"), {"hidden": 4, "window": 3, "epochs": 8}
    train(workspace, "Office", settings=train_settings(**small), name="source")
    lora = adapt_settings(epochs=8, rank=2, side_rank=2)
    run = adapt(workspace, *pair, model="source", settings=lora, name="adapted")
    adapt(workspace, *pair, model="source", labels=parse_budget("5"), name="few-label")
    rnn = train_settings("paper", backbone="rnn", rate=0.02, **small)
    full = adapt_settings("paper", epochs=8, rate=0.02, method="full")
    adapt(workspace, *pair, source_settings=rnn, settings=full, name="tuned")
    for model, recipe in (("mlp", "paper"), ("svm", "default"), ("xgboost", "default")):
        settings = TransferSettings(models=(model,), recipe=recipe, class_cap=40)
        moved = transfer(workspace, *pair, settings=settings, name=model)
    terms = Terms(workspace, epochs=2)
    design = few_labels.design(terms, [few_labels.Pair(*pair, "held out")], budgets=(5,), draws=2)
    return run.path, moved.path, run_study("few-labels", design, terms)[1]


def make(example):
    example.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        workspace = make_workspace(Path(folder))
        # Classes that lie well apart keep the trees small.
        rows = campus_rows()
        size = pl.col("size") + 2000 * (pl.col("verdict") == "ok")
        save(rows.with_columns(size), workspace.data / "Campus/week.csv")
        for data in workspace.data.iterdir():
            (data / SYNTHETIC_MARK).touch()
        for path in _fit_all(workspace):
            copy = example / path.relative_to(workspace.home)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
        for model in KEPT:
            shutil.copytree(workspace.home / "models" / model, example / "models" / model)
        save(campus_rows(seed=9, count=40).with_columns(size), example / "rows/campus.csv")
        office = pl.read_csv(workspace.data / "Office/monday.csv").slice(5, 40)
        save(office, example / "rows/office.csv")
        (example / "rows" / SYNTHETIC_MARK).write_text("These rows are synthetic.\n")
        scores = {model: scores_of(example, model, Path(folder) / "out.csv") for model in KEPT}
    (example / "scores.json").write_text(json.dumps(scores) + "\n")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
