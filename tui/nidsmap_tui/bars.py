"""The title line and the coverage bars that the overview and the review share."""

from rich.text import Text
from textual.widget import Widget
from textual.widgets import Static

from nidsmap.mapping.coverage import STATES, filled_share
from nidsmap.report.coverage import COLOURS, GLYPHS, coverage_bar
from nidsmap.report.text import plain
from nidsmap.workflows.overview import Families

_NAME, _SHARE, _GAP = 10, 5, 2
_NARROW_CELL, _WIDE_CELL = 26, 38


def fitted(text: Text, width: int) -> Text:
    """One line of exactly this many cells."""
    line = Text(" ").join(text.split("\n")) if "\n" in text.plain else text.copy()
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


class Title(Static):
    DEFAULT_CSS = """
    Title { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap;
            text-overflow: ellipsis; }
    """

    def say(self, text: Text | str) -> None:
        self.update(Text.assemble(("nidsmap", "bold cyan"), "  ", text))


class CoverageBars(Widget):
    """One bar for all fields, with the legend, over a bar for each family."""

    DEFAULT_CSS = "CoverageBars { height: auto; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self.families: Families = {}

    def show(self, families: Families) -> None:
        if families != self.families:
            resized = len(families) != len(self.families)
            self.families = families
            self.refresh(layout=resized)

    def render(self) -> Text:
        if not self.families:
            return Text()
        width = self.screen.size.width - 2
        total = {name: sum(f[name] for f in self.families.values()) for name in STATES}
        legend = Text("  ").join(
            Text.assemble((GLYPHS[name], COLOURS[name]), f" {total[name]} {name}")
            for name in STATES
            if total[name]
        )
        across = max(1, (width + _GAP) // (_NARROW_CELL if width < 110 else _WIDE_CELL))
        cell = (width + _GAP) // across - _GAP
        lines = [fitted(_bar(Text("all", "bold"), total, cell) + " " * _GAP + legend, width)]
        if len(lines[0].plain.rstrip()) < cell + _GAP + legend.cell_len:
            lines = [fitted(Text(f"{filled_share(total):.0%}  ", "bold") + legend, width)]
        bars = [_bar(plain(name), counts, cell) for name, counts in self.families.items()]
        lines += [Text(" " * _GAP).join(bars[i : i + across]) for i in range(0, len(bars), across)]
        return Text("\n", no_wrap=True).join(lines)


def _bar(name: Text, counts: dict[str, int], width: int) -> Text:
    bar = coverage_bar(counts, max(1, width - _NAME - _SHARE - 1))
    return Text.assemble(fitted(name, _NAME), " ", bar, f"{filled_share(counts):{_SHARE}.0%}")
