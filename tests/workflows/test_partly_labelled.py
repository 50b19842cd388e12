"""A target of which only a few rows are labelled."""

import numpy as np
import polars as pl
import pytest
from rich.console import Console

from nidsmap.data.columns import LABEL
from nidsmap.report.runs import adapt_view
from nidsmap.workflows.adapt import adapt
from nidsmap.workflows.contents import load_ledger
from nidsmap.workflows.drawing import Draw
from nidsmap.workflows.evaluate import evaluate
from tests.workflows.two_networks import QUICK, campus_rows, save

PLACES = {"scattered": np.arange(7, 6000, 151), "bunched": np.arange(3005, 3045)}


def labelled_at(places, count=6000):
    kept = pl.int_range(count).is_in(places.tolist())
    return campus_rows(5, count).with_columns(pl.when(kept).then("verdict").alias("verdict"))


@pytest.fixture
def adapted(networks, campus_model):
    source = campus_model.model.folder.parent / campus_model.run.source.name

    def run(**options):
        return adapt(networks, None, "Campus", model=source, settings=QUICK["settings"], **options)

    return run


@pytest.mark.parametrize("places", PLACES.values(), ids=PLACES)
def test_every_label_outlives_the_row_budget_and_is_learnt_or_tested(networks, adapted, places):
    save(labelled_at(places), networks.data / "Campus/week.csv")
    outcome = adapted(row_budget=3000)
    rows = outcome.run.comparison.rows
    assert rows.train + rows.test == 40 and 28 <= rows.train <= 35
    loaded = load_ledger(outcome.model).position
    assert len(loaded) < 3100 and np.isin(places[:, None] - np.arange(4), loaded).all()
    assert evaluate(networks, outcome.model.name).run.comparison.rows.test == rows.test

    console = Console(width=200, record=True)
    console.print(adapt_view(outcome))
    shown = console.export_text()
    assert "40 of them labelled" in shown and outcome.as_dict()["caution"] in shown
    interval = outcome.run.comparison.scores["target_only"].f1_interval
    assert interval.high - interval.low > 0.3


def test_unlabelled_files_join_in_but_cannot_take_an_input_away(networks, adapted):
    folder = networks.data / "Campus"
    save(campus_rows(count=150), folder / "week.csv")
    alone = adapted().run
    save(campus_rows(6).drop("verdict"), folder / "big.csv")
    save(campus_rows(7).drop("verdict", "size"), folder / "narrow.csv")
    save(campus_rows(8).drop("verdict").sample(600, shuffle=True, seed=0), folder / "mixed.csv")
    run = adapted().run
    assert [file.name for file in run.data.files] == ["week.csv", "big.csv"]
    assert run.features == alone.features
    assert "Left out narrow.csv: it has no labels, and no `size`." in run.data.warnings


@pytest.mark.parametrize("batch", [7, 1000])
@pytest.mark.parametrize("every", [100, 2])
def test_a_drawn_label_has_its_history_however_rows_are_batched(batch, every):
    rows = pl.DataFrame({"n": range(1000)})
    rows = rows.with_columns(pl.when(pl.col("n") % every == every - 1).then(0).alias(LABEL))
    draw = Draw(200, 0, history=5)
    for part in rows.iter_slices(batch):
        draw.add(part, 0, part["n"].to_numpy())
    drawn = pl.concat(draw.frames())
    labelled = drawn.drop_nulls()["n"].to_numpy()
    assert len(labelled) == min(200, 1000 // every) and drawn["n"].is_sorted()
    assert np.isin(labelled[:, None] - np.arange(min(every, 6)), drawn["n"]).all()
