"""Make a YAML document say something else, touching only the text that has to change."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from nidsmap.authoring.yaml_edit_splices import Span, Splices
from nidsmap.authoring.yaml_text import flow, scalar
from nidsmap.errors import NidsmapError
from nidsmap.mapping.document import Document, Node
from nidsmap.mapping.model import KeyPath

_SECTIONS = ("layouts", "label", "classes", "fields", "groups", "derived")
_ANCHOR = re.compile(r"(?:!\S*\s+)?&([\w-]+)")
_MERGE = "<<"


def editable(root: Node) -> Any:
    """Plain values, in which an anchor and its aliases are one object."""
    made: dict[int, Any] = {}

    def convert(node: Node) -> Any:
        if not isinstance(node.value, dict):
            return node.plain()
        if id(node.value) not in made:
            made[id(node.value)] = {key: convert(child) for key, child in node.value.items()}
        return made[id(node.value)]

    return convert(root)


def rewrite(
    document: Document, wanted: Any, stale: Mapping[KeyPath, re.Pattern[str]] | None = None
) -> str:
    """The text that reads as `wanted`. `stale` matches comments to drop from after some values."""
    wanted = _as_read(wanted)
    rewriter = _Rewriter(document)
    rewriter.change(document.root, wanted)
    for path, pattern in (stale or {}).items():
        if (node := document.at(path)).key:
            rewriter.text.drop_comment(node, pattern)
    text = rewriter.text.applied()
    if text != document.text:
        result = Document(text, document.path)
        if result.problems or result.root.plain() != wanted:
            raise NidsmapError(
                f"This change cannot be made without disturbing the rest of {document.path}.",
                "Make it in an editor.",
            )
    return text


def _as_read(value: Any) -> Any:
    """The reader takes every scalar as text."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, dict | Mapping):
        return {key: _as_read(item) for key, item in value.items()}
    return [*map(_as_read, value)] if isinstance(value, Sequence) else str(value)


class _Rewriter:
    """Walks the document in order, so it knows what each anchor holds when an alias needs it."""

    def __init__(self, document: Document) -> None:
        self.text = Splices(document)
        self._anchors: dict[str, Any] = {}

    def change(self, node: Node, wanted: Any, in_flow: bool = False) -> None:
        written = self.text.of(node)
        if written.startswith("*") and not self._is_block(node):
            name = written[1:]
            if name not in self._anchors or self._anchors[name] != wanted:
                # The first alias that is left with the old value becomes its anchor.
                heir = node.plain() == wanted
                self._anchors |= {name: wanted} if heir else {}
                self.text.replace(self.text.span(node), f"&{name} " * heir + flow(wanted))
            return
        anchor = _ANCHOR.match(written)
        same = node.plain() == wanted
        if same and "&" not in written and "*" not in written:
            return
        if node.value and wanted and type(node.value) is type(wanted) is not str:
            self._members(node, wanted)
        elif not same:
            self._replace(node, wanted, in_flow)
            self._anchors.pop(anchor[1] if anchor else "", None)
            return
        if anchor:
            self._anchors[anchor[1]] = wanted

    def _is_block(self, node: Node) -> bool:
        return isinstance(node.value, dict | list) and not re.fullmatch(
            r"\*[\w-]+", self.text.of(node)
        )

    def _replace(self, node: Node, wanted: Any, in_flow: bool) -> None:
        start, end = self.text.span(node)
        value = flow(wanted)
        if isinstance(wanted, str) and self.text.of(node)[:1] == "'" and wanted.isprintable():
            value = "'" + wanted.replace("'", "''") + "'"
        elif isinstance(wanted, str) and self.text.of(node)[:1] == '"' and value == wanted:
            value = f'"{wanted}"'
        if node.key is None:
            self.text.replace((start, end), value)
        elif not in_flow and _is_section(node.path, wanted):
            lines = _entry(node.path, wanted)[1:]
            self.text.replace((self.text.after_colon(node), end), "")
            self.text.insert_lines(end, node.key.start[1], lines)
        elif start < end and (node.inline or isinstance(node.value, str)):
            self.text.replace((start, end), value)
        else:
            self.text.replace_block(node, value)

    def _members(self, node: Node, wanted: Any) -> None:
        if isinstance(wanted, dict):
            own, wanted = self._unmerged(node, wanted)
            old, children = list(own), list(own.values())
            new = _in_place(old, list(wanted))
            values = [wanted[key] for key in new]
        else:
            children, values = node.items, wanted
            old, new = [repr(child.plain()) for child in children], [*map(repr, wanted)]
        spans = [self.text.member(child, node.inline) for child in children]

        def lines(at: int) -> list[str]:
            if isinstance(wanted, list):
                return [("" if node.inline else "- ") + flow(values[at])]
            return _entry((*node.path, new[at]), values[at], node.inline)

        steps: Sequence[tuple[str, int, int, int, int]] = [("equal", 0, len(old), 0, len(old))]
        if old != new:
            steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        for tag, first, last, start, stop in steps:
            paired = min(last - first, stop - start)
            for was, now in zip(range(first, last), range(start, stop), strict=False):
                if tag != "equal" and isinstance(wanted, dict):
                    self.text.replace_lines(spans[was], lines(now))
                elif old[was] != _MERGE:
                    self.change(children[was], values[now], node.inline)
            added = [line for at in range(start + paired, stop) for line in lines(at)]
            self._resize(spans, range(first + paired, last), added, node.inline)

    def _resize(self, spans: list[Span], gone: range, added: list[str], inline: bool) -> None:
        if gone:
            (self.text.remove_flow if inline else self.text.remove_block)(spans, gone)
        elif added:
            (self.text.add_flow if inline else self.text.add_block)(spans, gone.start, added)

    def _unmerged(self, node: Node, wanted: Any) -> tuple[dict[str, Node], Any]:
        """The entries that are written here, and those that must be. `<<` stays if it can."""
        if node.merge is None:
            return node.entries, wanted
        merged: dict[str, Any] = {}
        borrowed = [child for item in node.merge.items for child in item.entries.values()]
        own = {key: child for key, child in node.entries.items() if child not in borrowed}
        intact = True
        for item in node.merge.items:
            written = self.text.of(item)
            source = self._anchors.get(written[1:]) if written[:1] == "*" else item.plain()
            intact &= isinstance(source, dict)
            merged = (source if isinstance(source, dict) else {}) | merged
        if intact and merged.keys() <= wanted.keys():
            differing = {k: v for k, v in wanted.items() if k in own or merged.get(k) != v}
            wanted = {_MERGE: None} | differing
        members = sorted((own | {_MERGE: node.merge}).items(), key=lambda item: item[1].start)
        return dict(members), wanted


def _in_place(old: list[str], new: list[str]) -> list[str]:
    """`new`, with the keys that were there already in the order that they had."""
    before, after = set(old), set(new)
    kept = (key for key in old if key in after)
    return [next(kept) if key in before else key for key in new]


def _is_section(path: KeyPath, value: Any) -> bool:
    """Whether it is written a key to a line, as the built-in files do."""
    within = path[2:] if path[0] == "layouts" else path
    named = not within or (within[0] in _SECTIONS and within[1:] in ((), ("classes",)))
    return named and isinstance(value, dict) and bool(value)


def _entry(path: KeyPath, value: Any, inline: bool = False) -> list[str]:
    key = scalar(str(path[-1]))
    if inline or not _is_section(path, value):
        return [f"{key}: {flow(value)}"]
    inner = (line for name, item in value.items() for line in _entry((*path, name), item))
    return [f"{key}:", *(f"  {line}" for line in inner)]
