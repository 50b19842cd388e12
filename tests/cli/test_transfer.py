import polars as pl
import pytest
from rich.console import Console

from nidsmap.learn.tabular.settings import MODELS
from nidsmap.report.saved import run_report
from nidsmap.workflows.store import Store
from tests.workflows.three_classes import house_rows, make_workspace
from tests.workflows.two_networks import save

PAIR = ("transfer", "--src", "Clinic", "--tgt", "House")
QUICK = (*PAIR, "--models", "xgboost")


@pytest.fixture
def place(nidsmap, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    return make_workspace(tmp_path)


def words(finished):
    assert finished.status == 0, finished.err
    assert "…" not in finished.out
    return " ".join(finished.out.split())


def test_json_keeps_the_contract_and_each_model_can_be_used(nidsmap, place):
    result = nidsmap(*PAIR, "--device", "cpu", "--json").json()
    assert list(result["scores"]) == [*MODELS, "constant"]
    for card in result["scores"].values():
        assert card.keys() >= {
            "accuracy",
            "macro_f1",
            "mcc",
            "fpr",
            "fnr",
            "macro_fpr",
            "macro_fnr",
        }
    assert result["model"] == result["models"][result["recommendation"]["model"]]
    for name, folder in result["models"].items():
        again = nidsmap("evaluate", folder, "--json").json()
        assert again["classes"]["macro_f1"] == result["scores"][name]["macro_f1"]
    assert "Confusion matrix, true class by answer" in words(nidsmap("evaluate", result["name"]))
    assert "Classes: " in words(nidsmap("predict", result["name"], "--out", "out.csv"))
    assert (
        "a classifier made by" in nidsmap("adapt", "--model", result["name"], "--tgt", "House").err
    )


def test_few_shot_is_never_called_zero_shot(nidsmap, place):
    printed = words(nidsmap(*QUICK, "--labels", "5"))
    assert "Clinic to House: few-shot Not zero-shot: it used 20 target labels" in printed
    assert "few-shot labels alone zero-shot" in printed


def test_a_collapsed_model_is_called_out_with_no_labels(nidsmap, place):
    floods = save(house_rows({"flood": 50}).drop("verdict"), place.data / "floods.csv")
    printed = words(nidsmap(*QUICK, "--tgt-data", floods))
    assert "The target has no labels" in printed
    assert "xgboost has collapsed: it says DoS of every row, and never says Benign." in printed
    assert "No model is recommended" in printed


def test_a_model_that_errs_on_every_benign_row_is_called_out(nidsmap, place):
    swapped = house_rows().with_columns(pl.col("verdict").replace({"ok": "flood", "flood": "ok"}))
    printed = words(nidsmap(*QUICK, "--tgt-data", save(swapped, place.data / "swapped.csv")))
    assert "xgboost never says Benign of a benign test row." in printed
    assert "no better than chance" in printed


def test_an_unknown_model_is_refused(nidsmap, place):
    finished = nidsmap(*PAIR, "--models", "xgboost,forest")
    assert finished.status == 1
    assert "'forest'" in finished.err


def test_saved_runs_have_pages_for_the_results_screen(nidsmap, place):
    scored = nidsmap(*QUICK, "--json").json()
    nidsmap("evaluate", scored["name"])
    nidsmap(*QUICK, "--tgt-data", save(house_rows().drop("verdict"), place.data / "bare.csv"))
    reports = [run_report(*entry) for entry in Store(place.home).run_files().items()]
    assert [report.run.job for report in reports] == ["transfer", "evaluate", "transfer"]
    assert ["Classes" in report.pages for report in reports] == [True, True, False]
    assert float(reports[0].score) == round(scored["scores"]["xgboost"]["macro_f1"], 3)
    console = Console(width=78)
    with console.capture() as shown:
        console.print(*(page for report in reports for page in report.pages.values()))
    assert "Recommended, without test labels: xgboost" in shown.get()
