import gzip

import pytest

from nidsmap.data.files import open_files
from nidsmap.errors import NidsmapError
from tests.data.reading_samples import (
    EXPECTED,
    FIELDS,
    HEADER,
    ROWS,
    dataset,
    layout,
    read,
    save,
    text,
)


def log(names=HEADER, rows=ROWS, unset="-"):
    head = f"#separator \\x09\n#empty_field\t(empty)\n#unset_field\t{unset}\n#path\tconn\n"
    cells = [[cell or unset for cell in row] for row in rows]
    return head + text([["#fields", *names], *cells, ["#close", "2020-01-01"]], "\t")


def joined(row):
    return [*row[:4], "   ".join(cell or "-" for cell in row[4:])]


DNS = log(["ended", "client", "proto", "query"], [["1", "a", "17", "example.org"]])
FORMS = {
    "plain": log(),
    "another word for unset": log(unset="nil"),
    "empty for unset": log().replace("\t-\t", "\t(empty)\t"),
    "commas": log().replace("\t", ",").replace("\\x09", ","),
    "last columns joined by spaces": log(joined(HEADER), map(joined, ROWS)),
    "joined logs": log(rows=ROWS[:1]) + log(rows=ROWS[1:]),
    "joined with no last line end": log(rows=ROWS[:1]).split("\n#close")[0] + log(rows=ROWS[1:]),
    "windows": "\ufeff" + log().replace("\n", "\r\n"),
    "gzip": gzip.compress(log().encode()),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("size", [None, 20])
def test_each_form_gives_the_same_rows(tmp_path, form, size):
    rows, tally = read(save(tmp_path, FORMS[form], "conn.log"), size=size)
    assert rows.rows() == EXPECTED
    assert (tally.read, tally.warnings()) == (4, [])


def test_quotes_are_ordinary_and_booleans_are_numbers(tmp_path):
    cells = [["1", '"a', "6", "T", "1", "1", "ok"], ["2", 'b"', "6", "F", "1", "1", "ok"]]
    rows, _ = read(save(tmp_path, log(rows=cells)))
    assert rows.select("client", "Flow ms").rows() == [('"a', 1.0), ('b"', 0.0)]


@pytest.mark.parametrize("cut", ["104\ta\t6", "104\ta\t6\t1\t1\t1\t"])
def test_a_cut_off_row_is_counted(tmp_path, cut):
    rows, tally = read(save(tmp_path, log() + cut))
    assert rows.rows() == EXPECTED
    assert tally.skipped == {"comment": 1, "too_short": 1}


@pytest.mark.parametrize("second", [log(HEADER[::-1]), log(unset="nil"), DNS])
def test_joined_logs_must_agree(tmp_path, second):
    with pytest.raises(NidsmapError, match=r"another header on line 1[35]"):
        read(save(tmp_path, log() + second))


def test_other_logs_in_the_folder_are_passed_over_aloud(tmp_path):
    for name, content in {"conn.log": log(), "dns.log": DNS, "stderr.log": ""}.items():
        save(tmp_path, content, name)
    rows, tally = read(tmp_path)
    assert rows.rows() == EXPECTED
    assert tally.warnings() == ["Passed over 2 logs of another kind ('dns.log', 'stderr.log')."]


@pytest.mark.parametrize(
    ("name", "content"), [("conn.2.log", DNS), ("day2.log.gz", gzip.compress(b"#" * 99)[:-9])]
)
def test_a_log_that_may_hold_rows_is_never_passed_over(tmp_path, name, content):
    save(tmp_path, log(), "conn.1.log")
    save(tmp_path, content, name)
    with pytest.raises(NidsmapError, match=name):
        read(tmp_path)


def test_another_log_is_refused_though_every_column_is_optional(tmp_path):
    sensor = dataset(layout(optional=tuple(field.name for field in FIELDS)))
    with pytest.raises(NidsmapError, match="does not look like Campus"):
        open_files(save(tmp_path, DNS, "dns.log"), sensor)
