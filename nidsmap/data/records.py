"""Cut delimited text into blocks that hold only whole rows of the right width.

Polars pads short rows and, once columns are selected, cuts long ones without a word. So the
separators of every row are counted here first, with NumPy, at several times its parsing speed.
"""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from nidsmap.data.arff import as_csv
from nidsmap.data.blocks import Skips, line_blocks
from nidsmap.data.strays import OTHER_HEADER, stray_lines, stray_rows
from nidsmap.data.table import Table
from nidsmap.data.tally import Tally
from nidsmap.data.zeek import as_rows
from nidsmap.errors import NidsmapError

_CACHE_BYTES = 1 << 18
_QUOTE, _NEWLINE = b'"\n'

Bytes = NDArray[np.uint8]


def whole_rows(table: Table, tally: Tally, size: int) -> Generator[tuple[bytes, int], None, None]:
    """Blocks of about `size` bytes, each with its number of rows. Other lines are tallied."""
    line, skips = table.skip_lines + 1, Skips(table, tally)
    strays = stray_rows if table.format == "delimited" else stray_lines
    for block in line_blocks(table, size):
        if table.format == "arff":
            block = as_csv(block, table.source)
        elif table.format == "zeek":
            block = as_rows(block, table)
        block, ends, widths = _measure(block, table.separator, quoting=table.format != "zeek")
        starts = np.concatenate(([0], ends[:-1]))
        faults = dict(strays(block, starts, ends, widths, table))
        for row, reason in faults.items():
            number = line + block.count(b"\n", 0, starts[row]) if skips.needs_line(reason) else 0
            if reason == OTHER_HEADER:
                raise NidsmapError(
                    f"{table.source.name} has another header on line {number}.",
                    "Keep each table in a file of its own.",
                )
            skips.add(reason, number)
        line += block.count(b"\n") if _QUOTE in block else len(ends)
        if faults:
            cuts = list(faults)
            spans = zip([0, *ends[cuts]], [*starts[cuts], len(block)], strict=True)
            block = b"".join(block[start:end] for start, end in spans)
        if block:
            skips.rows += len(ends) - len(faults)
            yield block, len(ends) - len(faults)
    skips.check(
        f"do not have {len(table.names)} cells",
        "Mend or remove them. Tables of different widths belong in separate files.",
    )


def _measure(
    block: bytes, separator: str, quoting: bool
) -> tuple[bytes, NDArray[np.intp], NDArray[np.int32]]:
    """The block with regular quoting, where each of its rows ends, and how many cells each has."""
    data = np.frombuffer(block, np.uint8)
    quoted = quoting and _QUOTE in block
    if quoted and not _quotes_pair_up(data, separator):
        lines = (line.removeprefix(BOM_UTF8) for line in block.split(b"\n"))
        block = b"\n".join(_requote(line, separator) if _QUOTE in line else line for line in lines)
        data = np.frombuffer(block, np.uint8)
    outside = ~np.logical_xor.accumulate(data == _QUOTE) if quoted else None
    found, bits = [], []
    for start in range(0, len(data), _CACHE_BYTES):
        part = slice(start, start + _CACHE_BYTES)
        separators, newlines = data[part] == ord(separator), data[part] == _NEWLINE
        if outside is not None:
            separators &= outside[part]
            newlines &= outside[part]
        found.append(np.flatnonzero(newlines) + (start + 1))
        bits.append(np.packbits(separators, bitorder="little"))
    ends = np.concatenate(found)
    # Files joined with `cat` keep their byte-order marks.
    if (data[ends[:-1]] == BOM_UTF8[0]).any() and b"\n" + BOM_UTF8 in block:
        return _measure(re.sub(b"\n(?:%b)+" % BOM_UTF8, b"\n", block), separator, quoting)
    return block, ends, np.diff(_count_before(np.concatenate(bits), ends), prepend=0) + 1


def _count_before(bits: Bytes, places: NDArray[np.intp]) -> NDArray[np.int32]:
    """How many of the packed bits are set before each place, counted 64 at a time."""
    words = np.pad(bits, (0, 8 - len(bits) % 8)).view("<u8")
    word, bit = np.divmod(places, 64)
    beyond = np.bitwise_count(words[word] >> bit.astype(np.uint64))
    through: NDArray[np.int32] = np.bitwise_count(words).cumsum(dtype=np.int32)[word]
    through -= beyond
    return through


def _quotes_pair_up(data: Bytes, separator: str) -> bool:
    """Whether every quote opens a cell, closes one, or is doubled inside one."""
    quotes = np.flatnonzero(data == _QUOTE)
    edges = list(separator.encode() + b'"\r\n')
    beside = np.concatenate((data[quotes[::2] - 1], data[quotes[1::2] + 1]))
    return len(quotes) % 2 == 0 and bool(np.isin(beside, edges, kind="table").all())


def _requote(line: bytes, separator: str) -> bytes:
    """One line with stray quotes escaped. If a quote never closes, the row was cut off."""
    text = line.decode(errors="replace").replace("\r", "")
    try:
        cells = next(csv.reader([text + "\n"], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return b"cut"
    if cells[-1].endswith("\n"):
        return b"cut"
    return separator.join('"' + cell.replace('"', '""') + '"' for cell in cells).encode()
