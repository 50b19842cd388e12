"""A file as people really save it gives the same rows as a clean one."""

import bz2
import csv
import gzip
import io
import lzma
import zipfile

import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nidsmap.data.columns import KEEP
from nidsmap.errors import NidsmapError
from tests.data.reading_samples import EXPECTED, HEADER, ROWS, read, save, text

ALL = [HEADER, *ROWS]
CLEAN = text().encode()


def commas(rows, quote=""):
    def spell(at, cell):
        return quote + cell.replace(".", ",") + quote if at in (0, 3) else cell

    return [[spell(at, cell) for at, cell in enumerate(row)] for row in rows]


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def parquet(**options):
    packed = io.BytesIO()
    pl.read_csv(CLEAN, **options).write_parquet(packed)
    return packed.getvalue()


FORMS = {
    "clean": CLEAN,
    "semicolons": text(separator=";"),
    "tabs": text(separator="\t"),
    "pipes": text(separator="|"),
    "padded": text(separator=" , "),
    "decimal commas": text(commas(ALL), ";"),
    "decimal commas, no header": text(commas(ROWS), ";"),
    "quoted decimal commas": text(commas(ALL, '"')),
    "thousands": text().replace("1234.5", '"1,234.5"'),
    "thousands with decimal commas": text(commas(ALL), ";").replace("1234,5", "1.234,5"),
    "all quoted": text([[f'"{cell}"' for cell in row] for row in ALL]),
    "spaces before quotes": text([[f'"{cell}"' for cell in row] for row in ALL], ", "),
    "bom": b"\xef\xbb\xbf" + CLEAN,
    "bom, no header": "\ufeff" + text(ROWS),
    "crlf": text(end="\r\n"),
    "cr": text(end="\r"),
    "doubled cr": text(end="\r\r\n"),
    "no last newline": CLEAN[:-1],
    "no header": text(ROWS),
    "numbered header": text([list("0123456"), *ROWS]),
    "shouted header": text([[f" {name.upper()}" for name in HEADER], *ROWS]),
    "dotted header": text().replace("Flow ms", "Flow.ms"),
    "alias": text().replace("Flow ms", "Duration"),
    "pandas suffix": text().replace("sent,sent", "sent,sent.1"),
    "reordered": text([[row[at] for at in (6, 3, 4, 0, 5, 2, 1)] for row in ALL]),
    "index": text([[str(at - 1) if at else "", *row] for at, row in enumerate(ALL)]),
    "index, no header": text([[str(at), *row] for at, row in enumerate(ROWS)]),
    "title": "Flows, exported 2024\n\n" + text(),
    "padded title": "Flows,2024,,,,,\n,,,,,,\n" + text(),
    "group headings": text([["flow"] * 7, *ALL]),
    "separator hint": "sep=;\n" + text(separator=";"),
    "blank rows": text([HEADER, [], *ROWS[:2], [""] * 7, [" "], *ROWS[2:], [""] * 3, []]),
    "trailing separators": text(end=",\n"),
    "trailing separators on rows": text([HEADER]) + text(ROWS, end=",\n"),
    "repeated header": text([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "joined with cat": text(ALL[:3]) + "\ufeff" + text([HEADER, *ROWS[2:]], ", ", "\r\n"),
    "gzip": gzip.compress(CLEAN[:50]) + gzip.compress(CLEAN[50:]),
    "zstd": pa.compress(CLEAN, "zstd", asbytes=True),
    "bzip2": bz2.compress(CLEAN),
    "xz": lzma.compress(CLEAN),
    "zip": zipped(b10=text([HEADER, *ROWS[2:]]), b2=text(ALL[:3]), README="Flows."),
    "zip with metadata": zipped(flows=CLEAN, **{"dataset-metadata.json": '{\n"id": "a/b"\n}'}),
    "parquet": parquet(null_values="?"),
    "parquet of text": parquet(infer_schema=False),
    "parquet in zip": zipped(flows=parquet()),
}


@pytest.mark.parametrize("size", [None, 20])
@pytest.mark.parametrize("form", FORMS)
def test_form_reads_as_the_clean_file(tmp_path, form, size):
    rows, tally = read(save(tmp_path, FORMS[form]), size=size)
    assert rows.rows() == EXPECTED
    assert (tally.read, tally.warnings()) == (4, [])


def test_stray_bytes_and_quotes_stay_in_their_cell(tmp_path):
    content = CLEAN.replace(b"Flood-SYN", b"Flood \x96 SYN").replace(b"10.0.0.2", b'5" disk')
    rows, _ = read(save(tmp_path, content))
    assert rows["$class"].to_list() == ["Benign", "DoS", "Scan", "Benign"]
    assert rows["client"][1] == '5" disk'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (text().encode("utf-16"), "UTF-16"),
        (text().encode("utf-16-le"), "UTF-16"),
        (b"", "empty"),
        (b'""\n', "no table"),
        (text([HEADER]), "no rows"),
        (gzip.compress(CLEAN)[:-20], "Cannot read"),
        (pa.compress(CLEAN, "zstd", asbytes=True)[:-20], "Cannot read"),
        (zipped(flows=CLEAN)[:-30], "Cannot read"),
        (parquet()[:-30], "Cannot read"),
        (zipped(**{"[Content_Types].xml": ""}), "workbook"),
        (b"\x80\x04\x95\x00\x00\x00", "not text"),
        (b"<!DOCTYPE html><html>", "web page"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_unreadable_file_is_named_with_its_cause(tmp_path, content, cause):
    with pytest.raises(NidsmapError, match=f"flows.csv.*{cause}|{cause}.*flows.csv"):
        read(save(tmp_path, content))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    clients=st.lists(st.text('ab1 ,;|\t"\né', min_size=1, max_size=8), min_size=1, max_size=12),
    separator=st.sampled_from(",;|\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    size=st.integers(1, 400),
)
def test_any_text_that_the_csv_module_writes_comes_back(
    tmp_path_factory, clients, separator, quoting, size
):
    content = io.StringIO()
    rows = [[str(at), client, *ROWS[0][2:]] for at, client in enumerate(clients)]
    csv.writer(content, delimiter=separator, quoting=quoting).writerows([HEADER, *rows])
    path = save(tmp_path_factory.mktemp("text"), content.getvalue())
    found, _ = read(path, keep=["client"], size=size)
    assert found[KEEP + "client"].to_list() == clients
