"""Pictures as plain values. A page draws them; a terminal shows the tables that they go with."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import RenderableType


@dataclass(frozen=True)
class Shades:
    """Makes a heat map of the table: a value or None for each of its cells."""

    values: Sequence[Sequence[float | None]]
    low: float = 0
    high: float = 1


@dataclass(frozen=True)
class Matrix:
    """A confusion matrix, which takes the table's place."""

    title: str
    truths: Sequence[str]
    answers: Sequence[str]
    counts: Sequence[Sequence[float | None]]
    other: str = ""  # the right answer for a true class that is not itself an answer


@dataclass(frozen=True)
class Range:
    name: str
    value: float
    low: float
    high: float
    words: str  # the three numbers, as the tables round them
    main: bool = False


@dataclass(frozen=True)
class Ranges:
    """One measure of several detectors, each with its interval."""

    title: str
    ranges: Sequence[Range]
    reach: Sequence[float] = (0,)  # values that the scale must also hold


@dataclass(frozen=True)
class Line:
    name: str
    points: dict[int, float]  # by step, from 0
    intervals: dict[int, tuple[float, float]]
    quoted: bool = False

    @property
    def values(self) -> list[float]:
        return [*self.points.values(), *(end for ends in self.intervals.values() for end in ends)]


@dataclass(frozen=True)
class Lines:
    title: str
    across: str
    steps: Sequence[str]
    lines: Sequence[Line]
    upright: str = ""
    reach: Sequence[float] = ()  # values that the scale must also hold, to match other pictures
    mark: tuple[int, str] | None = None  # a step, and what to say of it


Figure = Shades | Matrix | Ranges | Lines


@dataclass(frozen=True)
class Drawn:
    """A view, and the figures that go with its first table."""

    view: RenderableType
    figures: Sequence[Figure]
    title: str = ""  # in place of the view's heading, when the figures show more than it does

    def __rich__(self) -> RenderableType:
        return self.view
