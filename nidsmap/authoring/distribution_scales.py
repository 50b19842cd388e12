"""Tell a wrong unit from different traffic.

Traffic changes how often values occur, and stretches one end of their range. A wrong unit moves
every value by one factor, so both ends and the middle of the distinct values move together.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from nidsmap.authoring.distribution import Distribution, quantile
from nidsmap.mapping.units import factor, parse_unit

FEWEST = 20  # distinct positive values
_POINTS = (0.02, 0.25, 0.5, 0.75, 0.98)
# All in powers of ten.
_FAR = 2.0  # every point has moved at least so far
_NEAR_UNIT = 1.0  # a far shift is within this of a unit's factor
_RIGID = 0.12  # a small shift names a unit only if every point is within this of its factor


@dataclass(frozen=True)
class Shift:
    """By how many powers of ten the target's values exceed the source's, from least to most."""

    decades: tuple[float, ...]

    @property
    def typical(self) -> float:
        return quantile(sorted(self.decades), 0.5)

    @property
    def far(self) -> bool:
        return min(self.decades) >= _FAR or max(self.decades) <= -_FAR

    def unit_behind(self, declared: str, sign: int = 1) -> str:
        """The unit that a target's field (or, with -1, the source's) would really be in."""
        from nidsmap.authoring.data_checks_magnitudes import other_units  # loads Polars

        pure = not any(parse_unit(declared).powers)
        units = [u for u in ("1", "percent") if factor(u, declared) != 1] if pure else None
        misses = {}
        for unit in other_units(declared) if units is None else units:
            expected = sign * math.log10(factor(declared, unit))
            rigid = max(abs(each - expected) for each in self.decades) <= _RIGID
            miss = abs(self.typical - expected)
            if rigid or (self.far and not pure and miss <= _NEAR_UNIT and abs(expected) > _FAR):
                misses[unit] = round(miss, 6)
        return min(misses, key=misses.__getitem__, default="")


def shift_between(source: Distribution, target: Distribution) -> Shift | None:
    """None when either has too few values to tell."""
    ours, theirs = _distinct(source), _distinct(target)
    if min(len(ours), len(theirs)) < FEWEST:
        return None
    return Shift(
        tuple(math.log10(quantile(theirs, at)) - math.log10(quantile(ours, at)) for at in _POINTS)
    )


def _distinct(values: Distribution) -> Sequence[float]:
    return list(dict.fromkeys(values.positive))
