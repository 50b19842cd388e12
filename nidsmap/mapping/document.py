"""A YAML file as a tree of text that remembers where each part stands."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from nidsmap.mapping import typography
from nidsmap.mapping.diagnostics import Diagnostic, Severity
from nidsmap.mapping.model import KeyPath, Place

MAX_DEPTH = 20
MAX_VALUES = 200_000

LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


@dataclass(eq=False, slots=True)
class Node:
    """A value and its position. Lines and columns count from 0."""

    document: "Document"
    path: KeyPath
    value: "str | list[Node] | dict[str, Node] | None"
    start: tuple[int, int] = (0, 0)
    end: tuple[int, int] = (0, 0)
    quoted: bool = False
    inline: bool = False  # written with {} or []
    key: "Node | None" = None
    merge: "Node | None" = None  # the value of its `<<`
    size: int = 1
    misshapen: bool = False  # already reported, and blanked

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Node]":
        """A list's items. One value may stand for a list of one."""
        if self.value is None:
            return []
        return self.value if isinstance(self.value, list) else [self]

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(item.text for item in self.items)

    @property
    def place(self) -> Place:
        return Place(self.document.name, (self.key or self).start[0] + 1, self.path)

    def __getitem__(self, step: str | int) -> "Node":
        """A child, or an empty node in this one's position."""
        if isinstance(step, int):
            found = self.items[step] if step < len(self.items) else None
        else:
            found = self.entries.get(step)
        near = self.key or self
        return found or Node(self.document, (*self.path, step), None, near.start, near.end)

    def walk(self) -> "Iterator[Node]":
        yield self
        for child in self.value if isinstance(self.value, list) else self.entries.values():
            yield from child.walk()

    def move(self, path: KeyPath) -> None:
        """Give it a new path. What it borrows through an alias stays with the anchor."""
        old = self.path
        for node in self.walk():
            if node.path[: len(old)] == old:
                node.path = path + node.path[len(old) :]

    def holds(self, problem: Diagnostic) -> bool:
        """Whether the problem points into this value, its key, or what it borrows."""
        at = (problem.line - 1, problem.column - 1)
        return problem.file == str(self.document.path) and any(
            (node.key or node).start <= at <= node.end
            for node in self.walk()
            if node.key or node.value is not None or node.misshapen
        )

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def problem(
        self,
        code: str,
        message: str,
        hint: str = "",
        *,
        severity: Severity = "error",
        on_key: bool = False,
        within: tuple[int, int] | None = None,
    ) -> Diagnostic:
        """A diagnostic on this value, its key, or the characters `within` its text."""
        node = self.key if on_key and self.key else self
        (line, column), lines = node.start, self.document.lines
        source = lines[line] if line < len(lines) else ""
        end = node.end[1] if node.end[0] == line else len(source)
        if within and node.end[0] == line:
            column, end = (column + node.quoted + offset for offset in within)
        shown, length = str(self.document.path), max(1, end - column)
        return Diagnostic(
            code, severity, shown, line + 1, column + 1, length, message, hint, source
        )

    def warning(self, code: str, message: str, hint: str) -> Diagnostic:
        return self.problem(code, message, hint, severity="warning", on_key=True)


Locate = Callable[[Place], Node]


class _Refused(Exception):
    pass


class Document:
    """`root` is empty when the text is not YAML; `problems` then says why."""

    def __init__(self, text: str, path: Path, name: str = "") -> None:
        self.text, self.path, self.name = text, path, name or path.name
        self.lines = LINE_BREAK.split(text)
        self.problems: list[Diagnostic] = []
        self.root = Node(self, (), None)
        self._anchors: dict[str, Node] = {}
        try:
            self._parse()
        except yaml.YAMLError as error:
            self.root = Node(self, (), None)
            self.problems.append(self._syntax_problem(error))
        except _Refused as refusal:
            self.problems.append(refusal.args[0])

    def at(self, path: KeyPath) -> Node:
        node = self.root
        for step in path:
            node = node[step]
        return node

    def _parse(self) -> None:
        events = parse_events(self.text)
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, events, ())
                if self.root.value is None:
                    self.root = node
                elif node.value is not None:
                    message = "The file holds a second YAML document."
                    raise _Refused(node.problem("yaml-syntax", message, "Give it its own file."))

    def _node(self, event: Any, events: Iterator[Any], path: KeyPath) -> Node:
        node = Node(self, path, None, _position(event.start_mark), _position(event.end_mark))
        if len(path) > MAX_DEPTH:
            message = f"This is nested more than {MAX_DEPTH} deep."
            raise _Refused(node.problem("too-large", message, "No mapping needs that: flatten it."))
        if isinstance(event, yaml.AliasEvent):
            if (anchored := self._anchors.get(event.anchor or "")) is None:
                hint = 'Quote a pattern that starts with a star: "*flood".'
                raise _Refused(node.problem("yaml-syntax", "This alias names no anchor.", hint))
            node.value, node.size = anchored.value, anchored.size
            return node
        if isinstance(event, yaml.ScalarEvent):
            node.quoted = bool(event.style)
            node.value = event.value if node.quoted or event.value not in ("", "null") else None
            if not (node.quoted or event.value.isascii()):
                _refuse_lookalikes(node)
        else:
            node.inline = bool(event.flow_style)
            node.value = {} if isinstance(event, yaml.MappingStartEvent) else []
            self._fill(node, events)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _fill(self, node: Node, events: Iterator[Any]) -> None:
        merged: dict[str, Node] = {}
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            if isinstance(node.value, list):
                child = self._node(event, events, (*node.path, len(node.value)))
                node.value.append(child)
            else:
                key = self._node(event, events, (*node.path, ""))
                name = event.value if isinstance(event, yaml.ScalarEvent) else key.text
                child = self._node(next(events), events, (*node.path, name))
                child.key = key
                if name == "<<":
                    node.merge = child
                    for item in child.items:
                        item.move(node.path)
                        merged = item.entries | merged
                elif first := node.entries.get(name):
                    hint = f"It is first given on line {first.place.line}; keep one."
                    if node.path[-1:] == ("fields",):
                        hint += f" A second column of that name is `{name}.1`."
                    self.problems.append(
                        key.problem("repeated-key", f"`{name}` is repeated.", hint)
                    )
                else:
                    node.entries[name] = child
            node.size += child.size
            if node.size > MAX_VALUES:
                message = f"The file expands to more than {MAX_VALUES:,} values."
                raise _Refused(child.problem("too-large", message, "Use fewer aliases."))
            node.end = child.end
        if node.inline:
            node.end = _position(event.end_mark)
        if merged:
            node.value = merged | node.entries

    def _syntax_problem(self, error: yaml.YAMLError) -> Diagnostic:
        mark = getattr(error, "problem_mark", None)
        where = _position(mark) if mark else (0, 0)
        cause = getattr(error, "problem", None) or getattr(error, "reason", error)
        if isinstance(error, yaml.reader.ReaderError):
            read = typography.with_plain_spaces(self.text).encode()[: error.position]
            before = LINE_BREAK.split(read.decode(errors="ignore"))
            where = len(before) - 1, len(before[-1])
        line = self.lines[min(where[0], len(self.lines) - 1)]
        opened, context = getattr(error, "context_mark", None), getattr(error, "context", "") or ""
        hint = "Check the indentation and brackets, and quote text that holds `: `, `[` or `{`."
        above = self.lines[where[0] - 1] if 0 < where[0] <= len(self.lines) else ""
        if isinstance(error, yaml.reader.ReaderError):
            hint = "Delete the character here, which an editor may not show."
        elif shown := typography.syntax_hint(line, where[1], above):
            hint = shown
        elif opened and opened.line < where[0] and ("flow" in context or "quoted" in context):
            # The parser notices lines later, where nothing is wrong.
            hint = f"What opens here is still open on line {where[0] + 1}: close it."
            where = _position(opened)
        node = Node(self, (), None, where, where)
        return node.problem("yaml-syntax", f"This is not valid YAML: {cause}.", hint)


def _refuse_lookalikes(node: Node) -> None:
    """They make valid YAML that says something else than it shows."""
    # A sentence may start with a quotation, but then it closes it.
    prose = node.path and node.path[-1] in typography.PROSE
    if prose and sum(map(node.text.count, typography.CURLY)) != 1:
        return
    if node.text.startswith(typography.CURLY):
        message = "This starts with a curly quote."
        raise _Refused(node.problem("yaml-syntax", message, typography.STRAIGHTEN))
    if not prose and (found := typography.INVISIBLE.search(node.text)):
        message = f"This holds an invisible character (U+{ord(found[0]):04X})."
        raise _Refused(node.problem("yaml-syntax", message, "Type it again.", within=found.span()))


def parse_events(text: str) -> Iterator[Any]:
    return iter(yaml.parse(typography.with_plain_spaces(text), Loader=yaml.CSafeLoader))


def _position(mark: Any) -> tuple[int, int]:
    return mark.line, mark.column
