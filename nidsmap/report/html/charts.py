"""Curves and intervals as inline SVG. A line has its own marker as well as its own colour."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from nidsmap.report.figures import Line, Lines, Range, Ranges
from nidsmap.report.html.markup import Markup, tag

_WIDTH, _HEIGHT = 440, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 430, 18, 206  # of the plot
_LETTER = 7  # wide, about
_MOST_MARKERS = 20  # on a line
_COLOURS = 6
_MARKERS = (
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m0-5.5l5 9h-10z",
    "m-3.7-3.7h7.4v7.4h-7.4z",
    "m0-4.6l4.6 4.6-4.6 4.6-4.6-4.6z",
    "m0 5.5l5-9h-10z",
    "m-1.3-4.5h2.6v3.2h3.2v2.6h-3.2v3.2h-2.6v-3.2h-3.2v-2.6h3.2z",
    "m4.5 0l-7.5 4.2v-8.4z",
    "m-4.5 0l7.5 4.2v-8.4z",
)


@dataclass(frozen=True)
class _Scale:
    """From values to places, between round numbers that hold them all."""

    ticks: list[float]
    start: float
    end: float

    @classmethod
    def over(cls, values: Sequence[float], start: float, end: float) -> "_Scale":
        low, high = min(values, default=0), max(values, default=1)
        least = max(abs(low), abs(high), 1e-6) / 500  # so that noise is not drawn as a slope
        rough = max(high - low, least) / 5
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        return cls([at * step for at in range(first - (first == last), last + 1)], start, end)

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return float(self.start + share * (self.end - self.start))

    def labels(self) -> Iterator[tuple[float, str]]:
        places = max(0, -math.floor(math.log10(self.ticks[1] - self.ticks[0]) + 1e-9))
        return ((self(tick), f"{tick:z,.{places}f}") for tick in self.ticks)


def ranges_html(figure: Ranges) -> Markup:
    """A table, so that long names wrap; only its middle column is drawn."""
    values = [value for each in figure.ranges for value in (each.low, each.value, each.high)]
    scale = _Scale.over([*values, *figure.reach], 8, 92)
    rows = (
        tag(
            "tr",
            tag("th", each.name, scope="row"),
            tag("td", _range(each, scale), class_="track"),
            tag("td", each.words, class_="number"),
            class_="main" * each.main,
        )
        for each in figure.ranges
    )
    labels = (_text(label, f"{x:.1f}%", 14) for x, label in scale.labels())
    axis = tag("tr", tag("td"), tag("td", tag("svg", *labels), class_="track"), tag("td"))
    table = tag("table", tag("tbody", *rows, axis))
    caption = tag("figcaption", f"{figure.title}, with its 95% interval")
    return tag("figure", caption, table, class_="ranges")


def _range(each: Range, scale: _Scale) -> Markup:
    low, value, high = (f"{scale(number):.1f}%" for number in (each.low, each.value, each.high))
    grid = {f"{scale(tick):.1f}%": "grid" if tick else "grid zero" for tick in scale.ticks}
    return tag(
        "svg",
        *(tag("line", x1=x, x2=x, y1=0, y2="100%", class_=kind) for x, kind in grid.items()),
        tag("line", x1=low, x2=high, y1="50%", y2="50%", class_="stroke"),
        *(tag("line", x1=x, x2=x, y1="25%", y2="75%", class_="stroke") for x in (low, high)),
        tag("circle", cx=value, cy="50%", r=4, class_="marker" if each.main else "marker hollow"),
        class_="c0" if each.main else "",
        aria_hidden="true",
    )


def lines_html(figure: Lines) -> Markup:
    shown = {at: line for at, line in enumerate(figure.lines) if line.points}
    values = [value for line in shown.values() for value in line.values]
    scale = _Scale.over([*values, *figure.reach], _BOTTOM, _TOP)
    room = (_RIGHT - _LEFT) / max(len(figure.steps), 1)
    places = [_LEFT + room * (step + 0.5) for step in range(len(figure.steps))]
    parts = [*_axes(figure, scale, places, room)]
    apart = min(5, room / 2 / len(shown)) if any(ln.intervals for ln in shown.values()) else 0
    for order, (at, line) in enumerate(shown.items()):
        shift = apart * (order - (len(shown) - 1) / 2)  # or one interval would hide another
        parts.append(_line(line, at, [x + shift for x in places], scale))
    about = f"{figure.title} {figure.upright} by {figure.across}".strip()
    picture = tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=about)
    legend = tag("p", *(_legend(line, at) for at, line in shown.items()), class_="legend")
    return tag("figure", tag("figcaption", figure.title), picture, legend, class_="lines")


def _axes(figure: Lines, scale: _Scale, places: list[float], room: float) -> Iterator[Markup]:
    for y, label in scale.labels():
        yield tag("line", x1=_LEFT, x2=_RIGHT, y1=y, y2=y, class_="grid")
        yield _text(label, _LEFT - 6, y + 4, "end")
    needed = _LETTER * (max(map(len, figure.steps), default=0) + 1)
    stride = next(n for n in count(1) if n * room >= min(needed, _RIGHT - _LEFT))
    for x, label in zip(places[::stride], figure.steps[::stride], strict=True):
        yield _text(label, x, _BOTTOM + 17)
    yield _text(figure.across, (_LEFT + _RIGHT) / 2, _HEIGHT - 8)
    yield tag("g", _text(figure.upright, -(_TOP + _BOTTOM) / 2, 12), transform="rotate(-90)")
    if figure.mark:
        x = places[figure.mark[0]]
        yield tag("line", x1=x, x2=x, y1=_TOP - 4, y2=_BOTTOM, class_="mark")
        yield _text(figure.mark[1], x, _TOP - 7, "end" if x > _WIDTH / 2 else "start")


def _line(line: Line, at: int, places: list[float], scale: _Scale) -> Markup:
    points = [f"{places[step]:.1f} {scale(y):.1f}" for step, y in sorted(line.points.items())]
    bars = "".join(
        f"M{places[step] - 3:.1f} {scale(low):.1f}h6m-3 0V{scale(high):.1f}m-3 0h6"
        for step, (low, high) in line.intervals.items()
    )
    marked = points[:: math.ceil(len(points) / _MOST_MARKERS)]
    return _styled(line, at, "M" + "L".join(points), marked, tag("path", d=bars, class_="bars"))


def _legend(line: Line, at: int) -> Markup:
    sample = tag("svg", _styled(line, at, "M0 7h30", ["15 7"]), aria_hidden="true")
    return tag("span", sample, line.name)


def _styled(line: Line, at: int, path: str, marked: Sequence[str], *more: Markup) -> Markup:
    markers = "".join(f"M{point}{_MARKERS[at % len(_MARKERS)]}" for point in marked)
    return tag(
        "g",
        tag("path", d=path, class_="stroke dashed" if line.quoted else "stroke"),
        *more,
        tag("path", d=markers, class_="marker hollow" if line.quoted else "marker"),
        class_=f"c{at % _COLOURS}",
    )


def _text(words: str, x: float | str, y: float, anchor: str = "middle") -> Markup:
    return tag("text", words, x=x, y=y, text_anchor=anchor)
