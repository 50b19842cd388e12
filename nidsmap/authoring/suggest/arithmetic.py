"""What sums and quotients of columns say about concepts and units."""

from collections.abc import Iterator, Sequence

import numpy as np

from nidsmap.authoring.suggest.forms import LAYERS
from nidsmap.authoring.suggest.sample import ENOUGH, Numbers, Sample, divide
from nidsmap.authoring.suggest.suggestion import LIKELY, UNSURE, Guess, Guesses, find, leaders
from nidsmap.authoring.suggest.timing import SECONDS, time_duration, time_gaps
from nidsmap.authoring.suggest.words import Name
from nidsmap.mapping.model import Vocabulary

_BYTE_RATES = {"B/s": 1.0, "bit/s": 1 / 8, "kB/s": 1e3, "kbit/s": 125.0, "Mbit/s": 125e3}
_SIDES = ("fwd", "bwd", "flow")

Expected = tuple[str, Numbers, str]  # a concept, its values by arithmetic, and how they came


def check_arithmetic(
    names: Sequence[Name], guesses: Guesses, sample: Sample, vocabulary: Vocabulary
) -> None:
    columns = sample.by_concept(guesses)
    totals = list(_totals(columns))
    columns = {concept: values for concept, values, _ in totals} | columns
    expected = [*totals, *_means(columns), *_flag_counts(columns)]
    best = leaders(guesses)
    durations = [
        (name, guess)
        for name, guess in best.items()
        if guess.concept == "flow.duration" and name in sample.numbers
    ]
    for name, guess in durations:
        time_duration(guess, sample.numbers[name], columns, names, sample)
    if durations and durations[0][1].unit in SECONDS:
        name, duration = durations[0]
        seconds = sample.numbers[name] * SECONDS[duration.unit]
        expected += _rates(columns, seconds)
        time_gaps(best, sample, columns, seconds, duration.unit_known)
    expected = [each for each in expected if each[0] in vocabulary.concepts]
    for name, values in sample.numbers.items():
        if name in guesses:
            _compare(values, guesses[name], best.get(name), expected, vocabulary)


def _totals(columns: dict[str, Numbers]) -> Iterator[Expected]:
    for what in ("packets", "retransmissions", *(f"{layer}.sum" for layer in LAYERS)):
        fwd, bwd = columns.get(f"fwd.{what}"), columns.get(f"bwd.{what}")
        if fwd is not None and bwd is not None:
            yield f"flow.{what}", fwd + bwd, "the sum of both directions"


def _means(columns: dict[str, Numbers]) -> Iterator[Expected]:
    for side in _SIDES:
        for layer in LAYERS:
            total, packets = columns.get(f"{side}.{layer}.sum"), columns.get(f"{side}.packets")
            if total is not None and packets is not None:
                yield f"{side}.{layer}.mean", divide(total, packets), "bytes over packets"


def _flag_counts(columns: dict[str, Numbers]) -> Iterator[Expected]:
    for concept, share in columns.items():
        if concept.endswith(".share") and "flow.packets" in columns:
            count = concept.removesuffix("share") + "count"
            yield count, share * columns["flow.packets"], "its share of the packets"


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
            leader.doubt(
                f"is not {how}", 0.7 if shares[unit] > 0.02 or leader.score > UNSURE else 0.55
            )
    if not fits:
        return
    _, concept, unit, how = max(fits, key=lambda fit: (fit[0], leader and fit[1] == leader.concept))
    if leader and leader.inherited and concept != leader.concept:
        return
    guess = find(some, concept)
    guess.unit, guess.unit_known = unit, True
    guess.support(f"equals {how}", 0.96 if leader else LIKELY)
    if leader and guess is not leader:
        guess.ceiling, leader.ceiling = min(guess.ceiling, UNSURE), min(leader.ceiling, 0.5)


def _agreement(values: Numbers, wanted: Numbers) -> float:
    """The share of rows that agree to 2%, or -1 if too few can be compared."""
    rows = (wanted > 0) & ~np.isnan(values)
    values, wanted = values[rows], wanted[rows]
    if len(values) < ENOUGH or wanted.min() == wanted.max():
        return -1
    return float((np.abs(values - wanted) <= 0.02 * wanted).mean())
