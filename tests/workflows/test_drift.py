"""Drift is named for every kind of model, and the same traffic in another mix is no drift."""

import polars as pl
import pytest

from nidsmap.data import batches
from nidsmap.errors import NidsmapError
from nidsmap.learn.tabular.settings import TransferSettings
from nidsmap.workflows.evaluate import evaluate
from nidsmap.workflows.predict import predict
from nidsmap.workflows.transfer import transfer
from tests.workflows.two_networks import campus_rows, office_rows, save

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
    [
        pl.col("size") * 1000,
        pl.col("size") / 1000,
        pl.col("size") * 0,
        pl.when(pl.col("odd") < 2).then("size"),
    ],
    ids=["larger", "smaller", "zeroed", "mostly missing"],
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


def test_a_column_without_a_value_is_refused_by_name(drift, networks, campus_model, tmp_path):
    with pytest.raises(NidsmapError, match="no value in columns that `campus` uses: `size`"):
        drift(FRESH.with_columns(size=None))
    assert not (tmp_path / "out.csv").exists()
    with pytest.raises(NidsmapError, match="`size`"):
        evaluate(networks, campus_model.model.folder)
    assert drift(FRESH.head(2).with_columns(size=None)).rows == 2


def test_a_classifier_names_drift_and_a_column_that_its_source_lacks(drift, networks, tmp_path):
    settings = TransferSettings(models=("xgboost",))
    model = transfer(networks, "Office", "Campus", settings=settings).model.folder
    assert "sent" not in drift(FRESH, model).drift
    assert "sent" in drift(FRESH.with_columns(pl.col("sent") + 100), model).drift
    with pytest.raises(NidsmapError, match="keeps no validation rows"):
        evaluate(networks, model, "Campus", max_fpr=0.1)
    save(office_rows().drop("sent"), networks.data / "Office/monday.csv")
    with pytest.raises(NidsmapError, match=r"lacks columns .*: `sent`"):
        predict(networks, model, "Office", tmp_path / "out.csv")
