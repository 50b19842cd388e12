"""Names and cells full of markup go through every command, and come out as text."""

import csv
import json
import re
from pathlib import Path

import polars as pl
import pytest

from tests.stored_examples import KEPT, rows_for
from tests.workflows.two_networks import CAMPUS, OFFICE, campus_rows, office_rows, save

MARKUP = "[blink]:cat:<i>x<i>[/nothing]"
ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b2J\u202e"
COLUMN, CELL, FILE = f"={MARKUP}{ESCAPES}", f"@cell{MARKUP}{ESCAPES}", f"=[blink]<i>{ESCAPES}.csv"
SRC, TGT = "Office", "Campus"
PAIR = ("--src", SRC, "--tgt", TGT, "--src-data", "source", "--tgt-data", "target")
TARGET, PAGE = ("--tgt-data", "target"), ("--html", "out.html")
ONE_WAY = ("--src", SRC, "--tgt", TGT, *TARGET)


@pytest.fixture
def shown(nidsmap, tmp_path):
    """Run a command, and check all that it printed or wrote."""
    (tmp_path / "mappings").mkdir()
    for name, text in (("office", OFFICE), ("campus", CAMPUS)):
        for old, new in [
            ("sent", COLUMN),
            ("flood", CELL),
            ("attackers sit one hop away", CELL),
            ("free text", CELL),
        ]:
            text = text.replace(old, json.dumps(new))
        (tmp_path / f"mappings/{name}{ESCAPES}.yaml").write_text(text)
    for folder, rows in (("source", office_rows()), ("target", campus_rows())):
        rows = rows.with_columns(pl.col("verdict").replace("flood", CELL))
        if folder == "target":
            rows = rows.with_columns(
                banner=pl.lit(CELL),
                server=CELL + pl.col("server"),
                odd=pl.when(pl.int_range(pl.len()) == 7).then(pl.lit(CELL)).otherwise("odd"),
            )
        save(rows.rename({"sent": COLUMN}), tmp_path / folder / FILE)

    def run(*arguments, status=0):
        done = nidsmap(*arguments)
        assert done.status == status, done.err
        texts = [done.out, done.err]
        for path in Path().glob("out.*"):
            text = path.read_text()
            if path.suffix == ".csv":
                cells = [cell for row in csv.reader(text.splitlines()) for cell in row]
                assert not [cell for cell in cells if cell.startswith(("=", "@"))]
                assert any(cell.startswith(("'=", "'@")) for cell in cells)
            elif path.suffix != ".json":
                assert "<i>x" not in text and "]<i>" not in text
                texts.append(text)
            path.unlink()
        assert not re.search("[\x1b\x07\x9b\u202e\N{CAT}]", "".join(texts)), arguments
        return "".join(texts)

    return run


def test_mapping_commands(shown):
    shown("datasets")
    shown("check")
    shown("align", *ONE_WAY, "--keep", "banner", "--keep", COLUMN, "--out", "out.csv")
    assert MARKUP in shown("coverage", *ONE_WAY, "--out", "out.md")
    assert MARKUP in shown("coverage", *ONE_WAY, "--field", COLUMN, "--row", 8)
    shown("coverage", *ONE_WAY, "--json")
    shown("init", "target", "--name", "Mine")
    shown("align", *ONE_WAY, "--keep", CELL, "--out", "out.csv", status=1)
    shown("pick", "--tgt", TGT, *TARGET, "--out", "out.csv")


def test_model_commands(shown):
    shown("assess", *PAIR)
    shown("train", "--src", SRC, "--src-data", "source", "--epochs", 1, "--name", "first", *PAGE)
    shown("adapt", *ONE_WAY, "--model", "first", "--epochs", 1, "--name", "second", *PAGE)
    shown("transfer", *PAIR, "--models", "xgboost", "--name", "third", *PAGE)
    shown("report", "--out", "out.html")
    for model in ("second", "third"):
        shown("models", model)
        shown("evaluate", model, *TARGET, *PAGE)
        shown("predict", model, *TARGET, "--keep", "banner", "--out", "out.csv")


def test_a_strangers_models_runs_and_study(shown, home):
    names = "src|dataset|name|layout|title|labels|study|python|created"
    words = re.compile(f'("(?:{names})": "[^"]*)"')
    for path in [*home.glob("models/*/model.json"), *(results := [*home.glob("[rs]*/**/*.json")])]:
        path.write_text(words.sub(lambda m: m[1] + json.dumps(CELL)[1:], path.read_text()))
    assert "[blink]" in shown("models")
    for model in KEPT:
        assert "[blink]" in shown("models", model)
    shown("evaluate", "adapted", "--tgt-data", rows_for(home, "adapted"), *PAGE)
    for path in results:
        assert "[blink]" in shown("report", path, "--out", "out.html")
