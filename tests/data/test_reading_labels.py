"""Labels become classes, and a doubtful one is never taken for benign."""

import polars as pl
import pytest
from msgspec.structs import replace

from nidsmap.data.columns import ATTACK, CLASS, LABEL
from nidsmap.errors import NidsmapError
from tests.data.reading_samples import HEADER, LABELS, ROWS, dataset, layout, many, read, save, text


@pytest.mark.parametrize(
    ("verdict", "cause"), [("worm", "matches no class"), ("flood scan", "both DoS and Scan")]
)
def test_a_doubtful_label_is_never_benign(tmp_path, verdict, cause):
    path = save(tmp_path, text([HEADER, *ROWS, *many(1, verdict=verdict)]))
    with pytest.raises(NidsmapError, match=cause):
        read(path)
    assert read(path, labels=False)[0].height == 5


def test_a_file_without_labels_has_null_ones(tmp_path):
    listed = layout(label=replace(LABELS, classes={"Benign": ("",)}))
    path = save(tmp_path, text(row[:-1] for row in (HEADER, *ROWS)))
    found, tally = read(path, dataset(listed), fields=[])
    assert found.schema == {LABEL: pl.Int8, CLASS: pl.String, ATTACK: pl.String}
    assert (found.rows(), tally.unlabelled) == ([(None, None, None)] * 4, 4)


def test_an_empty_label_has_a_class_if_listed(tmp_path):
    listed = layout(label=replace(LABELS, classes={"Benign": ("",)}))
    found, _ = read(save(tmp_path, text([HEADER, *many(2, verdict=" ")])), dataset(listed))
    assert found[LABEL].to_list() == [0, 0]


def test_the_label_may_be_the_name_of_the_file(tmp_path):
    named = layout(label=replace(LABELS, columns=("$file",)))
    path = save(tmp_path, text(row[:-1] for row in (HEADER, *ROWS)), "Flood_2.5G.pcap.csv")
    assert read(path, dataset(named), fields=[])[0].rows() == [(1, "DoS", "Flood_2.5G")] * 4


def test_a_wiped_label_is_told_from_a_benign_one(tmp_path):
    data = dataset(layout(label=replace(LABELS, classes={"Benign": ("",)}, also=("bad",))))
    header, row = [*HEADER, "bad"], many(1, verdict="")[0]
    found, _ = read(save(tmp_path, text([header, [*row, "0"], [*row, ""]])), data)
    assert found[LABEL].to_list() == [0, None]
    with pytest.raises(NidsmapError, match="`bad` says that it is an attack"):
        read(save(tmp_path, text([header, [*row, "0"], [*row, "1"]])), data)
