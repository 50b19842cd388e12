"""What a column's own values say for and against a guess."""

import re
from collections import Counter
from collections.abc import Sequence
from ipaddress import ip_address

import numpy as np
import polars as pl

from nidsmap.authoring.suggest.sample import ENOUGH, Sample
from nidsmap.authoring.suggest.suggestion import LIKELY, UNSURE, Guess, Guesses, leaders
from nidsmap.authoring.suggest.words import Name
from nidsmap.mapping.model import Grain, Vocabulary

_LIMITS = {
    r"\.port$": (0, 65535),
    r"\.ttl\b": (0, 255),
    r"\.share$": (0, 1),
    r"^ip\.version$": (4, 6),
    r"^packet\.(syn|ack|fin|rst|psh|urg|ece|cwr)$|\.land$": (0, 1),
    r"^radio\.signal$": (-130, 0),
    r"\.iat\.|\.duration$": (-1, 1e8 * 1e6),
}
_MUTE = {"ip", "address", "host", "port", "id", "count", "flow"}
_USUAL = {
    "dst.port": ((21, 22, 23, 25, 53, 80, 123, 443, 445, 8080), "well-known ports"),
    "protocol": ((6, 17), "the numbers of TCP and UDP"),
}
_FLAG_COUNT = re.compile(r"(fwd|bwd|flow)\.(\w{3})\.count")


def check_ranges(
    names: Sequence[Name], guesses: Guesses, sample: Sample, vocabulary: Vocabulary, row: Grain
) -> None:
    for name in names:
        for guess in guesses[name.text]:
            concept = vocabulary.concepts.get(guess.concept)
            if concept and concept.name.endswith(".address"):
                _check_address(guess, sample.spellings(name.text))
            elif concept is None or concept.kind == "number":
                _check_number(name, guess, sample)
    _check_flags(names, guesses, sample)
    _find_ends(names, guesses, sample, row)


def _find_ends(names: Sequence[Name], guesses: Guesses, sample: Sample, row: Grain) -> None:
    """Addresses and ports whose names say nothing."""
    best = leaders(guesses)
    taken = {re.sub(r"^(packet\.)?(tcp\.|udp\.)?", "", guess.concept) for guess in best.values()}
    mute = [name.text for name in names if name.text not in best and name.words <= _MUTE]
    ends = [n for n in mute if n in sample.texts and are_addresses(sample.spellings(n))]
    if len(ends) == 2 and taken.isdisjoint(("src.address", "dst.address")):
        for name, side in zip(ends, ("src", "dst"), strict=True):
            reason = "holds IP addresses, and the source's usually come first"
            guesses[name].append(Guess(f"{side}.address", 0.55, [reason]))
    for name in mute:
        values = sample.present(name)
        if (
            len(values) < 5 * ENOUGH
            or (values % 1).any()
            or not 0 <= values.min() <= values.max() < 65536
        ):
            continue
        for concept, (usual, what) in _USUAL.items():
            fits = np.isin(values, usual)
            if concept not in taken and fits.mean() > 0.6 and len(set(values[fits])) > 1:
                prefix = "packet." if row == "packet" and concept == "dst.port" else ""
                guesses[name].append(Guess(prefix + concept, 0.55, [f"holds {what}"]))


def _check_address(guess: Guess, spellings: Counter[str]) -> None:
    if spellings and are_addresses(spellings):
        guess.support("holds IP addresses")
    elif spellings:
        guess.doubt("holds no IP addresses", UNSURE if guess.score > UNSURE else 0)


def are_addresses(spellings: Counter[str]) -> bool:
    common = [text for text, _ in spellings.most_common(20)]
    return sum(map(_is_address, common)) > len(common) / 2


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _check_number(name: Name, guess: Guess, sample: Sample) -> None:
    if name.text in sample.texts:
        # Hex, `True` and joined readings are numbers to the reader, so only a weak name gives way.
        guess.doubt("holds text", 0.6 if guess.score > UNSURE else 0)
    values = sample.present(name.text)
    values = values[values != -1]
    if not len(values) and name.text in sample.numbers and guess.score < UNSURE:
        guess.doubt("is empty", 0.3)
    if len(values) < ENOUGH:
        return
    for pattern, (low, high) in _LIMITS.items():
        top = high * 100 if name.has("percent") else high
        if re.search(pattern, guess.concept) and ((values < low) | (values > top)).mean() > 0.05:
            guess.doubt(f"has values outside {low:g} to {top:g}", 0.3)
    if not values.any():
        guess.doubt("is always 0")
    if guess.concept.endswith(".window.last") and values.max() <= 255:
        guess.doubt("is too small for a TCP window", 0.3)


def _check_flags(names: Sequence[Name], guesses: Guesses, sample: Sample) -> None:
    """Columns called counts may hold shares, or just one packet's bit."""
    found = [
        (name, guess, parts, sample.present(name.text))
        for name in names
        for guess in guesses[name.text]
        if (parts := _FLAG_COUNT.fullmatch(guess.concept)) and name.text not in sample.texts
    ]

    def habit(name: Name) -> frozenset[str]:
        return frozenset(re.findall(r"flag|number|count|cnt|packets", name.text.lower()))

    most = max((values.max(initial=0) for *_, values in found), default=0)
    bits = len(found) > 2 and most == 1
    counts = most > 1 and not any((values % 1).any() for *_, values in found)
    shares = {habit(n) for n, *_, values in found if (values % 1).any() and values.max() <= 1}
    for name, guess, parts, values in found:
        if habit(name) in shares and values.max(initial=0) <= 1:
            guess.concept = f"flow.{parts[2]}.share"
            guess.support("holds fractions of 1", LIKELY)
        elif bits and len(values) >= 10 * ENOUGH:
            guess.concept = f"flow.{parts[2]}.first"
            guess.doubt("is only ever 0 or 1", 0.3 if parts[1] == "bwd" else 0.55)
        elif counts:
            guess.measured = True


def names_rows(column: pl.Series) -> bool:
    """Whether a column holds addresses, clock readings, or a different text in every row."""
    sample = Sample({"": column})
    if "" in sample.texts:
        spellings = sample.spellings("")
        return are_addresses(spellings) or len(spellings) > max(50, 0.9 * spellings.total())
    values = sample.present("")
    if len(values) < 5 * ENOUGH:
        return False
    clock = any(((values * s > 9e8) & (values * s < 2.2e9)).all() for s in (1, 1e-3, 1e-6, 1e-9))
    steps = np.diff(values)
    return clock or bool(steps[0] > 0 and (steps == steps[0]).all() and steps[0] % 1 == 0)
