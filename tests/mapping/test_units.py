from fractions import Fraction

import pytest

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.units import UnitError, factor, parse_unit
from tests.support import aligned


@pytest.mark.parametrize(
    ("have", "want", "expected"),
    [
        ("s", "us", 1_000_000),
        ("ms", "s", Fraction(1, 1000)),
        ("h", "min", 60),
        ("B/s", "bit/s", 8),
        ("Mbit/s", "kB/s", 125),
        ("KiB", "bit", 8192),
        ("B/ms", "B/s", 1000),
        ("kB^2", "B^2", 1_000_000),
        ("GHz", "MHz", 1000),
        ("packet/s", "Hz", 1),
        ("percent", "", Fraction(1, 100)),
    ],
)
def test_conversion_factors(have, want, expected):
    assert factor(have, want) == expected


@pytest.mark.parametrize("text", ["sec", "b", "B/", "s^x", "s^99", "*"])
def test_an_unknown_unit_is_refused(text):
    with pytest.raises(UnitError):
        parse_unit(text)


def test_time_is_not_size():
    with pytest.raises(ValueError, match="cannot be converted"):
        factor("s", "B")


def test_unsw_seconds_and_milliseconds_become_cicids_microseconds():
    rows = aligned(Catalog(), "CICIDS2017", "UNSW-NB15", dur=[1.5], sinpkt=[250], spkts=[7])
    assert rows["Flow Duration"] == [1_500_000]
    assert rows["Fwd IAT Mean"] == [250_000]


def test_cicids_microseconds_become_unsw_units_without_a_rounding_tail():
    cells = {"Flow Duration": [2_500_000], "Fwd IAT Mean": [9], "Total Fwd Packets": [3]}
    rows = aligned(Catalog(), "UNSW-NB15", "CICIDS2017", **cells)
    assert rows["dur"] == [2.5]
    assert rows["sinpkt"] == [0.009]


def test_kdd_has_whole_seconds():
    cells = {"Flow Duration": [999_999, 3_000_000, 5_665_649, None]}
    assert aligned(Catalog(), "KDD99", "CICIDS2017", **cells)["duration"] == [0, 3, 5, None]
