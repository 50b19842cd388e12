"""Files that an earlier release stored still open, and give what they gave then."""

import json

import pytest
from msgspec import to_builtins

from nidsmap.workflows.saved_results import read_result
from nidsmap.workflows.store import Saved
from tests.stored_examples import STORED, rows_for, scores_of

MODELS = sorted(STORED.glob("*/models/*"))
RESULTS = sorted([*STORED.glob("*/runs/*.json"), *STORED.glob("*/studies/*/result.json")])


def short(path):
    return path.relative_to(STORED).as_posix()


def test_every_kind_has_an_example():
    kinds = {Saved.at(folder).card.kind for folder in MODELS}
    assert kinds == {"source", "adapted", "few-label", "trees", "classifier"}
    assert {type(read_result(path)).__name__ for path in RESULTS} == {
        "Run",
        "TransferRun",
        "StudyResult",
    }


@pytest.mark.parametrize("folder", MODELS, ids=short)
def test_a_model_gives_its_recorded_scores(nidsmap, tmp_path, folder):
    example, name = folder.parents[1], folder.name
    recorded = json.loads((example / "scores.json").read_text())[name]
    scores = scores_of(example, name, tmp_path / "out.csv")
    assert scores["score"] == pytest.approx(recorded["score"], abs=1e-4)
    assert scores["verdict"] == recorded["verdict"]
    assert len(set(recorded["score"])) > 1
    # These read the folder's other files.
    done = nidsmap("evaluate", folder, "--tgt-data", rows_for(example, name))
    assert done.status == 0, done.err
    if Saved.at(folder).card.benign_validation:
        arguments = "--tgt-data", rows_for(example, name), "--max-fpr", 0.2, "--out", "rate.csv"
        assert nidsmap("predict", folder, *arguments).status == 0


@pytest.mark.parametrize("path", RESULTS, ids=short)
def test_a_result_keeps_its_figures_and_makes_a_page(nidsmap, path):
    assert figures(json.loads(path.read_text())) <= figures(to_builtins(read_result(path)))
    assert nidsmap("report", path, "--out", "page.html").status == 0


def figures(tree):
    if isinstance(tree, dict | list | tuple):
        return set().union(*map(figures, tree.values() if isinstance(tree, dict) else tree))
    return {tree} if isinstance(tree, float) else set()
