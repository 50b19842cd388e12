"""Find values that no network gives in their declared unit."""

import math
from collections.abc import Iterator
from fnmatch import fnmatchcase

import polars as pl

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Locate
from nidsmap.mapping.model import Field, Layout
from nidsmap.mapping.units import factor, parse_unit

FEWEST = 5  # distinct values

# The units that extractors write, the commonest first.
_USUAL = (
    *("s", "ms", "us", "ns", "min"),
    *("B", "bit", "kB", "MB"),
    *("B/s", "bit/s", "kbit/s", "Mbit/s", "kB/s", "MB/s", "B/ms", "B/us"),
    *("packet/s", "MHz", "GHz", "kHz", "packet/min", "packet/ms", "packet/us"),
)
# Concepts, a unit, and where the 90th percentile of their positive values lies in it.
_PLAUSIBLE = (
    (("flow.duration", "*.iat.sum"), "s", 1e-5, 86_400),
    (("*.iat.*", "*.gap", "flow.active.*", "flow.idle.*"), "s", 1e-7, 86_400),
    (("handshake.*",), "s", 1e-6, 120),
    (("*_bytes.mean", "*_bytes.m??", "packet.*_bytes"), "B", 10, 65_600),
    (("*.payload.mean", "*.payload.m??", "packet.payload"), "B", 0.5, 65_600),
    (("*_bytes.sum",), "B", 10, 1e12),
    (("*_bytes.rate", "*_bytes.load", "*.payload.rate"), "B/s", 0.1, 1e11),
    (("radio.frequency",), "MHz", 50, 1e5),
    (("radio.rate",), "Mbit/s", 0.1, 5e4),
)
_DURATION = "flow.duration"
_WITHIN_A_FLOW = ("*.iat.*", "handshake.*", "flow.active.*")
_FAR_LONGER = 20


def other_units(unit: str) -> list[str]:
    """What a field that is declared in `unit` might really be in."""
    declared = parse_unit(unit)
    alike = [each for each in _USUAL if parse_unit(each).powers == declared.powers]
    kept = [each for each in alike if ("Hz" in each) == ("Hz" in unit)]
    return [each for each in kept if parse_unit(each) != declared]


def check_magnitudes(
    layout: Layout, fields: dict[str, Field], rows: pl.DataFrame, locate: Locate
) -> Iterator[Diagnostic]:
    held = [field for field in fields.values() if field.match in ("exact", "aggregated")]
    duration = next((field for field in held if field.concept == _DURATION), None)
    for field in held:
        finding = _out_of_range(field, rows[field.name])
        if not finding and duration and layout.row == "flow" and _is(field, _WITHIN_A_FLOW):
            finding = _outlasts(field, duration, rows)
        if finding:
            yield locate(field.at)["unit"].warning("implausible-value", *finding)


def _is(field: Field, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(field.concept, pattern) for pattern in patterns)


def _out_of_range(field: Field, values: pl.Series) -> tuple[str, str] | None:
    values = values.filter(values > 0)
    bounds = next((entry for entry in _PLAUSIBLE if _is(field, entry[0])), None)
    if bounds is None or values.is_empty():
        return None
    _, unit, low, high = bounds
    if parse_unit(unit).powers != parse_unit(field.unit).powers:
        return None
    top = values.quantile(0.9) or 0
    fits = [
        each
        for each in (field.unit, *other_units(field.unit))
        if low <= top * float(factor(each, unit)) <= high
    ]
    if field.unit in fits or len(values) < FEWEST:
        return None
    side = "a tenth" if top * float(factor(field.unit, unit)) > high else "nine tenths"
    reach = f"{top:,.4g} {field.unit} or {'more' if side == 'a tenth' else 'less'}"
    message = f"`{field.name}` is {reach} in {side} of its rows: implausible for {field.concept}."
    return (
        message,
        f"It would be plausible in {' or '.join(fits)}." if fits else "Check the concept.",
    )


def _outlasts(field: Field, duration: Field, rows: pl.DataFrame) -> tuple[str, str] | None:
    part, whole = rows[field.name], rows[duration.name]
    ratios = (part / whole).filter((part > 0) & (whole > 0))
    if len(ratios) < FEWEST:
        return None
    typical = (ratios.quantile(0.5) or 0) * float(factor(field.unit, duration.unit))
    if not _FAR_LONGER < typical < math.inf:
        return None
    message = f"`{field.name}` is typically {typical:,.0f} times as long as its whole flow."
    fits = (u for u in other_units(field.unit) if typical * float(factor(u, field.unit)) < 2)
    unit = next(fits, "a finer unit")
    return message, f"It is probably in {unit}, or else `{duration.name}` has the wrong unit."
