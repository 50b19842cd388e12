"""Work out a file's format and header from its first bytes, knowing nothing of any dataset."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from statistics import median
from typing import Any

from nidsmap.data.arff import ARFF_START, sniff_arff
from nidsmap.data.headings import is_index, unnumbered
from nidsmap.data.objects import JSON_START, sniff_json
from nidsmap.data.sources import Source
from nidsmap.data.table import Row, Table
from nidsmap.data.zeek import ZEEK_START, sniff_zeek
from nidsmap.errors import NidsmapError
from nidsmap.mapping.names import NUMBER

__all__ = ["SYNTHETIC_KEY", "Row", "Table", "open_parquet", "sniff"]

HEAD_BYTES = 1 << 18
SAMPLE_LINES = 200
SYNTHETIC_KEY = "nidsmap.synthetic"
_SEPARATORS = ";\t|,"
# A line goes on past its end while a well-quoted cell is open.
_LINE = re.compile(rb'(?:[^"\n]++|(?<![^,;\t|\n])"(?:[^"]++|"")*+"(?![^,;\t|\r\n])|")+')
_REFUSED = {
    rb"\xff\xfe|\xfe\xff|([^\0]\0){4}|(\0[^\0]){4}": (
        "is UTF-16 or UTF-32 text",
        "Save it as UTF-8 (in Excel, `CSV UTF-8`).",
    ),
    rb"(?s).{257}ustar|PK\x03\x04|7z\xbc\xaf|Rar!\x1a": ("is an archive", "Unpack it first."),
    rb"\xd0\xcf\x11\xe0": ("is a spreadsheet workbook", "Save the sheet as CSV."),
    rb"\xd4\xc3\xb2\xa1|\xa1\xb2\xc3\xd4|\x4d\x3c\xb2\xa1|\n\r\r\n": (
        "is a packet capture",
        "Export its flows or frames as CSV with the dataset's own tool.",
    ),
    rb"version https://git-lfs": ("is a Git LFS pointer, not the data", "Run `git lfs pull`."),
    rb"(?i)\s*<(!doctype|html|\?xml)": ("is a web page or XML", "Download the data file itself."),
    rb"(\xef\xbb\xbf)?[\s,;|]*\Z": ("is empty", "Download it again, or remove it."),
    rb"([^\0]{0,512}\0){3}": ("is not text or Parquet", "Convert it to CSV, or move it away."),
}


def sniff(source: Source) -> tuple[Table, list[Row]]:
    """A source's table, and its first whole rows as text."""
    with source.open() as stream:
        head = stream.read(HEAD_BYTES)
    if head.startswith(b"PAR1"):
        return _sniff_parquet(source)
    for pattern, (what, remedy) in _REFUSED.items():
        if re.match(pattern, head):
            raise NidsmapError(f"{source.name} {what}.", remedy)
    newline = b"\r" if head.count(b"\r") > 2 * head.count(b"\n") + 1 else b"\n"
    head = head.replace(newline, b"\n")
    head = head[: head.rfind(b"\n") + 1] if len(head) == HEAD_BYTES else head
    text = head.removeprefix(BOM_UTF8)
    if ARFF_START.match(text):
        return sniff_arff(source, newline, SAMPLE_LINES)
    if ZEEK_START.match(text):
        return sniff_zeek(source, text, newline, SAMPLE_LINES)
    if JSON_START.match(text):
        return sniff_json(source, text, newline)
    return _sniff_delimited(source, head, newline)


def _sniff_delimited(source: Source, head: bytes, newline: bytes) -> tuple[Table, list[Row]]:
    lines = list(islice((line for line in _LINE.finditer(head) if line[0].strip()), SAMPLE_LINES))
    if not lines:
        raise NidsmapError(f"{source.name} has no line end in its first 256 kB.", "Is it a table?")
    texts = [line[0].decode("utf-8-sig", "replace") for line in lines]
    separator = max(_SEPARATORS, key=lambda mark: _agreement(texts[:40], mark))
    rows = [_cells(text, separator) for text in texts]
    if all(len(row) == 1 and max(map(row[0].count, _SEPARATORS)) > 2 for row in rows):
        raise NidsmapError(
            f"{source.name} holds each row as one cell, in quotes.",
            "Split it (in Excel, `Text to Columns`) and save it again, or use the original.",
        )
    first, headed = _find_start(rows)
    if first == len(rows):
        raise NidsmapError(f"{source.name} holds no table.", "Download it again, or remove it.")
    names = rows[first] if headed else ()
    body = [row for row in rows[first + headed :] if any(row) and row != names]
    units = b""
    if headed and body and body[0] is rows[first + 1] and _are_units(body):
        units, body = lines[first + 1][0], body[1:]
    names = _fit_names(names, body, source)
    header = lines[first][0] if headed else b""
    skip = head.count(b"\n", 0, lines[first].start() + len(header)) + headed
    table = Table(source, "delimited", names, separator, newline, skip, header, units)
    return table, [row for row in body if len(row) == len(names)]


@contextmanager
def open_parquet(source: Source) -> Iterator[Any]:
    import pyarrow.parquet

    with source.open() as stream:
        try:
            whole = stream if stream.seekable() else io.BytesIO(stream.read())
            # By default it holds every column chunk that it will read, however long the file.
            yield pyarrow.parquet.ParquetFile(whole, buffer_size=1 << 16, pre_buffer=False)
        except pyarrow.ArrowException as error:
            raise OSError(str(error)) from error


def _sniff_parquet(source: Source) -> tuple[Table, list[Row]]:
    with open_parquet(source) as file:
        names = tuple(name.strip() for name in file.schema_arrow.names)
        synthetic = (file.metadata.metadata or {}).get(SYNTHETIC_KEY.encode()) == b"true"
        strays = any(unnumbered(names)) and _may_hold_strays(file)
        batch = next(file.iter_batches(SAMPLE_LINES), None)
        columns = [column.to_pylist() for column in batch.columns] if batch else []
    rows = [tuple("" if c is None else str(c) for c in row) for row in zip(*columns, strict=True)]
    return Table(source, "parquet", unnumbered(names), synthetic=synthetic, strays=strays), rows


def _may_hold_strays(file: Any) -> bool:
    """A header among the rows makes every column text, and a blank row leaves a null in each."""
    schema, about = file.schema, file.metadata
    named = [at for at in range(len(schema)) if not is_index(schema.column(at).name)]

    def has_nulls(group: Any) -> bool:
        counts = (group.column(at).statistics for at in named)
        return all(count is None or count.null_count != 0 for count in counts)

    text = all(schema.column(at).physical_type == "BYTE_ARRAY" for at in named)
    groups = map(about.row_group, range(about.num_row_groups))
    return bool(named) and (text or any(map(has_nulls, groups)))


def _cells(line: str, separator: str) -> Row:
    reader = csv.reader([line.replace("\r", "")], delimiter=separator, skipinitialspace=True)
    try:
        return tuple(map(str.strip, next(reader, ())))
    except csv.Error:  # a cell of more than 128 kB
        return ()


def _agreement(lines: list[str], separator: str) -> int:
    """How many cells lie in rows of equal width. Commas lose ties: they may be decimal marks."""
    widths = Counter(len(_cells(line, separator)) for line in lines)
    scores = [rows * (width - (separator == ",")) for width, rows in widths.items() if width > 1]
    return max(scores, default=int(separator == ","))


def _find_start(rows: list[Row]) -> tuple[int, bool]:
    """The header's row, or else the first row of data. Titles fill few cells."""
    filled = [sum(map(bool, row)) for row in rows]
    enough = median([count for count in filled if count] or [0]) / 2
    for data, row in enumerate(rows):
        if filled[data] > enough and _numbers(row) > filled[data] / 10 and unnumbered(row) == row:
            break
    else:
        data = len(rows)
    # Group headings may stand above the header, and rows that are mostly `?` below it.
    words = [len({*row} - {""}) - 2 * _numbers(unnumbered(row)) for row in rows[:data]]
    header = max(range(data), key=words.__getitem__, default=None)
    if header is not None and filled[header] > enough:
        return header, True
    while data and _numbers(rows[data - 1]) > max(1, filled[data - 1] / 2):
        data -= 1
    return data, False


def _numbers(row: Row) -> int:
    return sum(bool(NUMBER.fullmatch(cell.replace(",", "."))) for cell in row)


def _are_units(body: list[Row]) -> bool:
    return len(body) > 1 and not _numbers(body[0]) and all(map(_numbers, body[1:]))


def _fit_names(names: Row, body: list[Row], source: Source) -> Row:
    """One name a column, allowing for separators that trail the header or the rows."""
    widths = Counter(map(len, body))
    width = max(widths, key=lambda size: (widths[size], size == len(names)), default=len(names))
    spare = [row[len(names) :] for row in body if len(row) == width]
    if names and (any(names[width:]) or any(map(any, spare))):
        if widths[len(names)] or len(body) < 2:  # the others are damaged, and counted when read
            return names
        raise NidsmapError(
            f"{source.name} has {len(names)} names in its header but {width} cells in its rows.",
            "Name each column, an index too, and quote any cell that holds the separator.",
        )
    return unnumbered((*names, *[""] * width)[:width])
