"""Units as exact fractions, so that a conversion and its inverse cancel to nothing."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from nidsmap.mapping.names import did_you_mean

_BASES = ("s", "B", "dBm")


@dataclass(frozen=True)
class Unit:
    scale: Fraction = Fraction(1)
    powers: tuple[int, ...] = (0, 0, 0)  # of each of _BASES

    def __mul__(self, other: "Unit") -> "Unit":
        powers = tuple(a + b for a, b in zip(self.powers, other.powers, strict=True))
        return Unit(self.scale * other.scale, powers)

    def __pow__(self, exponent: int) -> "Unit":
        return Unit(self.scale**exponent, tuple(power * exponent for power in self.powers))

    def __str__(self) -> str:
        rates = (f"{amount}/{time}" for amount in ("1", "B", "bit") for time in ("s", "ms", "us"))
        if name := next((name for name in (*rates, *UNITS) if parse_unit(name) == self), None):
            return "a pure number" if name == "1" else name
        parts = [(base, power) for base, power in zip(_BASES, self.powers, strict=True) if power]
        text = "*".join(_power(base, power) for base, power in parts if power > 0) or "1"
        text += "".join("/" + _power(base, -power) for base, power in parts if power < 0)
        return text if self.scale == 1 else f"{float(self.scale):g} {text}"

    @property
    def involves_time(self) -> bool:
        return self.powers[0] != 0


class UnitError(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(f"`{name}` is not a known unit.")
        self.hint = did_you_mean(name, UNITS, f"Units are built from {', '.join(UNITS)}.")


def _power(base: str, power: int) -> str:
    return base if power == 1 else f"{base}^{power}"


def _family(powers: tuple[int, ...], scales: dict[str, str]) -> dict[str, Unit]:
    return {name: Unit(Fraction(scale), powers) for name, scale in scales.items()}


MOST_SCALE = 10**100  # so that any conversion factor is a finite number
ONE = Unit()
UNITS = {
    **_family(
        (0, 0, 0), {"1": "1", "percent": ".01", "packet": "1", "connection": "1", "hop": "1"}
    ),
    **_family((1, 0, 0), {"s": "1", "ms": "1e-3", "us": "1e-6", "µs": "1e-6", "ns": "1e-9"}),
    **_family((1, 0, 0), {"min": "60", "h": "3600"}),
    **_family((0, 1, 0), {"B": "1", "kB": "1e3", "MB": "1e6", "GB": "1e9"}),
    **_family((0, 1, 0), {"KiB": "1024", "MiB": "1048576"}),
    **_family((0, 1, 0), {"bit": "1/8", "kbit": "125", "Mbit": "125e3", "Gbit": "125e6"}),
    **_family((-1, 0, 0), {"1/s": "1", "Hz": "1", "kHz": "1e3", "MHz": "1e6", "GHz": "1e9"}),
    **_family((0, 0, 1), {"dBm": "1"}),
}
SECOND, MICROSECOND = UNITS["s"], UNITS["us"]


@cache
def parse_unit(text: str) -> Unit:
    """Read `ms`, `bit/s` or `B^2`. No text is a pure number."""
    unit = ONE
    parts = re.split(r"([*/])", "*" + text.replace(" ", "").replace("\u03bc", "µ")) if text else []
    for operator, part in zip(parts[1::2], parts[2::2], strict=True):
        name, caret, exponent = part.partition("^")
        if name not in UNITS or (caret and not re.fullmatch(r"-?[1-4]", exponent)) or parts[12:]:
            raise UnitError(part or text)
        unit *= UNITS[name] ** (int(exponent or 1) * (1 if operator == "*" else -1))
    if max(unit.scale.as_integer_ratio()) > MOST_SCALE:
        raise UnitError(text)
    return unit


def factor(from_unit: str, to_unit: str) -> Fraction:
    """What to multiply by to go from one unit to the other."""
    have, want = parse_unit(from_unit), parse_unit(to_unit)
    if have.powers != want.powers:
        raise ValueError(f"{from_unit} cannot be converted to {to_unit}")
    return have.scale / want.scale
