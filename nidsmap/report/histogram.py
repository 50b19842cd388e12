"""Histograms stacked on one axis, and numbers short enough to label it."""

import math
from collections.abc import Iterator, Sequence

from rich.text import Text

from nidsmap.authoring.distribution import Axis, Distribution

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SUFFIXES = ("", "k", "M", "G", "T")
_MOST_BINS = 60


def short_number(value: float, digits: int = 3) -> str:
    """`1.5k`, `0.002`, `1e-6`."""
    rounded = float(f"{value:.{digits}g}")
    if rounded and not 1e-3 <= abs(rounded) < 1e15:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{float(mantissa):g}e{int(exponent)}"
    thousands = max(0, int(math.log10(abs(rounded) or 1)) // 3)
    return f"{rounded / 1000**thousands + 0:g}{_SUFFIXES[thousands]}"


def histograms(
    sides: Sequence[tuple[str, str, Distribution]], axis: Axis, width: int, height: int
) -> Iterator[Text]:
    """Each side is a label, a style and its values. Each is scaled to its own tallest bar."""
    margin = max(len(label) for label, _, _ in sides) + 1
    bins = max(4, min(_MOST_BINS, width - margin))
    for label, style, values in sides:
        counts = axis.bins(values, bins)
        peak = max(counts) or 1
        bars = [math.ceil(8 * height * count / peak) for count in counts]
        for level in reversed(range(height)):
            line = "".join(_EIGHTHS[max(0, min(8, bar - 8 * level))] for bar in bars)
            yield Text(("" if level else label).ljust(margin) + line, style, no_wrap=True)
    rule, labels = _ruler(axis, bins)
    yield Text(" " * margin + rule, "dim", no_wrap=True)
    yield Text(" " * margin + labels, no_wrap=True)


def _ruler(axis: Axis, bins: int) -> tuple[str, str]:
    rule, labels = ["─"] * bins, ""
    ticks = axis.ticks(max(2, bins // 6))
    digits = next(
        (n for n in (3, 4, 6) if len({short_number(t, n) for t in ticks}) == len(ticks)), 6
    )
    for tick in ticks:
        at = max(0, min(bins - 1, int(axis.place(tick) * bins + 1e-9)))
        label = short_number(tick, digits)
        start = max(0, min(at - (len(label) - 1) // 2, bins - len(label)))
        if start > len(labels) or not labels:
            rule[at], labels = "┬", labels.ljust(start) + label
    return "".join(rule), labels
