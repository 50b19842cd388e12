"""JSON lines: one object a line, with nested keys joined by dots."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Any

from nidsmap.data.sources import Source
from nidsmap.data.table import Key, Row, Table
from nidsmap.errors import NidsmapError

# A log that was cut from a longer one may start in the middle of a line.
JSON_START = re.compile(rb'[\s\0]*+(\[\s*)?\{\s*"|.*\}\s*\n\s*\{\s*"')
FILLER = b" \t\r\n\0\x1a"
EMPTY = ("", "[]", "{}")
FEW = 1 / 3
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)


def sniff_json(source: Source, head: bytes, newline: bytes) -> tuple[Table, list[Row]]:
    """The columns are the keys of the first objects. Later ones may have more."""
    keys: dict[str, dict[Key, None]] = {}
    records, lines = [], [line for line in head.split(b"\n") if line.strip(FILLER)]
    for line in lines:
        if found := leaves(line):
            records.append({".".join(key): text for key, text in found.items()})
            for key in found:
                keys.setdefault(".".join(key), {})[key] = None
    if len(records) < len(lines) / 2 or not records:
        raise NidsmapError(
            f"{source.name} is JSON, but not one whole object a line.",
            "Convert it: `jq -c '.[]'` for an array, `jq -c .` for indented objects.",
        )
    ways = tuple(map(tuple, keys.values()))
    table = Table(source, "json", tuple(keys), newline=newline, keys=ways)
    return table, [tuple(record.get(name, "") for name in keys) for record in records]


def leaves(line: bytes) -> dict[Key, str] | None:
    """Each value of a line's object as text, or None if the line is not one whole object."""
    try:
        record = _DECODER.decode(line.removeprefix(BOM_UTF8).strip(FILLER).decode(errors="replace"))
        return dict(_walk(record, ())) if isinstance(record, dict) else None
    except (ValueError, RecursionError):
        return None


def is_stranger(held: int, telling: int, undeclared: int) -> bool:
    """Whether a record is of another log: it has few telling columns, and more of its own."""
    return held < telling * FEW and undeclared > held


def _walk(record: dict[str, Any], above: Key) -> Iterator[tuple[Key, str]]:
    for name, value in record.items():
        key = (*above, _encodable(name))
        if isinstance(value, dict):
            yield from _walk(value, key)
        elif isinstance(value, str):
            yield key, _encodable(value)
        elif type(value) in (int, float):
            yield key, repr(value)
        else:
            empty = value is None or value == []
            yield key, "" if empty else _encodable(json.dumps(value, ensure_ascii=False))


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()
