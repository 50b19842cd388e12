"""Report a slip of the pen, then read on as it was meant, so that one slip is one diagnostic."""

import re
from collections.abc import Iterator

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Node
from nidsmap.mapping.names import nearest

_OTHER_WORDS = {
    "reason": "why",
    "because": "why",
    "concept": "exact",
    "name": "dataset",
    "columns": "fields",
    "column": "from",
    "description": "about",
    "note": "about",
    "group": "over",
    "filter": "where",
    "version": "nidsmap",
}
_HOLDS_FORMULAS = ("by", "between", "exact", "aggregated", "proxy")


def repair_keys(node: Node, known: list[str]) -> Iterator[Diagnostic]:
    """Leave the node with known keys only."""
    previous: Node | None = None
    rejoined = False
    for key, child in list(node.entries.items()):
        if key in known:
            previous, rejoined = child, False
            continue
        del node.entries[key]
        first, *rest = re.split(r"[:= ]+", key, maxsplit=1)
        bare = child.value is None and child.key is not None
        if bare and rest and first in known and first not in node.entries and " " not in rest[0]:
            hint = f"Write `{first}: {rest[0]}`, with a colon and a space."
            yield child.problem("unknown-key", f"`{key}` is not a key here.", hint, on_key=True)
            child.value = rest[0]
            _rename(node, child, first)
        elif bare and node.inline and previous and previous.text and not previous.quoted:
            if not rejoined:
                yield _split(previous, key)
            previous.value, previous.end = f"{previous.text}, {key}", (child.key or child).end
            rejoined = True
        else:
            previous = None
            meant = _OTHER_WORDS.get(key, "")
            meant = meant if meant in known else nearest(key, known) or ""
            hint = f"Did you mean `{meant}`?" if meant else f"The keys here are {', '.join(known)}."
            yield child.problem("unknown-key", f"`{key}` is not a key here.", hint, on_key=True)
            if meant and meant not in node.entries:
                _rename(node, child, meant)


def rejoin_lists(root: Node) -> Iterator[Diagnostic]:
    """`[coalesce(a, 0)]` is two items to YAML, the first with a bracket left open."""
    for node in root.walk():
        owner = next((step for step in reversed(node.path) if isinstance(step, str)), "")
        if not (node.inline and isinstance(node.value, list) and owner in _HOLDS_FORMULAS):
            continue
        items: list[Node] = []
        for item in node.value:
            last = items[-1] if items else None
            if last and not last.quoted and last.text.count("(") > last.text.count(")"):
                if "," not in last.text:
                    yield _split(last, item.text)
                last.value, last.end = f"{last.text}, {item.text}", item.end
            else:
                item.move((*node.path, len(items)))
                items.append(item)
        node.value[:] = items


def _split(before: Node, piece: str) -> Diagnostic:
    message = f"The comma after this ends the value, and cuts off `{piece}`."
    hint = 'Inside {} or [], put "quotes" round a value that holds a comma.'
    return before.problem("unquoted-comma", message, hint)


def _rename(node: Node, child: Node, key: str) -> None:
    child.move((*child.path[:-1], key))
    node.entries[key] = child
