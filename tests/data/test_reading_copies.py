"""Copies that have been through pandas, Excel or Kaggle."""

import io

import pandas as pd
import pytest
from msgspec.structs import replace

from nidsmap.data.files import open_files
from nidsmap.errors import NidsmapError
from tests.data.reading_samples import (
    EXPECTED,
    FIELDS,
    HEADER,
    ROWS,
    dataset,
    field,
    layout,
    many,
    read,
    save,
    text,
)


def loaded(rows, **options):
    return pd.read_csv(io.StringIO(text(rows)), **options)


def snake(frame):
    return frame.rename(columns=lambda name: name.lower().replace(" ", "_").replace(".", "_"))


SAVES = {
    "index": lambda frame: frame.to_csv(),
    "two indexes": lambda frame: frame.reset_index().to_csv(),
    "parquet": lambda frame: frame.rename(columns=str).to_parquet(),
    "parquet with index": lambda frame: frame.rename(columns=str).to_parquet(index=True),
    "categories": lambda frame: frame.rename(columns=str).astype("category").to_parquet(),
}


@pytest.mark.parametrize("how", SAVES)
@pytest.mark.parametrize("rename", [lambda frame: frame, snake], ids=["named", "snake"])
@pytest.mark.parametrize(("stray", "reason"), [([""] * 7, "blank"), (HEADER, "repeated_header")])
def test_strays_that_pandas_kept_as_rows_are_skipped(tmp_path, how, rename, stray, reason):
    frame = rename(loaded([HEADER, *ROWS[:2], stray, *ROWS[2:]]))
    rows, tally = read(save(tmp_path, SAVES[how](frame)))
    assert (rows.rows(), tally.skipped) == (EXPECTED, {reason: 1})


@pytest.mark.parametrize("how", SAVES)
def test_a_headerless_file_that_pandas_numbered(tmp_path, how):
    assert read(save(tmp_path, SAVES[how](loaded(ROWS, header=None))))[0].rows() == EXPECTED


def test_bytes_as_pandas_prints_them(tmp_path):
    rows = [[*row[:2], *(f"b'{cell}'" for cell in row[2:])] for row in ROWS]
    found, tally = read(save(tmp_path, text([HEADER, *rows])))
    assert (found.rows(), tally.warnings()) == (EXPECTED, [])


def test_a_slash_spelt_as_per(tmp_path):
    data = dataset(layout((*FIELDS, field("Bytes/s"))))
    path = save(tmp_path, text([[*HEADER, "bytes_per_s"], [*ROWS[0], "9"]]))
    assert read(path, data)[0]["Bytes/s"].to_list() == [9]


def test_a_listed_value_in_another_case_takes_the_listed_spelling(tmp_path):
    proto = replace(FIELDS[2], values={"tcp": ("tcp",), "udp": ("UDP",)})
    rows = [HEADER, *(many(1, proto=name)[0] for name in ("TCP", "udp", "Gre"))]
    found, _ = read(save(tmp_path, text(rows)), dataset(layout((*FIELDS[:2], proto, *FIELDS[3:]))))
    assert found["proto"].to_list() == ["tcp", "UDP", "Gre"]


def test_thousands_parted_by_a_space_that_is_not_utf8(tmp_path):
    content = text(separator=";").replace("1234.5", "1\xa0234.5").encode("cp1252")
    assert read(save(tmp_path, content))[0].rows() == EXPECTED


def test_a_lone_point_among_semicolons_is_not_guessed(tmp_path):
    row = ["100", "a", "6", "1.550", "3", "4", "ok"]
    with pytest.raises(NidsmapError, match=r"'1.550'.*fraction or thousands"):
        read(save(tmp_path, text([HEADER, row], ";")))


def test_fractions_that_a_spreadsheet_took_for_thousands_are_not_numbers(tmp_path):
    path = save(tmp_path, text([HEADER, *many(3), *many(1, sent="1.234.567")], ";"))
    rows, tally = read(path, fields=["sent"])
    assert (rows["sent"].to_list(), tally.unparseable) == ([3, 3, 3, None], {"sent": 1})


@pytest.mark.parametrize("cells", [{"ended": "100,5"}, {"sent": "0,003"}])
def test_decimal_commas_are_not_taken_for_joined_values(tmp_path, cells):
    path = save(tmp_path, text([HEADER, *many(2, **cells)], ";"))
    with pytest.raises(NidsmapError, match="a comma joins repeated values"):
        read(path, dataset(layout(joiner=",")))


@pytest.mark.parametrize(
    ("row", "spell", "ordered"),
    [
        ("packet", "{:.6f}", True),
        ("packet", "{:.0f}", False),
        ("flow", "{:.0f}", True),
        ("flow", "{:.5E}", False),
    ],
)
def test_a_rounded_clock_does_not_time_aggregates(tmp_path, row, spell, ordered):
    data = dataset(layout((replace(FIELDS[0], resolution=1e-6), *FIELDS[1:]), row=row))
    rows = [[spell.format(1_600_000_003 + at / 7), *ROWS[0][1:]] for at in range(40)]
    (file,) = open_files(save(tmp_path, text([HEADER, *rows])), data)
    assert (file.ordered, "rounded" in file.order_note) == (ordered, not ordered)


def test_rows_saved_as_one_cell_are_named(tmp_path):
    with pytest.raises(NidsmapError, match="each row as one cell"):
        read(save(tmp_path, "".join(f'"{line}"\n' for line in text().splitlines())))


@pytest.mark.parametrize("name", ["flows.parquet", "flows (1).csv", "flows - Copy.csv"])
def test_a_copy_beside_its_original_is_refused(tmp_path, name):
    save(tmp_path, text())
    save(tmp_path, loaded([HEADER, *ROWS]).to_parquet() if "parquet" in name else text(), name)
    with pytest.raises(NidsmapError, match="the same file"):
        read(tmp_path)


def test_a_cut_first_row_is_counted_without_a_header(tmp_path):
    rows, tally = read(save(tmp_path, text([ROWS[0][4:], *ROWS])))
    assert (rows.rows(), tally.skipped) == (EXPECTED, {"too_short": 1})
