"""What sums and quotients of columns say about concepts and units."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from nidsmap.authoring.suggest.forms import LAYERS
from nidsmap.authoring.suggest.sample import ENOUGH, Numbers, Sample, divide
from nidsmap.authoring.suggest.suggestion import LIKELY, UNSURE, Guess, Guesses, find, leaders
from nidsmap.authoring.suggest.words import Name
from nidsmap.mapping.model import Vocabulary

_SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
_BYTE_RATES = {"B/s": 1.0, "bit/s": 1 / 8, "kB/s": 1e3, "kbit/s": 125.0, "Mbit/s": 125e3}
_SIDES = ("fwd", "bwd", "flow")
_TIMED = re.compile(r"(fwd|bwd|flow)\.(iat|active|idle)\.\w+|handshake\.\w+")


def check_arithmetic(
    names: Sequence[Name], guesses: Guesses, sample: Sample, vocabulary: Vocabulary
) -> None:
    columns = sample.by_concept(guesses)
    totals = list(_totals(columns))
    columns = {concept: values for concept, values, _ in totals} | columns
    expected = [*totals, *_means(columns)]
    best = leaders(guesses)
    timed = [(name, guess) for name, guess in best.items() if name in sample.numbers]
    durations = [(name, guess) for name, guess in timed if guess.concept == "flow.duration"]
    for name, guess in durations:
        _time_duration(guess, sample.numbers[name], columns, names, sample)
    if durations and durations[0][1].unit in _SECONDS:
        name, duration = durations[0]
        seconds = sample.numbers[name] * _SECONDS[duration.unit]
        expected += _rates(columns, seconds)
        _time_gaps(timed, sample, columns, seconds, duration.unit_known)
    expected = [each for each in expected if each[0] in vocabulary.concepts]
    for name, values in sample.numbers.items():
        if name in guesses:
            _compare(values, guesses[name], best.get(name), expected, vocabulary)


Expected = tuple[str, Numbers, str]  # a concept, its values by arithmetic, and how they came


def _totals(columns: dict[str, Numbers]) -> Iterator[Expected]:
    for what in ("packets", "retransmissions", *(f"{layer}.sum" for layer in LAYERS)):
        fwd, bwd, flow = (columns.get(f"{side}.{what}") for side in _SIDES)
        if fwd is not None and bwd is not None:
            yield f"flow.{what}", fwd + bwd, "the sum of both directions"


def _means(columns: dict[str, Numbers]) -> Iterator[Expected]:
    for side in _SIDES:
        for layer in LAYERS:
            total, packets = columns.get(f"{side}.{layer}.sum"), columns.get(f"{side}.packets")
            if total is not None and packets is not None:
                yield f"{side}.{layer}.mean", divide(total, packets), "bytes over packets"


def _rates(columns: dict[str, Numbers], seconds: Numbers) -> Iterator[Expected]:
    for side in _SIDES:
        if (packets := columns.get(f"{side}.packets")) is not None:
            yield f"{side}.packets.rate", divide(packets, seconds), "packets over duration"
            yield f"{side}.gaps.rate", divide(packets - 1, seconds), "gaps over duration"
        for layer in LAYERS:
            if (total := columns.get(f"{side}.{layer}.sum")) is not None:
                rate = divide(total, seconds)
                yield f"{side}.{layer}.rate", rate, "bytes over duration"
                if packets is not None:
                    load = rate * divide(packets - 1, packets)
                    yield f"{side}.{layer}.load", load, "bytes less one packet over duration"


def _compare(
    values: Numbers,
    some: list[Guess],
    leader: Guess | None,
    expected: list[Expected],
    vocabulary: Vocabulary,
) -> None:
    guessed = {guess.concept for guess in some}
    fits = []
    for concept, wanted, how in expected:
        if leader and concept not in guessed:
            continue
        base = vocabulary.concepts[concept].unit
        units = _BYTE_RATES if base == "B/s" else {base: 1.0}
        shares = {unit: _agreement(values * scale, wanted) for unit, scale in units.items()}
        unit = max(shares, key=shares.__getitem__)
        if shares[unit] > (0.7 if leader else 0.95):
            fits.append((shares[unit], concept, unit, how))
        elif leader and concept == leader.concept and shares[unit] >= 0 and not leader.inherited:
            leader.doubt(f"is not {how}", 0.7)
    if not fits:
        return
    _, concept, unit, how = max(fits, key=lambda fit: (fit[0], leader and fit[1] == leader.concept))
    if leader and leader.inherited and concept != leader.concept:
        return
    guess = find(some, concept)
    guess.unit, guess.unit_known = unit, True
    guess.support(f"equals {how}", 0.96 if leader else LIKELY)
    if leader and guess is not leader:
        guess.ceiling, leader.ceiling = min(guess.ceiling, UNSURE), 0.5


def _agreement(values: Numbers, wanted: Numbers) -> float:
    """The share of rows that agree to 2%, or -1 if too few can be compared."""
    rows = (wanted > 0) & ~np.isnan(values)
    values, wanted = values[rows], wanted[rows]
    if len(values) < ENOUGH or wanted.min() == wanted.max():
        return -1
    return float((np.abs(values - wanted) <= 0.02 * wanted).mean())


def _unit_of(values: Numbers, seconds: Numbers, slack: float) -> str:
    """The unit in which `values` are typically within a factor `slack` of `seconds`."""
    ratios = divide(seconds, values)
    ratios = ratios[ratios > 0]
    if len(ratios) < ENOUGH:
        return ""
    ratio = np.median(ratios)
    return next((u for u, scale in _SECONDS.items() if 1 / slack < ratio / scale < slack), "")


def _time_duration(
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
            scales = (scale for scale in _SECONDS.values() if 3e8 < typical * scale < 5e9)
            clocks += [sample.numbers[name.text] * scale for scale in scales]
    if len(clocks) > 1:
        stacked = np.where(np.array(clocks) > 0, clocks, np.nan)
        span = np.fmax.reduce(stacked) - np.fmin.reduce(stacked)
        yield np.where(span >= 2, span, np.nan), "its start and end"
    for side in reversed(_SIDES):
        packets, rate = columns.get(f"{side}.packets"), columns.get(f"{side}.packets.rate")
        if packets is not None and rate is not None:
            yield divide(packets, rate), "packets and their rate"


def _time_gaps(
    timed: list[tuple[str, Guess]],
    sample: Sample,
    columns: dict[str, Numbers],
    seconds: Numbers,
    known: bool,
) -> None:
    """Gaps add up to about the duration, and a tool writes all statistics of one kind alike."""
    units: dict[str, str] = {}
    for name, guess in timed:
        if not _TIMED.fullmatch(guess.concept):
            continue
        side, kind, *statistic = guess.concept.split(".")
        values, packets = sample.numbers[name], columns.get(f"{side}.packets")
        if kind == "iat" and statistic == ["mean"] and packets is not None:
            values = values * (packets - 1)
        elif statistic not in (["sum"], ["max"]):
            continue
        if unit := _unit_of(values, seconds, 10):
            units.setdefault(kind, unit)
    for _, guess in timed:
        if _TIMED.fullmatch(guess.concept):
            kind = guess.concept.split(".")[1]
            if kind in units and (known or not guess.unit_known):
                guess.unit, guess.unit_known = units[kind], known
                guess.reasons.append(f"in {guess.unit}, by the duration")
            elif units and not guess.unit_known and not guess.concept.startswith("handshake"):
                guess.unit = next(iter(units.values()))
