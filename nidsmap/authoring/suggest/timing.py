"""The units of durations and gaps, from clocks, rates and each other."""

import re
from collections.abc import Iterator, Sequence
from statistics import mode

import numpy as np

from nidsmap.authoring.suggest.sample import ENOUGH, Numbers, Sample, divide
from nidsmap.authoring.suggest.suggestion import Guess
from nidsmap.authoring.suggest.words import Name
from nidsmap.mapping.units import UNITS

SECONDS = {unit: float(UNITS[unit].scale) for unit in ("s", "ms", "us", "ns")}
_TIMED = re.compile(r"(fwd|bwd|flow)\.(iat|active|idle)\.(\w+)")


def _unit_of(values: Numbers, seconds: Numbers, slack: float) -> str:
    """The unit in which `values` are typically within a factor `slack` of `seconds`."""
    ratios = divide(seconds, values)
    ratios = ratios[ratios > 0]
    if len(ratios) < ENOUGH:
        return ""
    ratio = np.median(ratios)
    return next((u for u, scale in SECONDS.items() if 1 / slack < ratio / scale < slack), "")


def time_duration(
    guess: Guess,
    values: Numbers,
    columns: dict[str, Numbers],
    names: Sequence[Name],
    sample: Sample,
) -> None:
    for seconds, how in _durations(columns, names, sample):
        if unit := _unit_of(values, seconds, 2.5):
            guess.unit, guess.unit_known = unit, True
            guess.support(f"in {unit}, by {how}")
            return
    positive = values[values > 0]
    if not guess.unit_known and len(positive) >= ENOUGH:
        # Flows are cut off after minutes or hours, and fine units need no fractions.
        longest = np.quantile(positive, 0.99)
        coarse = longest < (2e4 if (positive % 1).any() else 1e5) and positive.min() < 1e3
        guess.unit = "s" if coarse else "ms" if longest < 5e6 else "us" if longest < 5e9 else "ns"


def _durations(
    columns: dict[str, Numbers], names: Sequence[Name], sample: Sample
) -> Iterator[tuple[Numbers, str]]:
    """Each flow's duration in seconds, as other columns have it."""
    clocks = []
    for name in names:
        if name.has("clock", "time") and len(present := sample.present(name.text)):
            typical = np.median(present)
            scales = (scale for scale in SECONDS.values() if 3e8 < typical * scale < 5e9)
            clocks += [sample.numbers[name.text] * scale for scale in scales]
    if len(clocks) > 1:
        stacked = np.where(np.array(clocks) > 0, clocks, np.nan)
        span = np.fmax.reduce(stacked) - np.fmin.reduce(stacked)
        yield np.where(span >= 2, span, np.nan), "its start and end"
    for side in ("flow", "fwd", "bwd"):
        packets, rate = columns.get(f"{side}.packets"), columns.get(f"{side}.packets.rate")
        if packets is not None and rate is not None:
            yield divide(packets, rate), "packets and their rate"


def time_gaps(
    best: dict[str, Guess],
    sample: Sample,
    columns: dict[str, Numbers],
    seconds: Numbers,
    known: bool,
) -> None:
    """Gaps add up to about the duration, and a tool writes all statistics of one kind alike."""
    timed = [
        (guess, sample.numbers[name], parts[1], parts[2], parts[3])
        for name, guess in best.items()
        if name in sample.numbers and (parts := _TIMED.fullmatch(guess.concept))
    ]
    votes: dict[str, list[str]] = {}
    for _, values, side, kind, statistic in timed:
        packets = columns.get(f"{side}.packets")
        if kind == "iat" and statistic == "mean" and packets is not None:
            values = values * (packets - 1)
        elif kind == "active" or statistic not in ("sum", "max"):
            continue
        if unit := _unit_of(values, seconds, 10):
            votes.setdefault(kind, []).append(unit)
    for guess, _, _, kind, _ in timed:
        # Bursts may be any part of a flow, so they take the unit of the silences between them.
        own = votes.get("idle" if kind == "active" else kind)
        sure = known and own is not None and len(set(own)) == 1
        if (units := own or votes.get("iat")) and (sure or not guess.unit_known):
            guess.unit, guess.unit_known = mode(units), sure
            guess.reasons.append(f"in {guess.unit}, by the duration")
