"""The synthetic files are repeatable, marked, and read as the datasets that they imitate."""

import csv
import gzip
from itertools import groupby

import pytest

from nidsmap.data.columns import ATTACK, LABEL
from nidsmap.data.demo import load_demo, write_dataset, write_demo
from nidsmap.data.files import SYNTHETIC_MARK, open_files
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.index import BUILT_IN

CATALOG = Catalog(BUILT_IN)
SCENARIOS = load_demo().datasets
LAYOUTS = [(name, layout.name) for name in SCENARIOS for layout in CATALOG.dataset(name).layouts]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def records(paths):
    lines = (path.read_text("utf-8").splitlines() for path in paths)
    return [row for text in lines for row in csv.DictReader(text, skipinitialspace=True)]


@pytest.mark.parametrize(("name", "layout"), LAYOUTS)
def test_every_layout_is_read_whole_and_marked_synthetic(name, layout, tmp_path):
    write_dataset(name, layout, tmp_path, rows=400)
    files, tally, words, labels = open_files(tmp_path, CATALOG.dataset(name)), Tally(), set(), []
    for file in files:
        assert file.synthetic
        assert (file.layout.name, file.undeclared) == (layout, ())
        assert file.present == set(file.layout.fields)
        assert file.ordered == (file.layout.order == "time")
        for batch in read_batches(file, file.present, tally):
            words |= set(batch.filter(batch[LABEL] == 1)[ATTACK])
            labels += batch[LABEL].to_list()
    assert tally.warnings() == []
    assert len(labels) == 400
    assert set(labels) == {0, 1}
    assert words == set(SCENARIOS[name].attacks.values())
    # Shuffled labels at this mix would give runs of under 3 rows.
    assert len(labels) / len(list(groupby(labels))) > 4


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenarios_name_only_fields_that_exist(name):
    scenario = SCENARIOS[name]
    named = {*scenario.columns, *scenario.constants, *scenario.spellings, *scenario.absent}
    assert named - {"*"} <= {f for layout in CATALOG.dataset(name).layouts for f in layout.fields}


def test_the_seed_alone_decides_the_bytes(tmp_path):
    for folder, seed in (("first", 1), ("again", 2), ("again", 1), ("other", 2)):
        write_demo(tmp_path / folder, seed, rows=60)
    first, other = contents(tmp_path / "first"), contents(tmp_path / "other")
    assert first == contents(tmp_path / "again")
    assert {path.name for path in first if first[path] == other[path]} == {SYNTHETIC_MARK}


def test_a_folder_of_other_data_is_left_alone(tmp_path):
    (tmp_path / "AWID3").mkdir()
    (tmp_path / "AWID3" / "mine.csv").write_text("kept")
    before = contents(tmp_path)
    with pytest.raises(NidsmapError, match="not marked as synthetic"):
        write_demo(tmp_path, rows=60)
    assert contents(tmp_path) == before


def test_two_layouts_hold_the_same_traffic(tmp_path):
    narrow, wide = (
        records(write_dataset("CICIDS2017", layout, tmp_path / layout, rows=100))
        for layout in ("ml", "flows")
    )
    assert (len(narrow[0]), len(wide[0])) == (78, 84)  # one name comes twice
    assert narrow == [{column: row[column] for column in narrow[0]} for row in wide]


def test_microsecond_rates_agree_with_counts(tmp_path):
    rows = records(write_dataset("CICIDS2017", "ml", tmp_path, rows=200))
    assert any(row["Flow Duration"] == "0" for row in rows)
    for row in rows:
        seconds = int(row["Flow Duration"]) / 1e6
        packets = int(row["Total Fwd Packets"]) + int(row["Total Backward Packets"])
        sent = int(row["Total Length of Fwd Packets"]) + int(row["Total Length of Bwd Packets"])
        if seconds:
            assert float(row["Flow Packets/s"]) == pytest.approx(packets / seconds, rel=1e-4)
            assert float(row["Flow Bytes/s"]) == pytest.approx(sent / seconds, rel=1e-4)
            assert float(row["Flow IAT Mean"]) == pytest.approx(1e6 * seconds / (packets - 1))
        else:
            assert row["Flow Packets/s"] == "Infinity"


def test_loads_are_bits_a_second_and_gaps_are_milliseconds(tmp_path):
    rows = records(write_dataset("UNSW-NB15", "partition", tmp_path, rows=200))
    closed = [row for row in rows if row["state"] == "FIN"]
    assert closed
    for row in closed:
        seconds, packets = float(row["dur"]), int(row["spkts"])
        bits = 8 * int(row["sbytes"]) * (packets - 1) / packets
        assert float(row["sload"]) == pytest.approx(bits / seconds, rel=1e-4)
        assert seconds / 100 < float(row["sinpkt"]) / 1000 * (packets - 1) < seconds
    assert all((row["attack_cat"] != "Normal") == (row["label"] == "1") for row in rows)


def test_frames_run_on_through_numbered_chunks(tmp_path):
    paths = write_dataset("AWID3", "csv", tmp_path, rows=900)
    frames = records(paths)
    assert len(paths) > 1
    assert [int(frame["frame.number"]) for frame in frames] == list(range(1, 901))
    clock = 0
    for frame in frames:
        clock += float(frame["frame.time_delta"])
        assert float(frame["frame.time_relative"]) == pytest.approx(clock, abs=1e-7)
    leaving = {
        f["Label"] for f in frames if (f["wlan.fc.type"], f["wlan.fc.subtype"]) == ("0", "12")
    }
    assert leaving == {"Normal", "Deauth"}


def test_headers_are_the_published_ones(shared, tmp_path):
    def names(line):
        return [name.strip().removesuffix(".1") for name in line.split(",")]

    def first_line(path):
        with gzip.open(shared / path, "rt", encoding="utf-8-sig") as stream:
            return stream.readline()

    published = {
        ("AWID3", "csv"): ",".join((shared / "columns/AWID3.txt").read_text("utf-8").split()),
        ("CICIDS2017", "ml"): first_line("layouts/CICIDS2017/79-columns-as-published.csv.gz"),
        ("CICIDS2017", "flows"): first_line("layouts/CICIDS2017/85-columns.csv.gz"),
        ("UNSW-NB15", "partition"): first_line("data/UNSW-NB15/UNSW_NB15_training-set.csv.gz"),
    }
    for (name, layout), header in published.items():
        path = write_dataset(name, layout, tmp_path / layout, rows=20)[0]
        assert names(path.read_text("utf-8").splitlines()[0]) == names(header)
