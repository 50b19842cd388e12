from dataclasses import replace
from importlib import import_module

import msgspec
import pytest
from rich.console import Console

from nidsmap.errors import NidsmapError
from nidsmap.learn.sequence import settings as recipes
from nidsmap.learn.sequence.network import Backbone
from nidsmap.report.html.page import page_html
from nidsmap.report.study import study_view
from nidsmap.workflows.adapt import adapt
from nidsmap.workflows.studies import lora_bench
from nidsmap.workflows.studies.lora_budget import Schedule
from nidsmap.workflows.studies.lora_paper import Experiment, read_experiment
from nidsmap.workflows.study import Terms, run_study
from tests.report.pages import read_page
from tests.workflows.two_networks import campus_rows, save

PAIR, FIGURES = ["Office", "Campus"], [0.1, 0.2, 0.3, 0.4]
PACE = {"epoch_steps": 4, "batch": 32, "rate": 0.02}
TINY = msgspec.convert(
    {
        "ranks": [2, 8],
        "alphas": [4, 16],
        "shares": [0.1, 1.0],
        "draws": 2,
        "abridged": {"epochs": 2, "frozen_epochs_each": 2, "backbone": PACE, "frozen": PACE},
        "before": {"lstm": [["Office", "Office", *FIGURES], PAIR + FIGURES]},
        "after": {"lstm": [[*PAIR, 0.5, 0.6, 0.7, 0.8]]},
        "labels": [
            {"source": "Office", "target": "Campus"}
            | {"recall": [[0.1, 0.2], [0.3, 0.4]], "f1": [[0.5, 0.6], [0.7, 0.8]]}
        ],
        "methods": [[*PAIR, method, 1, 2, 3, 4, 5, 6] for method in ("lora", "full", "head")],
    },
    Experiment,
)


@pytest.fixture
def terms(networks, monkeypatch):
    monkeypatch.setitem(recipes._TRAIN, "paper", recipes._TRAIN["paper"] | {"hidden": 16})
    return Terms(networks, device="cpu")


def run(name, terms, experiment=TINY):
    design = import_module(f"nidsmap.workflows.studies.lora_{name}").design(terms, experiment)
    result, path = run_study(name, design, terms)
    console = Console(width=120)
    with console.capture() as shown:
        console.print(study_view(result, path))
    assert "Budget: source models" in shown.get()
    page = read_page(page_html(result, []))
    assert page.all(kind="key") or page.all("figure", "lines")  # a heat map or a curve
    return result


def records(table):
    return [dict(zip((c.title for c in table.columns), row, strict=True)) for row in table.rows]


def test_the_study_scores_as_adapt_does(terms):
    means, _, after = map(records, run("domains", terms).tables)
    schedule = Schedule(terms, TINY.abridged)
    settings = {"settings": schedule.adapter(), "source_settings": schedule.source("lstm")}
    outcome = adapt(terms.workspace, *PAIR, **settings)
    assert outcome.source_reused
    scores = outcome.run.comparison.scores
    assert scores["adapted"].f1 != scores["source_only"].f1
    assert [row["Attack F1"] for row in means[:2]] == [
        scores[name].f1 for name in ("source_only", "adapted")
    ]
    assert [row["Paper F1"] for row in means] == [0.4, 0.8, 0.8, None]
    assert [row["Wtd F1"] for row in after] == [
        scores[name].weighted.f1 for name in ("adapted", "constant")
    ]


def test_a_study_resumes_to_the_same_figures_and_reads_each_window_once(terms, monkeypatch):
    whole = run(
        "grid", replace(terms, workspace=replace(terms.workspace, home=terms.workspace.home / "b"))
    )
    fitted, read = [], []

    def interrupted(*given, **named):
        if len(fitted) == 1:
            fitted.append(None)
            raise KeyboardInterrupt
        fitted.append(given[3].rank)
        return adapting(*given, **named)

    adapting, forward = lora_bench.adapt, Backbone.forward
    monkeypatch.setattr(lora_bench, "adapt", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run("grid", terms)
    monkeypatch.setattr(Backbone, "forward", lambda it, w: read.append(len(w)) or forward(it, w))
    resumed = run("grid", terms)
    assert (fitted, len(resumed.reused), read) == ([2, None, 2, 8, 8], 1, [600])
    assert resumed.cells == whole.cells
    assert [row["Paper F1 a=16"] for row in records(resumed.tables[0])] == [None, 0.8]
    assert not run("grid", replace(terms, epochs=1)).reused
    save(campus_rows(seed=5), terms.workspace.data / "Campus/week.csv")
    assert not run("grid", terms).reused


def test_each_share_spends_its_labels_on_the_same_test_rows(terms):
    result = run("labels", terms)
    few, every = records(result.tables[0])
    assert few["Labels"] == pytest.approx(every["Labels"] / 10, abs=1)
    assert (few["Paper mean"], every["Paper SD"], few["Const."]) == (0.5, 0.8, every["Const."])
    draws = [cell["comparison"]["scores"]["model"]["f1"] for cell in result.cells.values()]
    assert draws[0] != draws[1] and few["Attack"] == pytest.approx(sum(draws[:2]) / 2)
    with pytest.raises(NidsmapError, match=r"0\.1% of the Campus labels"):
        run("labels", terms, msgspec.structs.replace(TINY, shares=[0.001]))


def test_full_fine_tuning_trains_the_most_and_measuring_is_silent(terms, capfd):
    lora, full, head = records(run("methods", terms).tables[1])
    assert lora["Trained %"] < head["Trained %"] < 10 < 90 < full["Trained %"] < 100
    assert lora["MB"] > 0 and all(row["Paper MB"] == 5 for row in (lora, full, head))
    assert not capfd.readouterr().err


def test_unabridged_is_the_papers_recipe(networks):
    schedule = Schedule(Terms(networks, unabridged=True), read_experiment().abridged)
    assert schedule.source("lstm") == recipes.train_settings("paper")
    assert schedule.adapter() == recipes.adapt_settings("paper")


def test_the_published_figures_agree_with_each_other():
    paper = read_experiment()
    for backbone, after in paper.after.items():
        crossing = {pair.name for pair in paper.before[backbone] if pair.source != pair.target}
        assert {pair.name for pair in after} == crossing and len(crossing) == 12
    table_5 = {pair.name: (pair.recall, pair.f1) for pair in paper.after["lstm"]}
    lora = [row for row in paper.methods if row.method == "lora"]
    assert [(row.recall, row.f1) for row in lora] == [table_5[row.name] for row in lora]
    assert all(abs(pair.f1[-1][0] - table_5[pair.name][1]) < 0.005 for pair in paper.labels)


def test_a_study_without_epochs_refuses_them(nidsmap):
    assert "--epochs and --unabridged are for" in nidsmap("study", "zero-shot", "--epochs", 3).err
