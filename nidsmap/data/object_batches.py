"""Read JSON lines in batches. Polars takes whole blocks; Python looks only at what it refuses."""

from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from typing import Any

import msgspec
import polars as pl

from nidsmap.data.blocks import Skips, ahead, line_blocks
from nidsmap.data.objects import EMPTY, FEW, FILLER, is_stranger, leaves
from nidsmap.data.table import Key, Table
from nidsmap.data.tally import BLANK, BROKEN, OTHER_RECORD, Tally


class _AnyObject(msgspec.Struct):
    """Decoding into this checks a line's syntax and builds nothing."""


def read_objects(
    table: Table, columns: list[int], tally: Tally, plain: set[int], nulls: list[str], size: int
) -> Iterator[pl.DataFrame]:
    wanted = {str(at): table.keys[at] for at in (*columns, *table.telling)} or {"": (("",),)}
    skips, first = Skips(table, tally), 1
    with closing(ahead(line_blocks(table, size))) as blocks:
        for block in blocks:
            count = block.count(b"\n")
            places: Collection[int] = range(count)
            cells = _parse(block, count, wanted)
            if cells is None:
                lines = _whole_lines(block, first, skips)
                places, cells = lines, _parse(b"\n".join(lines.values()), len(lines), wanted)
                if cells is None:
                    cells = _parse_slowly(lines.values(), wanted)
            cells = cells.select(pl.when(~pl.all().is_in(EMPTY)).then(pl.all()).name.keep())
            if strangers := _strangers(cells, block, places, table):
                for place in strangers.values():
                    skips.add(OTHER_RECORD, first + place)
                cells = cells.filter(~pl.int_range(pl.len()).is_in(list(strangers)))
            first += count
            skips.rows += cells.height
            if cells.height:
                typed = [_numbers(cells[str(at)], at in plain) for at in columns]
                yield pl.DataFrame(typed or None, height=cells.height)
    skips.check("are not whole JSON objects", "Mend or remove them. Each takes one line.")


def _parse(block: bytes, rows: int, wanted: dict[str, tuple[Key, ...]]) -> pl.DataFrame | None:
    """Every value as text, or None unless each line is an object that fits the schema."""
    tree: dict[str, Any] = {}
    for key in (key for keys in wanted.values() for key in keys):
        node = tree
        for name in key[:-1]:
            node = node.setdefault(name, {})
            if node is None:
                return None
        if node.setdefault(key[-1], None) is not None:
            return None  # wanted both as a value and as an object
    try:
        nested = pl.read_ndjson(block, schema=_schema(tree))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        return None
    if nested.height != rows:
        return None
    return pl.DataFrame({name: _first_found(nested, keys) for name, keys in wanted.items()})


def _schema(tree: dict[str, Any]) -> dict[str, Any]:
    return {name: pl.Struct(_schema(node)) if node else pl.String for name, node in tree.items()}


def _first_found(nested: pl.DataFrame, keys: tuple[Key, ...]) -> pl.Series:
    found = []
    for key in keys:
        column = nested.get_column(key[0])
        for name in key[1:]:
            column = column.struct.unnest().get_column(name)
        found.append(column)
    return pl.select(pl.coalesce(found)).to_series()


def _whole_lines(block: bytes, first: int, skips: Skips) -> dict[int, bytes]:
    check, whole = msgspec.json.Decoder(_AnyObject).decode, {}
    for place, line in enumerate(block.split(b"\n")[:-1]):
        try:
            check(line)
        except (ValueError, RecursionError):
            if leaves(line) is None:  # it allows what loggers write: NaN, stray bytes
                skips.add(BROKEN if line.strip(FILLER) else BLANK, first + place)
                continue
        whole[place] = line
    return whole


def _parse_slowly(lines: Collection[bytes], wanted: dict[str, tuple[Key, ...]]) -> pl.DataFrame:
    rows = []
    for line in lines:
        found = leaves(line) or {}
        rows.append([next(filter(None, map(found.get, keys)), None) for keys in wanted.values()])
    return pl.DataFrame(rows, schema=dict.fromkeys(wanted, pl.String), orient="row")


def _strangers(
    cells: pl.DataFrame, block: bytes, places: Collection[int], table: Table
) -> dict[int, int]:
    """The rows that are records of another log, each with its line in the block."""
    if not table.telling:
        return {}
    filled = (pl.col(str(at)).is_not_null() for at in table.telling)
    held = cells.select(pl.sum_horizontal(filled)).to_series()
    suspects = (held < len(table.telling) * FEW).arg_true().to_list()
    lines, at = (block.split(b"\n"), list(places)) if suspects else ([], [])
    strangers = {}
    for row in suspects:
        names = {".".join(key) for key, text in (leaves(lines[at[row]]) or {}).items() if text}
        if is_stranger(held[row], len(table.telling), len(names - table.declared)):
            strangers[row] = at[row]
    return strangers


def _numbers(cells: pl.Series, plain: bool) -> pl.Series:
    if plain:
        with suppress(pl.exceptions.InvalidOperationError):
            return cells.cast(pl.Float64)
    return cells
