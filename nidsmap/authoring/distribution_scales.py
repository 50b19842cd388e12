"""Tell a wrong unit from different traffic.

Traffic changes how often values occur, and stretches one end of their range. A wrong unit moves
every value by one factor, so both ends and the middle of the distinct values move together.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from nidsmap.authoring.distribution import Distribution, quantile
from nidsmap.mapping.model import Field
from nidsmap.mapping.units import factor, parse_unit

FEWEST = 20  # distinct positive values
_POINTS = (0.02, 0.25, 0.5, 0.75, 0.98)
# All in powers of ten.
_FAR = 1.7  # every point has moved at least so far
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
        for unit in other_units(declared) if units is None else units:  # the commonest first
            expected = sign * math.log10(factor(declared, unit))
            rigid = max(abs(each - expected) for each in self.decades) <= _RIGID
            near = self.far and abs(self.typical - expected) <= _NEAR_UNIT
            if rigid or (near and abs(expected) > 2.5):
                return unit
        return ""


def scale_warning(
    source: Distribution | None,
    target: Distribution | None,
    unit: str,
    field: Field,
    inputs: Sequence[Field],
    proxy: bool = False,
) -> str:
    """Both sides are in `unit`. `field` is the source's, and `inputs` made the target's values."""
    powers = parse_unit(unit).powers
    alike = [f for f in inputs if f.kind == "number" and parse_unit(f.unit).powers == powers]
    step = max((f.resolution or 0) * float(factor(f.unit, unit)) for f in (field, *alike))
    shift = shift_between(source, target, step) if source and target else None
    if shift is None:
        return ""
    doubt = "" if proxy else _doubted_unit(shift, field, alike)
    if not doubt and not shift.far:
        return ""
    times = float(f"{10 ** min(300, abs(shift.typical)):.1g}")
    way = "larger" if shift.typical > 0 else "smaller"
    advice = "The proxy may be a poor one." if proxy else "Check the concept and both units."
    return f"Target values are about {times:,.10g} times {way}. {doubt or advice}"


def _doubted_unit(shift: Shift, field: Field, inputs: Sequence[Field]) -> str:
    """The values cannot tell which side is wrong; the target is the one under review."""
    suspects = [("target", inputs, 1)] if len({each.unit for each in inputs}) == 1 else []
    for whose, fields, sign in (*suspects, ("source", [field], -1)):
        if unit := shift.unit_behind(fields[0].unit, sign):
            names = " and ".join(each.column for each in fields)
            return f"The {whose}'s {names} may be in {unit}, not {fields[0].unit or '1'}."
    return ""


def shift_between(source: Distribution, target: Distribution, step: float = 0) -> Shift | None:
    """None when either has too few values to tell.

    A side that is written in whole `step`s has lost its small values, so neither's count.
    """
    ours, theirs = _distinct(source, step), _distinct(target, step)
    if min(len(ours), len(theirs)) < FEWEST:
        return None
    return Shift(
        tuple(math.log10(quantile(theirs, at)) - math.log10(quantile(ours, at)) for at in _POINTS)
    )


def _distinct(values: Distribution, least: float) -> Sequence[float]:
    return [value for value in dict.fromkeys(values.positive) if value >= least]
