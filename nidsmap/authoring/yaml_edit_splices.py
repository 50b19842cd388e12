"""Cut and insert text at a YAML document's nodes, minding commas, indents and line ends."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from nidsmap.mapping.document import LINE_BREAK, Document, Node

Span = tuple[int, int]

_COLON = re.compile(r"\s*:")
_COMMA = re.compile(r"[ \t]*,?[ \t]*")
_ENDS_LINE = re.compile(r"[ \t]*,?[ \t]*[\r\n]")


class Splices:
    """Changes by position in the original text, which are all made at the end."""

    def __init__(self, document: Document) -> None:
        self._text = text = document.text
        breaks = list(LINE_BREAK.finditer(text))
        self._starts = [0, *(found.end() for found in breaks)]
        self._ends = [*(found.start() for found in breaks), len(text)]
        self._newline = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
        self._splices: list[tuple[int, int, str]] = []

    def applied(self) -> str:
        parts, done = [], 0
        for start, end, text in sorted(self._splices, key=lambda splice: splice[:2]):
            parts += [self._text[done:start], text]
            done = max(done, end)
        return "".join(parts) + self._text[done:]

    def span(self, node: Node) -> Span:
        start, end = self._offset(node.start), self._offset(node.end)
        # A block scalar's end lies beyond its line break.
        while end > start and self._text[end - 1].isspace():
            end -= 1
        return start, end

    def of(self, node: Node) -> str:
        return self._text[slice(*self.span(node))]

    def member(self, node: Node, inline: bool) -> Span:
        """An entry with its key, or an item with its dash."""
        start, end = self.span(node)
        if node.key:
            start = self._offset(node.key.start)
        if not inline:
            before = self._text[self._line(start)[0] : start].rstrip()
            if not node.key or before.endswith("?"):
                start = self._text.rfind("?" if node.key else "-", 0, start)
        return start, end

    def after_colon(self, node: Node) -> int:
        end = self.span(node.key or node)[1]
        return found.end() if (found := _COLON.match(self._text, end)) else end

    def replace(self, span: Span, text: str) -> None:
        self._splices.append((*span, text))

    def replace_lines(self, span: Span, lines: Sequence[str]) -> None:
        self.replace(span, self._break(self._column(span[0])).join(lines))

    def replace_block(self, node: Node, value: str) -> None:
        """Put a value on its key's line, before any comment there."""
        colon, end = self.after_colon(node), self.span(node)[1]
        rest = self._text[colon : self._line(colon)[1]]
        comment = rest if end > colon + len(rest) and rest.lstrip().startswith("#") else ""
        self.replace((colon, max(colon, end)), f" {value}{comment}")

    def insert_lines(self, after: int, indent: int, lines: Sequence[str]) -> None:
        end = self._line(after)[1]
        self.replace((end, end), "".join(self._break(indent) + line for line in lines))

    def drop_comment(self, node: Node, pattern: re.Pattern[str]) -> None:
        end = self.span(node)[1]
        if found := pattern.match(self._text, end, self._line(end)[1]):
            self.replace(found.span(), "")

    def add_block(self, spans: Sequence[Span], at: int, lines: Sequence[str]) -> None:
        start, indent = spans[0][0], self._column(spans[0][0])
        if at:
            spaced = indent == 0 and lines[0].endswith(":") and len(lines) > 1
            self.insert_lines(spans[at - 1][1], indent, [""] * spaced + list(lines))
        else:
            self.replace((start, start), "".join(line + self._break(indent) for line in lines))

    def remove_block(self, spans: Sequence[Span], gone: range) -> None:
        for at in gone:
            start, end = spans[at]
            if self._opens_line(start) and (line := bisect_right(self._starts, start) - 1):
                self.replace((self._ends[line - 1], self._line(end)[1]), "")
            else:  # it follows a dash, which the next one takes over
                self.replace((start, spans[gone.stop][0]), "")
                return

    def add_flow(self, spans: Sequence[Span], at: int, members: Sequence[str]) -> None:
        start, end = spans[max(at - 1, 0)]
        alone = self._opens_line(start) and _ENDS_LINE.match(self._text, end)
        comma = "," + (self._break(self._column(start)) if alone else " ")
        if at:
            self.replace((end, end), "".join(comma + member for member in members))
        else:
            self.replace((start, start), "".join(member + comma for member in members))

    def remove_flow(self, spans: Sequence[Span], gone: range) -> None:
        start, end = spans[gone.start][0], spans[gone.stop - 1][1]
        previous = spans[gone.start - 1][1] if gone.start else None
        if gone.stop < len(spans) and spans[gone.stop][0] <= self._line(end)[1]:
            end = spans[gone.stop][0]
        elif previous is not None and "#" not in self._text[previous:start]:
            start = previous
        else:
            end = found.end() if (found := _COMMA.match(self._text, end)) else end
            if self._opens_line(start) and end == self._line(end)[1]:
                start = self._ends[bisect_right(self._starts, start) - 2]
        self.replace((start, end), "")

    def _offset(self, position: tuple[int, int]) -> int:
        line, column = position
        return self._starts[line] + column if line < len(self._starts) else len(self._text)

    def _line(self, offset: int) -> Span:
        line = bisect_right(self._starts, offset) - 1
        return self._starts[line], self._ends[line]

    def _column(self, offset: int) -> int:
        return offset - self._line(offset)[0]

    def _opens_line(self, offset: int) -> bool:
        return not self._text[self._line(offset)[0] : offset].strip()

    def _break(self, indent: int) -> str:
        return self._newline + " " * indent
