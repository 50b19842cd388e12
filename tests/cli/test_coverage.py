from itertools import product

import pytest

from nidsmap.mapping.catalog import Catalog
from tests.support import write_mappings

MINE = """
dataset: Mine
row: flow
fields:
  ms: {family: temporal, exact: flow.duration, unit: ms}
  sent: {family: count_rate, exact: fwd.packets}
  "<b>|x": {family: header}
"""
PAIR = ("coverage", "--src", "CICIDS2017", "--tgt", "Mine")


@pytest.fixture(autouse=True)
def mine(tmp_path):
    write_mappings(tmp_path / "mappings", mine=MINE)
    (tmp_path / "data" / "Mine").mkdir(parents=True)
    (tmp_path / "data/Mine/a.csv").write_text("ms,sent,<b>|x\n0,1,0\n,2,0\n")
    (tmp_path / "data/Mine/b.csv").write_text("ms,sent,<b>|x\n500,4,0\n250,1,0\n")


def test_every_ordered_pair_compiles():
    catalog = Catalog()
    layouts = [layout for name in catalog.names() for layout in catalog.dataset(name).layouts]
    for src, tgt in product(layouts, catalog.names()):
        if src.dataset == tgt or src is catalog.layout(src.dataset):
            assert len(catalog.pairing_from(src, tgt).plan().fields) == len(src.features)


def test_both_sides_are_shown(nidsmap):
    report = nidsmap(*PAIR, "--json").json()
    assert report["unused"] == ["<b>|x"]
    assert "<b>|x?" in nidsmap(*PAIR).out


def test_the_share_of_rows_that_a_match_fills(nidsmap):
    rows = {f["name"]: f["rows"] for f in nidsmap(*PAIR, "--rows", "--json").json()["fields"]}
    assert (rows["Total Fwd Packets"], rows["Flow Duration"]) == (1, 0.75)
    assert (rows["Fwd Packets/s"], rows["Idle Mean"]) == (0.5, 0)


def test_why_a_field_got_its_match_and_a_row_its_value(nidsmap):
    asked = (*PAIR, "--field", "fwd packets/s", "--row", 3)
    report = nidsmap(*asked, "--json").json()
    assert [step["makes"] for step in report["steps"]][1:] == [
        "fwd.packets.rate",
        "fwd.packets",
        "flow.duration",
    ]
    assert report["steps"][-1]["line"] == 5 and report["steps"][-1]["source"].startswith("ms:")
    row = report["row"]
    assert (row["file"], row["row"], row["value"]) == ("b.csv", 1, 8)
    assert row["cells"] == {"ms": 500, "sent": 4} and row["concepts"]["flow.duration"] == 0.5
    assert "flow.duration = 0.5 s" in nidsmap(*asked).out
    assert "has 4 rows" in nidsmap(*asked[:-1], 5).err
    assert "Flow Duration" in nidsmap(*PAIR, "--field", "Flow Duraton").err
    assert nidsmap(*PAIR, "--field", "Idle Mean", "--row", 4, "--json").json()["row"]["value"] == 0


def test_changes_against_a_saved_plan(nidsmap, tmp_path):
    nidsmap(*PAIR, "--out", "plan.json")
    write_mappings(tmp_path / "mappings", mine="# a note" + MINE)
    assert nidsmap(*PAIR, "--against", "plan.json", "--json").json()["changes"] == []
    write_mappings(tmp_path / "mappings", mine=MINE.replace("unit: ms", "unit: us"))
    changed = {
        c["name"] for c in nidsmap(*PAIR, "--against", "plan.json", "--json").json()["changes"]
    }
    assert {"Flow Duration", "Fwd Packets/s"} <= changed and "Total Fwd Packets" not in changed
    assert "ms to us" in nidsmap(*PAIR, "--against", "plan.json").out
    assert "another pair" in nidsmap(*PAIR[:-1], "KDD99", "--against", "plan.json").err


def test_markdown_keeps_names_as_text(nidsmap, tmp_path):
    nidsmap(*PAIR, "--out", "plan.md")
    text = (tmp_path / "plan.md").read_text()
    assert "| Flow Duration | temporal | exact | ms (ms to us) |" in text
    assert r"| \<b\>\|x | header | unreviewed |" in text
