"""A saved model is scored only on rows that it did not learn from."""

import gzip

import polars as pl
import pytest

from nidsmap.errors import NidsmapError
from nidsmap.workflows.adapt import adapt
from nidsmap.workflows.evaluate import evaluate
from nidsmap.workflows.predict import predict
from tests.workflows.two_networks import QUICK, campus_rows, save


def test_on_its_own_data_it_gives_the_runs_score_again(networks, campus_model):
    run = evaluate(networks, campus_model.model.folder, "campus").run
    assert run.fitted_files == ("week.csv",)
    assert run.comparison == campus_model.run.comparison


def test_the_same_holds_for_rows_drawn_under_a_budget(networks):
    outcome = adapt(networks, "Office", "Campus", row_budget=400, **QUICK)
    assert outcome.run.data.row_budget == 400
    assert evaluate(networks, outcome.model.name).run.comparison == outcome.run.comparison


def test_a_repacked_copy_is_known_by_its_rows(networks, campus_model, tmp_path):
    copy = tmp_path / "copy.csv.gz"
    copy.write_bytes(gzip.compress((networks.data / "Campus/week.csv").read_bytes()))
    run = evaluate(networks, campus_model.model.folder, tgt_data=copy).run
    assert run.comparison.scores == campus_model.run.comparison.scores


def test_a_new_file_beside_the_old_is_scored_whole(networks, campus_model):
    save(campus_rows(7), networks.data / "Campus/next.csv")
    run = evaluate(networks, campus_model.model.folder).run
    assert run.comparison.rows.test == 600 + campus_model.run.comparison.rows.test


def test_training_rows_inside_other_data_are_counted_and_set_aside(networks, campus_model):
    longer = pl.concat([campus_rows(), campus_rows(7).with_columns(pl.col("ended") + 1000)])
    save(longer, networks.data / "Campus/week.csv")
    comparison = evaluate(networks, campus_model.model.folder).run.comparison
    learnt = 600 - campus_model.run.comparison.rows.test
    assert (comparison.rows.test, comparison.rows.repeated) == (1200, learnt)
    assert comparison.unseen["adapted"].confusion.rows == 1200 - learnt


def test_on_new_data_it_agrees_with_predict(networks, campus_model, tmp_path):
    save(campus_rows(7), networks.data / "Campus/week.csv")
    confusion = (
        evaluate(networks, campus_model.model.folder).run.comparison.scores["adapted"].confusion
    )
    predict(networks, campus_model.model.folder, None, tmp_path / "out.csv", keep=["verdict"])
    called = pl.read_csv(tmp_path / "out.csv").filter(verdict="attack")["tgt.verdict"]
    assert (confusion.tp, confusion.fp) == ((called == "flood").sum(), (called == "ok").sum())


def test_only_a_source_model_reads_another_dataset(networks, campus_model):
    source = campus_model.model.folder.parent / campus_model.run.source.name
    run = evaluate(networks, source, "Campus").run
    assert list(run.comparison.scores) == ["source", "constant"]
    assert run.comparison.rows.test == 600 and not run.repeats_checked
    assert run.notes == ("1 of the 4 fields that the model reads are zero-filled.",)
    for model in (campus_model.model, campus_model.trees):
        with pytest.raises(NidsmapError, match="fitted on Campus, and cannot read Office"):
            evaluate(networks, model.folder, "Office")


def test_the_trees_are_a_model_of_their_own(networks, campus_model):
    scores = evaluate(networks, campus_model.trees.folder).run.comparison.scores
    assert scores["target_only"] == campus_model.run.comparison.scores["target_only"]
