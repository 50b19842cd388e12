"""Cells become typed values, and what cannot is counted or refused."""

from datetime import UTC, datetime

import polars as pl
import pytest

from nidsmap.data.cells import type_cells
from nidsmap.data.columns import KEEP
from nidsmap.errors import NidsmapError
from tests.data.reading_samples import HEADER, ROWS, dataset, layout, many, read, save, text


def typed(name, *cells, **changes):
    return type_cells(pl.DataFrame({name: cells}), layout(**changes), [name])[name].to_list()


def test_numbers_in_their_many_spellings():
    cells = ("0xc0a8", "3827.0", " 1e-3 ", "TRUE", "false", "+4", "\u22122", "1 000")
    assert typed("sent", *cells) == [49320, 3827, 0.001, 1, 0, 4, -2, 1000]
    assert typed("sent", "?", "-1", "-1.0", "NaN", "Infinity", "-inf", "NA", "", None) == [None] * 9


def test_joiner_is_told_from_signs():
    cells = ("-52-53-52", "1-0-0", "9.9e-05", "-7", "1e-3-2e-3", "0x10-0x20")
    assert typed("sent", *cells, joiner="-") == [-52, 1, 9.9e-05, -7, 0.001, 16]
    assert typed("proto", "6-17", "ftp-data", joiner="-") == ["6", "ftp-data"]
    assert typed("sent", "1,500", "2.5,3.5", joiner=",") == [1, 2.5]


def test_a_comma_is_read_only_when_other_cells_settle_it():
    assert typed("sent", "1,234", "0,5") == [1.234, 0.5]
    assert typed("sent", "1,234", "0.5") == [1234, 0.5]
    assert typed("sent", "1.234", "0,5") == [1234, 0.5]
    assert typed("sent", "1,234", "1,234,567") == [1234, 1234567]
    with pytest.raises(NidsmapError, match=r"'1,234'.*fraction or thousands"):
        typed("sent", "1,234", "7")


def test_each_column_may_have_its_own_decimal_mark():
    cells = pl.DataFrame({"sent": ["0,5", "1,234"], "sent.1": ["0.5", "1.234"]})
    assert type_cells(cells, layout(), cells.columns).rows() == [(0.5, 0.5), (1.234, 1.234)]
    cells = cells.with_columns(pl.lit("1.550").alias("Flow ms"))
    with pytest.raises(NidsmapError, match=r"'1.550'.*fraction or thousands"):
        type_cells(cells, layout(), cells.columns)


def test_categories_are_spelt_plainly():
    assert typed("proto", "6.0", "0x11", " Tcp ", "?", "NA") == ["6", "17", "Tcp", None, None]


def test_times_are_microseconds():
    moment = int(datetime(2017, 7, 5, 18, 12, tzinfo=UTC).timestamp()) * 10**6
    cells = ("5/7/2017 18:12", "2017-07-05 18:12:00", "2017-07-05T18:12:00Z", "1499278320")
    assert typed("ended", *cells, "2017-07-05T20:12:00+02:00") == [moment] * 5
    assert typed("ended", "2017-07-05 18:12:00.25", "1499278320.000001") == [
        moment + 250_000,
        moment + 1,
    ]


def test_odd_cells_are_counted_in_whichever_batch_they_come(tmp_path):
    rows = [HEADER, *many(300), *many(2, sent="n/k"), *many(300), *many(1, sent="0x10")]
    found, tally = read(save(tmp_path, text(rows)), size=2000)
    assert found["sent"].to_list() == [3] * 300 + [None] * 2 + [3] * 300 + [16]
    assert tally.as_dict()["unparseable"] == {"sent": 2, "sent.1": 2}
    assert "'n/k'" in tally.warnings()[0]


def test_a_column_that_mostly_fails_is_an_error(tmp_path):
    path = save(tmp_path, text([HEADER, *many(3), *many(20, sent="3 pkts")]))
    with pytest.raises(NidsmapError, match=r"`sent` should hold numbers.*20 of 23.*3 pkts"):
        read(path)


def test_damaged_rows_are_skipped_and_the_counts_add_up(tmp_path):
    short, long = ROWS[1][:-1], [*ROWS[1], "9"]
    rows = [HEADER, *many(5), short, long, [], HEADER, *many(1, verdict=""), *many(5)]
    found, tally = read(save(tmp_path, text(rows) + '104,a,6,1,2,3,"flo'), fields=["sent"])
    assert found["sent"].to_list() == [3] * 11
    assert tally.skipped == {"too_short": 2, "too_long": 1, "blank": 1, "repeated_header": 1}
    assert (tally.read + tally.skipped.total(), tally.unlabelled) == (len(rows), 1)
    assert "line 7" in tally.warnings()[0]


def test_rows_of_units_and_totals_are_not_data(tmp_path):
    units, total = ["s", "", "", "ms", "packets", "packets", ""], ["Total", *"000777"]
    found, tally = read(save(tmp_path, text([HEADER, units, *ROWS, total])), labels=False)
    assert found["sent"].to_list() == [3, None, 5, 7]
    assert tally.warnings() == ["Skipped 2 rows of units or totals (first: flows.csv, line 2)."]


def test_a_clock_in_the_wrong_unit_is_refused():
    with pytest.raises(NidsmapError, match="past the year 2200"):
        typed("ended", "1499278320000")


def test_many_damaged_rows_are_an_error(tmp_path):
    with pytest.raises(NidsmapError, match=r"10 of 60 rows do not have 7 cells.*line 52"):
        read(save(tmp_path, text([HEADER, *many(50), *[ROWS[0][:4]] * 10])))


def test_a_second_header_in_another_order_is_an_error(tmp_path):
    rows = [HEADER, *many(30), HEADER[::-1], ROWS[0][::-1]]
    with pytest.raises(NidsmapError, match=r"another header on line 32"):
        read(save(tmp_path, text(rows)), fields=["sent"], labels=False)


def test_kept_columns_are_untouched(tmp_path):
    path = save(tmp_path, text())
    found, _ = read(path, fields=["sent"], keep=["SENT", "client"], labels=False)
    assert found.columns == ["sent", KEEP + "SENT", KEEP + "client"]
    assert found.rows()[1:3] == [(None, "-1", "10.0.0.2"), (5, "5", "?")]
    with pytest.raises(NidsmapError, match="Did you mean `client`"):
        read(path, keep=["clint"])


def test_only_filters_rows_even_when_no_field_is_asked(tmp_path):
    only = dataset(layout(only={"proto": ("0x06",)}))
    found, tally = read(save(tmp_path, text()), only, fields=[], labels=False)
    assert (found.shape, tally.skipped) == ((2, 0), {"filtered": 2})
    assert read(save(tmp_path, text()), fields=[], labels=False)[0].shape == (4, 0)
