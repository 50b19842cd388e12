"""Every command that reads all the rows accounts for each of them alike."""

import csv

import polars as pl
import pytest

from nidsmap.mapping.catalog import Catalog

SKIPPED = {"too_short": 1, "too_long": 1, "blank": 1, "repeated_header": 1}
PAIR = ("--src", "UNSW-NB15", "--tgt", "UNSW-NB15")
COMMANDS = {
    "align": (("align", *PAIR, "--out", "out.csv"), lambda json: json["reading"], 1),
    "check": (("check", "UNSW-NB15"), lambda json: json["data"][0]["counts"], 1),
    "coverage": (("coverage", *PAIR, "--rows"), lambda json: json["reading"], None),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_counts_add_up_in_text_and_json(nidsmap, demo_data, tmp_path, command):
    with next((demo_data / "UNSW-NB15").glob("*.csv")).open() as file:
        header, *rows = list(csv.reader(file))[:51]
    rows[3][header.index("dur")], rows[4][-2:] = "soon", ["", ""]
    with (tmp_path / "in.csv").open("w") as file:
        strays = [rows[0][:9], [*rows[0], "1"], [""] * len(header), header]
        csv.writer(file).writerows([header, *rows[:20], *strays, *rows[20:]])
    arguments, counts_of, unlabelled = COMMANDS[command]

    counts = counts_of(nidsmap(*arguments, "--tgt-data", "in.csv", "--json").json())
    assert (counts["read"], counts["skipped"]) == (50, SKIPPED)
    assert (counts["unlabelled"], counts["unparseable"]) == (unlabelled, {"dur": 1})
    done = nidsmap(*arguments, "--tgt-data", "in.csv")
    said = " ".join((done.out + done.err).split())
    assert "Skipped 4 of 54 rows" in said and "line 22" in said and "'soon'" in said


def test_full_width_awid3_with_joined_and_hex_cells(nidsmap, tmp_path):
    columns = Catalog().layout("AWID3").columns
    frame = {
        "frame.len": "156",
        "radiotap.length": "56",
        "radiotap.dbm_antsignal": "-40-44-41",
        "wlan.fc.type": "2",
        "wlan.fc.ds": "0x00000002",
        "wlan.ta": "02:00:00:00:00:01",
        "wlan.ra": "02:00:00:00:00:02",
        "ip.ttl": "64-63",
        "Label": "Normal",
    }
    rows = [frame | {"frame.time_relative": time} for time in ("5e-05", "0.25005", "1.00005")]
    table = pl.DataFrame({name: [row.get(name, "?") for row in rows] for name in columns})
    table.to_pandas().to_csv(tmp_path / "in.csv")

    def aligned(src):
        out = ("--tgt-data", "in.csv", "--out", "out.parquet", "--json")
        assert nidsmap("align", "--src", src, "--tgt", "AWID3", *out).json()["warnings"] == []
        return pl.read_parquet("out.parquet")

    assert len(columns) == 254
    own = aligned("AWID3").select("ip.ttl", "radiotap.dbm_antsignal", "wlan.fc.ds")
    assert own.rows() == [(64, -40, "2")] * 3
    assert aligned("CICIDS2017")["Flow Duration"].to_list() == pytest.approx([0, 250_000, 10**6])
