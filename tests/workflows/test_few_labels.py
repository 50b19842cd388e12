"""Adapting with few labels, choosing which rows to label, and the study of both."""

import polars as pl
import pytest
from rich.console import Console

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.sequence.settings import adapt_settings
from nidsmap.report.runs import adapt_view
from nidsmap.workflows.adapt import adapt
from nidsmap.workflows.evaluate import evaluate
from nidsmap.workflows.pick import pick
from nidsmap.workflows.predict import predict
from nidsmap.workflows.studies.few_labels import design
from nidsmap.workflows.studies.few_labels_tables import Pair
from nidsmap.workflows.study import Terms, run_study
from tests.workflows.two_networks import campus_rows, save

TEN = Budget(per_class=10)


@pytest.fixture
def adapted(networks, campus_model):
    source = campus_model.model.folder.parent / campus_model.run.source.name
    return lambda **options: adapt(networks, None, "Campus", model=source, **options)


@pytest.fixture
def listed(networks, tmp_path):
    """A list picked from Campus rows that have no labels, and filled in with the truth."""
    rows = campus_rows()
    save(rows.drop("verdict"), networks.data / "Campus/week.csv")
    pick(networks, "Campus", tmp_path / "list.csv", 60)
    table = pl.read_csv(tmp_path / "list.csv")
    assert table.height == 60 and not table["label"].count()
    assert table["ms"].equals(rows["ms"][table["row"] - 1])
    assert table["share"].sum() == pytest.approx(1, abs=0.001)
    truth = rows["verdict"][table["row"] - 1].replace({"ok": "benign", "flood": "attack"})
    return table.with_columns(label=truth)


def test_few_labels_give_a_model_that_is_saved_reused_and_scored_alike(networks, adapted, tmp_path):
    outcome = adapted(labels=TEN)
    scores = outcome.run.comparison.scores
    assert outcome.model.card.kind == "few-label" and scores["adapted"].mcc > 0.5
    assert list(scores) == ["adapted", "source_only", "target_only", "constant"]
    seen = outcome.run.settings["unlabelled_rows"]
    assert seen + outcome.run.comparison.rows.test == 600
    console = Console(width=300, record=True)
    console.print(adapt_view(outcome))
    assert f"{seen} target rows read without labels" in console.export_text()

    again = adapted(labels=TEN)
    assert again.reused and again.run.comparison.scores == scores
    evaluated = evaluate(networks, outcome.model.name).run.comparison.scores
    assert evaluated["adapted"] == scores["adapted"]
    assert 100 < predict(networks, outcome.model.name, None, tmp_path / "out.csv").attacks < 300


def test_an_adapter_can_still_be_asked_for(adapted):
    for options in (
        {"settings": adapt_settings(epochs=1), "adapter_only": True},
        {"settings": adapt_settings("paper", epochs=1)},
    ):
        assert adapted(labels=TEN, **options).model.card.kind == "adapted"


def test_a_filled_list_labels_data_that_has_no_labels(listed, adapted, tmp_path):
    outcome = adapted(answers=save(listed, tmp_path / "list.csv"))
    rows = outcome.run.comparison.rows
    assert rows.train + rows.test == 60 and outcome.run.data.counts["unlabelled"] == 540
    assert outcome.run.comparison.scores["adapted"].accuracy > 0.7

    resaved = listed.reverse().with_columns(pl.col("label").str.to_uppercase() + " ")
    resaved.write_csv(tmp_path / "b.csv", separator=";", include_bom=True, line_terminator="\r\n")
    assert adapted(answers=tmp_path / "b.csv").reused
    assert not adapted(answers=save(listed.head(55), tmp_path / "c.csv")).reused


def test_answers_that_do_not_fit_the_data_are_refused(networks, listed, adapted, tmp_path):
    for cause, table in {
        "'maybe'": listed.with_columns(label=pl.lit("maybe")),
        "no labels yet": listed.with_columns(label=None),
        "no column `row`": listed.drop("row"),
        "not a row number": listed.with_columns(row=-pl.col("row")),
        "has only 600": listed.with_columns(row=pl.col("row") + 300),
        "both benign and attack": listed.with_columns(row=1),
    }.items():
        with pytest.raises(NidsmapError, match=cause):
            adapted(answers=save(table, tmp_path / "list.csv"))
    save(campus_rows(9).drop("verdict"), networks.data / "Campus/week.csv")
    with pytest.raises(NidsmapError, match="has changed"):
        adapted(answers=save(listed, tmp_path / "list.csv"))


def test_picking_reads_no_label_and_overwrites_no_list(networks, listed, tmp_path):
    save(campus_rows(), networks.data / "Campus/week.csv")
    pick(networks, "Campus", tmp_path / "again.csv", 60)
    again = pl.read_csv(tmp_path / "again.csv")
    assert again.drop("file_hash", "label").equals(listed.drop("file_hash", "label"))
    with pytest.raises(NidsmapError, match="may hold labels"):
        pick(networks, "Campus", tmp_path / "again.csv", 60)


def test_the_study_sets_the_default_against_trees_on_the_same_draws(networks):
    terms = Terms(networks, epochs=1)
    study = design(terms, [Pair("Office", "Campus", "held out")], budgets=[5], draws=2)
    result, _ = run_study("few-labels", study, terms)
    draws = result.cells["Office to Campus, 5 a class"]["draws"]
    default, trees = (sum(draw[name] for draw in draws) / 2 for name in ("default", "trees"))
    pair, mean = result.tables[0].rows
    assert draws[0] != draws[1] and mean == ["Mean, held out", *pair[1:]]
    assert pair[1] == pytest.approx(default) and pair[4].value == pytest.approx(default - trees)
    assert pair[4].low <= pair[4].value <= pair[4].high
