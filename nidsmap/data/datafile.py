"""A file that has been recognised as one layout of a dataset."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nidsmap.data.tables import Table
from nidsmap.mapping.model import FILE_NAME, Layout


@dataclass(frozen=True)
class DataFile:
    table: Table
    layout: Layout
    headings: tuple[str, ...]  # a name for each column: the file's, or else the layout's
    positions: dict[str, int]  # by field name
    label_positions: tuple[int, ...]
    also_positions: tuple[int, ...]  # the other columns that state the answer
    undeclared: tuple[str, ...]
    decimal_marks: frozenset[str] = frozenset()
    ordered: bool = False
    clocked: bool = False  # a clock confirms the order
    order_note: str = ""  # why a time-ordered layout is taken as arbitrary
    synthetic: bool = False
    passed_over: tuple[str, ...] = ()  # logs of other kinds that lie beside it
    root: Path = Path()  # the file or folder that was opened; no output may land there

    def __hash__(self) -> int:
        return hash(self.table)

    @property
    def path(self) -> Path:
        return self.table.source.path

    @property
    def name(self) -> str:
        return self.table.source.name

    @property
    def present(self) -> frozenset[str]:
        return frozenset(self.positions)

    @property
    def name_label(self) -> str:
        """The file's name without its suffixes, if that is the label."""
        if self.layout.label and self.layout.label.columns == (FILE_NAME,):
            return re.sub(r"(?<=.)(\.[A-Za-z][A-Za-z0-9]*)+$", "", self.table.source.base_name)
        return ""

    @property
    def labelled(self) -> bool:
        return bool(self.label_positions or self.name_label)

    def digest(self) -> str:
        """A hash of the content, and of the name where that is the label."""
        return self._digest

    @cached_property
    def _digest(self) -> str:
        source = self.table.source
        digest = hashlib.sha256(self.name_label.encode(errors="replace"))
        with source.open(unpack=False) as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
        return digest.hexdigest()
