"""What every text format shares: blocks of whole lines, and the count of those left out."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BufferedIOBase
from typing import TypeVar, cast

import numpy as np

from nidsmap.data.table import Table
from nidsmap.data.tally import BLANK, BROKEN, COMMENT, REPEATED_HEADER, TOO_LONG, TOO_SHORT, Tally
from nidsmap.errors import NidsmapError

ROW_BYTES = 1 << 20
HARMLESS = (BLANK, COMMENT, REPEATED_HEADER)
_QUOTE = ord('"')

Item = TypeVar("Item")


def line_blocks(table: Table, size: int) -> Generator[bytes, None, None]:
    """What lies below the header, about `size` bytes at a time. Each block ends a line."""
    with table.source.open_lines(table.newline) as stream:
        for _ in range(table.skip_lines):
            stream.readline()
        # Fresh memory costs more than the copy does, so one buffer serves every read.
        buffer = np.empty(size, np.uint8).data
        while filled := cast(BufferedIOBase, stream).readinto(buffer):
            end = stream.readline(ROW_BYTES)
            if len(end) == ROW_BYTES:
                raise NidsmapError(
                    f"{table.source.name} has a row of more than 1 MB.", "Is the file damaged?"
                )
            block = b"".join((buffer[:filled], end))
            if table.format == "delimited" and _QUOTE in block:  # a quoted cell may span lines
                quotes, rest = block.count(_QUOTE), [block]
                while quotes % 2 and rest[-1] and len(rest) < 1000:
                    rest.append(stream.readline(ROW_BYTES))
                    quotes += rest[-1].count(_QUOTE)
                block = b"".join(rest)
            block = block.removeprefix(BOM_UTF8)
            yield block if block.endswith(b"\n") else block + b"\n"


def ahead(blocks: Generator[Item, None, None]) -> Generator[Item, None, None]:
    """The next block is unpacked and checked while this one is parsed and used."""
    with closing(blocks), ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, blocks, None)
        while (found := coming.result()) is not None:
            coming = reader.submit(next, blocks, None)
            yield found


class Skips:
    """One file's skipped lines. A few damaged ones are counted; many stop the command."""

    def __init__(self, table: Table, tally: Tally) -> None:
        self._name, self._tally = table.source.name, tally
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}
        self.rows = 0

    def needs_line(self, reason: str) -> bool:
        return reason not in HARMLESS and reason not in self._first_lines

    def add(self, reason: str, line: int) -> None:
        if self.needs_line(reason):
            self._first_lines[reason] = line
            self._tally.first_skipped.setdefault(reason, f"{self._name}, line {line}")
        self._counts[reason] += 1
        self._tally.skipped[reason] += 1

    def check(self, fault: str, remedy: str) -> None:
        reasons = [reason for reason in (TOO_SHORT, TOO_LONG, BROKEN) if self._counts[reason]]
        damaged = sum(self._counts[reason] for reason in reasons)
        if damaged > max(3, self.rows / 100) or (damaged and not self.rows):
            first = min(self._first_lines[reason] for reason in reasons)
            raise NidsmapError(
                f"{self._name}: {damaged:,} of {self.rows + damaged:,} rows {fault}. "
                f"The first is on line {first}.",
                remedy,
            )
