"""The parts that every command's report is laid out with."""

import shlex
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from nidsmap.report.text import plain

CAUTION = "bold yellow"
SYNTHETIC = "Synthetic: made from generated traffic, so it says nothing of real networks."
_WIDTH = 80


def sections(*parts: RenderableType | None) -> Group:
    return Group(*[item for part in parts if part is not None for item in (Text(), part)][1:])


def titled(title: str, synthetic: bool, *lines: str) -> Group:
    marks = [Text(SYNTHETIC, CAUTION)] if synthetic else []
    return Group(plain(title, "bold"), *marks, *map(plain, lines))


class Bullets(Table):
    """A table to a terminal, and a list to a page."""


def bullets(lines: Sequence[str], style: str = "") -> Table:
    table = Bullets.grid(Column(), Column(overflow="fold"), padding=(0, 1))
    for line in lines:
        table.add_row("-", plain(line, style))
    return table


def next_commands(commands: Sequence[Sequence[str]]) -> Group:
    return Group(Text("Try next", "bold"), *(plain(_command(words), "cyan") for words in commands))


def _command(words: Sequence[str]) -> str:
    """Broken with backslashes, since a line that the terminal wrapped could not be pasted."""
    lines = ["  nidsmap"]
    for word in map(shlex.quote, words):
        if len(lines[-1]) + len(word) + 3 > _WIDTH:
            lines.append("   ")
        lines[-1] += f" {word}"
    return " \\\n".join(lines)
