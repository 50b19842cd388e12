"""Data that is larger than the row budget: what is drawn, and what the user is told."""

import numpy as np
import polars as pl
import pytest

from nidsmap.data.columns import ATTACK, LABEL
from nidsmap.data.sources import Source
from nidsmap.workflows.drawing import Draw
from nidsmap.workflows.inputs import open_target
from nidsmap.workflows.partly_labelled import target_files
from tests.workflows.test_loading import load
from tests.workflows.two_networks import CAMPUS, campus_rows, save


def drawn(words, batch, budget=1000, **options):
    rows = pl.DataFrame({"n": range(len(words)), ATTACK: words})
    rows = rows.with_columns((pl.col(ATTACK) != "ok").cast(pl.Int8).alias(LABEL))
    draw = Draw(budget, 0, **options)
    for part in rows.iter_slices(batch):
        draw.add(part, 0, part["n"].to_numpy())
    return pl.concat(draw.frames())


def test_a_rare_label_keeps_its_whole_block_however_rows_are_batched():
    words = ["ok"] * 20_000
    words[7_019], words[19_999] = "worm", "shell"
    rows = drawn(words, 20_000)
    assert {"worm", "shell"} <= set(rows[ATTACK]) and rows.height == 1000
    assert set(np.bincount(rows["n"] // 20)) == {0, 20} and rows["n"].is_sorted()
    assert drawn(words, 7_010).equals(rows) and drawn(words, 333).equals(rows)
    assert set(drawn(words, 20_000, even=True)[ATTACK]) == {"ok"}


def test_common_labels_are_drawn_evenly():
    words = ["ok"] * 10_000 + ["flood"] * 10_000
    assert drawn(words, 999).equals(drawn(words, 999, even=True))


def test_countless_labels_do_not_break_the_budget():
    assert drawn([f"attack {n // 30}" for n in range(20_000)], 999).height == 1000


@pytest.fixture
def many_files(networks):
    """Twelve benign files, then six with floods, then three rows of a rare attack."""
    (networks.mappings / "campus.yaml").write_text(CAMPUS.replace("[flood]", "[flood, slow]"))
    folder = networks.data / "Campus"
    (folder / "week.csv").unlink()
    for day in range(18):
        rows = campus_rows(day)
        save(rows.with_columns(verdict=pl.lit("ok")) if day < 12 else rows, folder / f"{day}.csv")
    save(campus_rows(count=3).with_columns(verdict=pl.lit("slow")), folder / "18.csv")
    return networks


def test_late_and_rare_attack_files_are_drawn(many_files):
    loaded, _ = load(many_files, budget=1000)
    assert set(loaded.rows.attack) == {"ok", "flood", "slow"}
    assert len(loaded.rows) <= loaded.data.row_budget == 1000
    assert len(set(loaded.file)) > 15 and not loaded.data.warnings


def test_an_even_draw_names_the_labels_that_it_lost(many_files):
    loaded, _ = load(many_files, budget=1000, even=True)
    assert loaded.data.warnings == ("No row labelled `slow` was drawn within the row budget.",)


def test_evaluate_says_that_it_stopped_at_the_budget(many_files, nidsmap):
    where = "--data", many_files.data, "--mappings", many_files.mappings
    assert nidsmap("train", "--src", "Office", "--epochs", 1, "--name", "m", *where).status == 0
    said = nidsmap("evaluate", "m", "--tgt", "Campus", "--rows", 1000, *where)
    text = " ".join(said.out.split())
    assert "past the budget of 1,000" in text and "across all 10,803 rows" in text
    assert "No row labelled `slow`" in said.err


def test_a_target_is_hashed_once(networks, monkeypatch):
    files = open_target(networks, networks.catalog.pairing("Office", "Campus"), None)
    opened, real = [], Source.open
    monkeypatch.setattr(Source, "open", lambda *args, **how: opened.append(1) or real(*args, **how))
    target_files(files, leaks=False, wanted=())
    assert len(opened) == len(files)
