"""Decisions in the built-in mappings that a later edit could quietly undo."""

from itertools import permutations

import pytest

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.labels import classes_of

DATASETS = ("KDD99", "UNSW-NB15", "CICIDS2017", "AWID3")


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


def planned(catalog, src, tgt):
    plan = catalog.pairing(src, tgt).plan(catalog.layout(tgt))
    return {field.name: field for field in plan.fields}


@pytest.mark.parametrize(("src", "tgt"), list(permutations(DATASETS, 2)))
def test_every_field_is_reviewed_and_some_are_filled(catalog, src, tgt):
    fields = planned(catalog, src, tgt).values()
    assert [field.name for field in fields if not field.reviewed] == []
    assert any(field.match != "zero_fill" for field in fields)


@pytest.mark.parametrize(
    ("spec", "width"),
    [
        ("KDD99", 42),
        ("UNSW-NB15", 45),
        ("UNSW-NB15:raw", 49),
        ("CICIDS2017", 79),
        ("CICIDS2017:flows", 85),
        ("AWID3", 254),
    ],
)
def test_layouts_are_as_wide_as_the_published_files(catalog, spec, width):
    assert len(catalog.layout(spec).columns) == width


def test_bytes_at_another_layer_are_a_proxy_read_from_the_total(catalog):
    field = planned(catalog, "KDD99", "UNSW-NB15")["src_bytes"]
    assert (field.match, field.reads) == ("proxy", ("sbytes",))


@pytest.mark.parametrize(
    ("src", "tgt", "name"),
    [
        ("CICIDS2017", "UNSW-NB15", "Init_Win_bytes_forward"),
        ("CICIDS2017", "KDD99", "Flow Bytes/s"),
        ("CICIDS2017", "AWID3", "Down/Up Ratio"),
        ("KDD99", "UNSW-NB15", "logged_in"),
    ],
)
def test_look_alikes_are_not_matched(catalog, src, tgt, name):
    assert planned(catalog, src, tgt)[name].match == "zero_fill"


@pytest.mark.parametrize(
    ("dataset", "text", "expected"),
    [
        ("KDD99", "snmpguess.", "BruteForce"),
        ("UNSW-NB15", "", "Benign"),
        ("UNSW-NB15", " Fuzzers", "Fuzzing"),
        ("CICIDS2017", "DDoS", "DDoS"),
        ("CICIDS2017", "Web Attack \ufffd Brute Force", "Web"),
        ("AWID3", "Kr00K", "Exploit"),
        ("AWID3", "(Re)Assoc", "DoS"),
    ],
)
def test_awkward_labels_have_one_class(catalog, dataset, text, expected):
    assert classes_of(text, catalog.layout(dataset).label) == [expected]
