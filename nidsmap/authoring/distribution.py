"""What a column's values look like, and one axis on which two such columns can be compared."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

_TRIM = 0.005  # of each end, so that one wild cell does not set the axis
_HEAVY = 30  # how many times the lower quartile the top must be, for a log axis


@dataclass(frozen=True)
class Distribution:
    rows: int
    missing: int
    numbers: Sequence[float] = ()  # sorted
    counts: Mapping[str, int] = field(default_factory=dict)  # of texts, commonest first

    @property
    def positive(self) -> Sequence[float]:
        return self.numbers[bisect_right(self.numbers, 0) :]

    def count(self, value: float) -> int:
        return bisect_right(self.numbers, value) - bisect_left(self.numbers, value)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    log: bool

    def place(self, value: float) -> float:
        """From 0 at the low end to 1 at the high end."""
        if self.log:
            low, high = math.log10(self.low), math.log10(self.high)
            return (math.log10(value) - low) / (high - low)
        return (value / 2 - self.low / 2) / (self.high / 2 - self.low / 2)

    def bins(self, values: Distribution, count: int) -> list[int]:
        """Values beyond an end fall in its bin. A log axis has no place for zero and below."""
        numbers = values.positive if self.log else values.numbers
        cuts = (bisect_left(numbers, at / count - 1e-12, key=self.place) for at in range(1, count))
        return [stop - start for start, stop in pairwise((0, *cuts, len(numbers)))]

    def ticks(self, most: int) -> list[float]:
        """Round values within the axis."""
        low, high = self.low, self.high
        if self.log:
            first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
            step = next(s for s in (1, 2, 3, 6, 12, 30, 1000) if (last - first) // s < most)
            powers = [p for p in range(first, last + 1) if p % step == 0]
            return [10.0**power for power in powers] if powers[1:] else [low, high]
        rough = high / most - low / most
        decade = 10.0 ** math.floor(math.log10(rough))
        gap = next(decade * m for m in (1, 2, 5, 10) if decade * m >= rough * (1 - 1e-9))
        found = [at * gap for at in range(math.ceil(low / gap), math.floor(high / gap) + 1)]
        return found if found[1:] else [low, high]


def quantile(numbers: Sequence[float], share: float) -> float:
    """Of sorted numbers; always one of them."""
    return numbers[round(share * (len(numbers) - 1))]


def shared_axis(sides: Sequence[Distribution]) -> Axis | None:
    """None when there is no range to draw."""
    wholes = [side.numbers for side in sides if side.numbers]
    positives = [numbers for side in sides if (numbers := side.positive)]
    if not wholes:
        return None
    if positives and all(quantile(numbers, 0.1) >= -1 for numbers in wholes):
        low, high = _ends(positives, _TRIM)
        if high > _HEAVY * min(quantile(numbers, 0.25) for numbers in positives):
            return Axis(low, high, log=True)
    ends = (_ends(wholes, trim) for trim in (_TRIM, 0))
    return next((Axis(low, high, log=False) for low, high in ends if high - low > 1e-300), None)


def few_values(sides: Sequence[Distribution], most: int) -> list[float]:
    """The distinct numbers of all sides, if there are no more than `most`."""
    found: set[float] = set()
    for side in sides:
        at = 0
        while at < len(side.numbers) and len(found) <= most:
            found.add(side.numbers[at])
            at = bisect_right(side.numbers, side.numbers[at])
    return sorted(found) if len(found) <= most else []


def _ends(sides: Sequence[Sequence[float]], trim: float) -> tuple[float, float]:
    return min(quantile(n, trim) for n in sides), max(quantile(n, 1 - trim) for n in sides)
