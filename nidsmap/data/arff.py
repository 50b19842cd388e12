"""Weka's ARFF: a header of `@attribute` lines, then rows that are nearly CSV."""

import csv
import re
from codecs import BOM_UTF8
from itertools import islice

from nidsmap.data.sources import Source
from nidsmap.data.table import Row, Table
from nidsmap.errors import NidsmapError

ARFF_START = re.compile(rb"(?i)(\s*+%.*\n)*+\s*+@relation")
_QUOTED = rb"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rb"(?i)@attribute\s+(%b|[^\s{]+)\s*(\S+)" % _QUOTED)
_TOKEN = re.compile(rb"""[ ]*(%b)[ ]*|(%%.*)|(['"].*)""" % _QUOTED)
_ESCAPES = {b"t": b"\t", b"n": b" ", b"r": b" "}  # a row stays on one line
_UNUSUAL = re.compile(rb'["%\\]')


def sniff_arff(source: Source, newline: bytes, rows: int) -> tuple[Table, list[Row]]:
    names, skip = [], 0
    with source.open_lines(newline) as stream:
        for skip, raw in enumerate(stream, 1):
            line = raw.removeprefix(BOM_UTF8).strip()
            if line.lower().startswith(b"@data"):
                break
            if (found := _ATTRIBUTE.match(line)) and found[2].lower() != b"relational":
                names.append(_unquoted(found[1]).decode(errors="replace").strip())
            elif line and not line.lower().startswith((b"%", b"@relation")):
                if names and not line.startswith(b"@") and re.search(rb"[,}]$", line):
                    continue  # a long list of values goes on
                raise NidsmapError(
                    f"{source.name}, line {skip}: an ARFF header needs a plain `@attribute NAME "
                    "TYPE` or `@data` here.",
                    "Mend the line, or save the table as CSV.",
                )
        else:
            names = []
        if not names:
            raise NidsmapError(
                f"{source.name} is ARFF, but lacks its `@attribute` or `@data` lines.",
                "It seems cut off. Download it again.",
            )
        head = b"".join(islice(stream, rows))
    separator = "\t" if head.count(b"\t") > head.count(b",") else ","
    lines = as_csv(head, source).decode(errors="replace").replace("\r", "").split("\n")
    cells = (next(csv.reader([x], delimiter=separator, skipinitialspace=True), []) for x in lines)
    sample = [
        tuple("" if cell.strip() == "?" else cell.strip() for cell in row)
        for row in cells
        if len(row) == len(names) and row != ["%"]
    ]
    return Table(source, "arff", tuple(names), separator, newline, skip, nulls=("?",)), sample


def as_csv(block: bytes, source: Source) -> bytes:
    """Rows with CSV's quoting, line for line. A line of comment becomes a bare `%`."""
    if b"{" in block and re.search(rb"(?m)^[ \t]*\{", block):
        raise NidsmapError(
            f"{source.name} is sparse ARFF, which cannot be read.",
            "Save it in full (in Weka, with the SparseToNonSparse filter), or as CSV.",
        )
    if not any(mark in block for mark in b'"%\\'):
        return block.replace(b"'", b'"')
    return b"\n".join(
        _convert(line) if _UNUSUAL.search(line) else line.replace(b"'", b'"')
        for line in block.split(b"\n")
    )


def _convert(line: bytes) -> bytes:
    def token(found: re.Match[bytes]) -> bytes:
        if found[1]:
            return b'"%b"' % _unquoted(found[1]).replace(b'"', b'""')
        return b'"' if found[3] else b""  # a quote that never closes marks the row as cut off

    return b"%" if line.lstrip().startswith(b"%") else _TOKEN.sub(token, line)


def _unquoted(text: bytes) -> bytes:
    if not text.startswith((b"'", b'"')):
        return text
    return re.sub(rb"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text[1:-1])
