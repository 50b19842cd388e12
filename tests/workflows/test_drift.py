"""Drift is named for every kind of model, and the same traffic in another mix is no drift."""

import polars as pl
import pytest

from nidsmap.data import batches
from nidsmap.workflows.evaluate import evaluate
from nidsmap.workflows.predict import predict
from tests.workflows.two_networks import campus_rows, save

FRESH = campus_rows(9, 900)


@pytest.fixture
def drift(networks, campus_model, tmp_path):
    def of(rows, model=campus_model.model.folder):
        save(rows, networks.data / "Campus/week.csv")
        return predict(networks, model, "Campus", tmp_path / "out.csv")

    return of


@pytest.mark.parametrize(
    "rows",
    [FRESH, FRESH.head(5), FRESH.filter(verdict="ok"), FRESH.filter(verdict="flood")],
    ids=["fresh", "five rows", "no attacks", "only attacks"],
)
def test_the_same_traffic_has_not_drifted(drift, rows):
    found = drift(rows)
    assert not found.drift and not found.warnings


@pytest.mark.parametrize(
    "size",
    [pl.col("size") * 1000, pl.col("size") / 1000, pl.col("size") * 0, pl.lit(None)],
    ids=["larger", "smaller", "zeroed", "emptied"],
)
def test_only_the_changed_field_is_named(drift, size, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 8000)
    found = drift(FRESH.with_columns(size=size))
    assert list(found.drift) == ["size"] and "`size`" in found.warnings[-1]


def test_each_kind_of_model_reports_it_in_predict_and_evaluate(drift, networks, campus_model):
    source = campus_model.model.folder.parent / campus_model.run.source.name
    for model in (source, campus_model.model.folder, campus_model.trees.folder):
        assert "sent" in drift(FRESH.with_columns(pl.col("sent") + 100), model).drift
        outcome = evaluate(networks, model, "Campus")
        assert "sent" in outcome.run.drift and "`sent`" in outcome.warnings[-1]
