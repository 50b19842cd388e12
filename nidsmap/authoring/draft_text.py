"""Lay a draft out as YAML that is pleasant to edit."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nidsmap.authoring.draft_fields import DraftField
from nidsmap.authoring.yaml_text import comment, flow, scalar

_WIDTH = 100
_OPENING = (
    "A draft by `nidsmap init`. A field with no match is unreviewed, and feeds no model.",
    "To decide one, move its suggestion into the braces, or give it `zero_fill: a reason`.",
)
_BLOCKS = ("layouts", "label", "classes", "fields", "groups", "derived")


def draft_text(head: Mapping[str, Any], fields: Sequence[DraftField], notes: Sequence[str]) -> str:
    """`head` is every key but `fields`."""
    lines = [*map(comment, (*_OPENING, *notes))]
    for key, value in head.items():
        lines += [""] * (key in _BLOCKS) + list(_entry(key, value, "", key in _BLOCKS))
    if own := [field for field in fields if not field.inherited]:
        lines += ["", "fields:", *(f"  {line}" for field in own for line in field.lines())]
    return "\n".join(lines) + "\n"


def _entry(key: str, value: Any, indent: str, block: bool) -> Iterator[str]:
    start = f"{indent}{scalar(key)}:"
    if block and isinstance(value, Mapping) and value:
        yield start
        for name, item in value.items():
            yield from _entry(name, item, indent + "  ", key == "layouts" or name in _BLOCKS)
    elif isinstance(value, list | tuple) and value:
        line = f"{start} [{flow(value[0])}"
        for item in map(flow, value[1:]):
            if len(line) + len(item) + 3 > _WIDTH:
                yield line + ","
                line = f"{indent}  {item}"
            else:
                line += f", {item}"
        yield line + "]"
    else:
        yield f"{start} {flow(value)}"
