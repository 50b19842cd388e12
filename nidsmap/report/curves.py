"""A learning curve, drawn in Braille dots to the width at hand."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.table import Table
from rich.text import Text

from nidsmap.report.figures import Drawn, Line, Lines

_SERIES = {
    "train_loss": ("Training loss", "cyan"),
    "validation_loss": ("Validation loss", "magenta"),
    "validation_f1": ("Validation F1", "green"),
}
_HEIGHT = 7
_GAP = 2
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # a character's bits, by row
_BLANK_BRAILLE = 0x2800


class LearningCurve:
    """One chart a measure, so that none is told apart by colour. The losses share a scale."""

    def __init__(self, curve: Sequence[Mapping[str, Any]]) -> None:
        self._epochs = len(curve)
        self._kept = next((at for at, epoch in enumerate(curve) if epoch.get("kept")), None)
        measured = {name: _points(curve, name) for name in _SERIES}
        self._series = {name: points for name, points in measured.items() if points}

    def drawn(self) -> Drawn:
        """The same curve for a page, where the losses can share a picture."""
        steps = [str(at + 1) for at in range(self._epochs)]
        mark = None if self._kept is None else (self._kept, f"epoch {self._kept + 1} was kept")
        figures = []
        for measure, title in (("loss", "Loss"), ("f1", "Attack F1")):
            names = [name for name in self._series if name.endswith(measure)]
            if lines := [Line(_SERIES[name][0], self._series[name], {}) for name in names]:
                figures.append(Lines(title, "epoch", steps, lines, mark=mark))
        return Drawn(Text("Learning curve") if figures else self, figures)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        kept = "" if self._kept is None else f": ▲ marks epoch {self._kept + 1}, which was kept"
        yield Text(f"Learning curve{kept}", "bold")
        if not self._series:
            yield Text("No epoch was measured.")
            return
        width = (options.max_width + _GAP) // len(self._series) - _GAP
        charts = Table.grid(padding=(0, _GAP))
        charts.add_row(*(Group(*self._chart(name, width)) for name in self._series))
        yield charts

    def _chart(self, name: str, width: int) -> Iterator[Text]:
        alike = [other for other in self._series if other.endswith(name.rpartition("_")[2])]
        values = [value for other in alike for value in self._series[other].values()]
        low, high = min(values), max(values)
        ticks = {0: f"{high:.3g}", _HEIGHT - 1: f"{low:.3g}"} if low < high else {}
        ticks = ticks or {_HEIGHT - 1: f"{low:.3g}"}
        margin = max(map(len, ticks.values()))
        columns = max(width - margin - 1, 4)

        def across(epoch: int) -> int:
            return round(epoch / max(self._epochs - 1, 1) * (2 * columns - 1))

        def down(value: float) -> int:
            return round(((high - value) / (high - low) if low < high else 1) * (4 * _HEIGHT - 1))

        title, colour = _SERIES[name]
        dots = [(across(epoch), down(value)) for epoch, value in self._series[name].items()]
        yield Text(title, no_wrap=True)
        for row, line in enumerate(_braille(dots, columns)):
            axis = f"{ticks.get(row, ''):>{margin}}{'┤' if row in ticks else '│'}"
            yield Text.assemble((axis, "dim"), (line, colour), no_wrap=True)
        foot = Text(f"{'':{margin}}└", "dim", no_wrap=True)
        mark = None if self._kept is None else across(self._kept) // 2
        for column in range(columns):
            foot.append(*(("▲", "not dim") if column == mark else ("─",)))
        yield foot
        last = f"epoch {self._epochs}" if self._epochs > 1 else ""
        yield Text(f"{'':{margin}} 1{last:>{columns - 1}}", "dim", no_wrap=True)


def _points(curve: Sequence[Mapping[str, Any]], name: str) -> dict[int, float]:
    values = enumerate(epoch.get(name) for epoch in curve)
    return {at: v for at, v in values if isinstance(v, int | float) and math.isfinite(v)}


def _braille(dots: list[tuple[int, int]], columns: int) -> list[str]:
    """The line through `dots`, at two across and four down to a character."""
    cells = [[0] * columns for _ in range(_HEIGHT)]
    for (x0, y0), (x1, y1) in pairwise([dots[0], *dots]):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
            cells[y // 4][x // 2] |= _DOTS[y % 4][x % 2]
    return ["".join(chr(_BLANK_BRAILLE + bits) for bits in row) for row in cells]
