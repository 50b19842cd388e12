"""How to read one source: what sniffing finds out, and reading needs."""

from dataclasses import dataclass
from typing import Literal

from nidsmap.data.sources import Source

Row = tuple[str, ...]
Key = tuple[str, ...]  # the way to a value in a JSON object, outermost first


@dataclass(frozen=True)
class Table:
    """Columns are known by position, since names may repeat."""

    source: Source
    format: Literal["delimited", "parquet", "arff", "zeek", "json"]
    names: Row  # trimmed; all empty when there is no header
    separator: str = ","
    newline: bytes = b"\n"
    skip_lines: int = 0  # the header and all above it
    header_line: bytes = b""
    units_line: bytes = b""  # a row without numbers just below the header
    synthetic: bool = False  # by its own metadata
    strays: bool = False  # Parquet: some rows may be blank, or the header again
    nulls: Row = ()  # the format's own words for an empty cell
    keys: tuple[tuple[Key, ...], ...] = ()  # JSON: where each column's value may be
    # JSON: the columns that tell this table's records from those of another log, and all that
    # such a record may hold.
    telling: tuple[int, ...] = ()
    declared: frozenset[str] = frozenset()

    @property
    def has_header(self) -> bool:
        return any(self.names)

    @property
    def is_log(self) -> bool:
        return self.format in ("zeek", "json")
