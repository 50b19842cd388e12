"""Pick out the lines of delimited text that are not whole rows of data."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from nidsmap.data.headings import is_index, repeats
from nidsmap.data.table import Table
from nidsmap.data.tally import BLANK, COMMENT, NOT_DATA, REPEATED_HEADER, TOO_LONG, TOO_SHORT
from nidsmap.data.zeek import contradicts

OTHER_HEADER = "other_header"
_FILLER = b' \t\r\n"\0\x1a'
_TOTAL = re.compile(rb"(grand|sub)?totals?:?")


def stray_rows(
    block: bytes,
    starts: NDArray[np.intp],
    ends: NDArray[np.intp],
    widths: NDArray[np.int32],
    table: Table,
) -> Iterator[tuple[int, str]]:
    """The rows to skip, and why. Only those whose shape is suspect are looked at one by one."""
    data, separator = np.frombuffer(block, np.uint8), table.separator.encode()
    filler, header = _FILLER + separator, _bare(table.header_line)
    names = set(header.split(separator)) - {b""}
    opening = data[np.minimum(starts + np.arange(6)[:, None], ends - 1)]
    misfit = widths != len(table.names)
    header_sized = np.abs(ends - starts - len(table.header_line)) <= 2
    suspect = misfit | header_sized | np.isin(opening, list(filler), kind="table").all(axis=0)
    suspect[0] = True  # it may hold units
    # A repeated header may be spaced or quoted differently, but its first word is the same.
    for word in (header.lstrip(filler)[:2], b"to", b"gr"):
        suspect |= _holds(opening, word)
    # pandas numbers blank rows and repeated headers too, so those are known by their ends.
    indexes = len(list(takewhile(is_index, table.names))) if table.has_header else 0
    if indexes:
        closing = data[np.maximum(ends - np.arange(6, 1, -1)[:, None], starts)]
        suspect |= _holds(closing, header.rstrip(filler)[-2:])
        empty = 3 if b'"' in table.header_line else 1  # `"",` or `,`
        suspect |= ends - starts <= empty * len(table.names) + 10 * indexes
    for row in np.flatnonzero(suspect).tolist():
        line = block[starts[row] : ends[row]]
        bare = _bare(line)
        if not (line if misfit[row] else line.split(separator, indexes)[-1]).strip(filler):
            yield row, BLANK
        elif bare == header or (
            table.has_header
            and repeats(bare.decode(errors="replace").split(table.separator), table.names)
        ):
            yield row, REPEATED_HEADER
        elif bare == _bare(table.units_line) or _TOTAL.fullmatch(bare.partition(separator)[0]):
            yield row, NOT_DATA
        elif not (misfit[row] or header_sized[row]):
            continue
        elif len(names.intersection(bare.split(separator))) > len(names) * 0.75:
            yield row, OTHER_HEADER
        elif misfit[row]:
            yield row, TOO_SHORT if widths[row] < len(table.names) else TOO_LONG


def stray_lines(
    block: bytes,
    starts: NDArray[np.intp],
    ends: NDArray[np.intp],
    widths: NDArray[np.int32],
    table: Table,
) -> Iterator[tuple[int, str]]:
    """The same for ARFF and Zeek logs, which mark the lines that are no rows."""
    data, separator = np.frombuffer(block, np.uint8), table.separator.encode()
    comment, filler = b"%" if table.format == "arff" else b"#", _FILLER + separator
    suspect = (widths != len(table.names)) | np.isin(data[starts], list(comment + b"@" + filler))
    suspect |= data[ends - 2] == ord(separator)
    for row in np.flatnonzero(suspect).tolist():
        line = block[starts[row] : ends[row]]
        if not line.strip(filler):
            yield row, BLANK
        elif table.format == "arff" and _bare(line).startswith((b"@relation", b"@attribute")):
            yield row, OTHER_HEADER
        elif line.startswith(comment):
            yield row, OTHER_HEADER if comment == b"#" and contradicts(line, table) else COMMENT
        elif widths[row] > len(table.names):
            yield row, TOO_LONG
        # Both have a word for an empty cell, so a line that ends in a separator was cut off.
        elif widths[row] < len(table.names) or (line[-2:-1] == separator and all(table.nulls)):
            yield row, TOO_SHORT


def _holds(stretches: NDArray[np.uint8], word: bytes) -> NDArray[np.bool_]:
    """Which columns of bytes hold these two letters in turn, in either case."""
    letters, (first, second) = stretches | 0x20, word.ljust(2)
    return np.asarray(((letters[:-1] == first | 0x20) & (letters[1:] == second | 0x20)).any(axis=0))


def _bare(line: bytes) -> bytes:
    return line.removeprefix(BOM_UTF8).translate(None, b' _"\r\n').lower()
