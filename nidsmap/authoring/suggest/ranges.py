"""What a column's own values say for and against a guess."""

import re
from collections import Counter
from collections.abc import Sequence
from ipaddress import ip_address

import numpy as np
import polars as pl

from nidsmap.authoring.suggest.layers import Finding, named_layer
from nidsmap.authoring.suggest.sample import ENOUGH, Numbers, Sample, divide
from nidsmap.authoring.suggest.suggestion import LIKELY, UNSURE, Guess, Guesses, leaders
from nidsmap.authoring.suggest.words import Name, lexicon
from nidsmap.mapping.model import Concept, Vocabulary

_LIMITS = {
    r"\.port$": (0, 65535),
    r"\.ttl\b": (0, 255),
    r"\.share$": (0, 1),
    r"^ip\.version$": (0, 6),
    r"^packet\.(syn|ack|fin|rst|psh|urg|ece|cwr)$|\.land$": (0, 1),
    r"^radio\.signal$": (-130, 0),
    r"\.iat\.|\.duration$": (-1, 1e8 * 1e6),
}
_FLAG_COUNT = re.compile(r"(fwd|bwd|flow)\.(\w{3})\.count")
# Bare TCP segments, with the usual options, as IP packets and in Ethernet frames.
_IP_SIZES, _FRAME_SIZES = (40, 44, 48, 52), (42, 54, 58, 62, 66, 74)


def check_ranges(
    names: Sequence[Name], guesses: Guesses, sample: Sample, vocabulary: Vocabulary
) -> None:
    for name in names:
        for guess in guesses[name.text]:
            concept = vocabulary.concepts.get(guess.concept)
            if concept and concept.name.endswith(".address"):
                _check_address(guess, sample.spellings(name.text))
            elif concept is None or concept.kind == "number":
                _check_number(name, guess, sample)
    _check_flags(names, guesses, sample, vocabulary)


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
    if len(values) < ENOUGH:
        return
    for pattern, (low, high) in _LIMITS.items():
        top = high * 100 if name.has("percent") else high
        if re.search(pattern, guess.concept) and ((values < low) | (values > top)).mean() > 0.05:
            guess.doubt(f"has values outside {low:g} to {top:g}", 0.3)
    if not values.any() and not guess.inherited:
        guess.doubt("is always 0")
    if guess.concept.endswith(".window.last") and values.max() <= 255:
        guess.doubt("is too small for a TCP window", 0.3)


def _check_flags(
    names: Sequence[Name], guesses: Guesses, sample: Sample, vocabulary: Vocabulary
) -> None:
    """Columns called counts may hold shares, or just one packet's bit."""
    found = [
        (name, guess, parts, sample.present(name.text))
        for name in names
        for guess in guesses[name.text]
        if (parts := _FLAG_COUNT.fullmatch(guess.concept)) and name.text not in sample.texts
    ]

    def habit(name: Name) -> frozenset[str]:
        return frozenset(re.findall(r"flag|number|count|cnt|packets", name.text.lower()))

    bits = len(found) > 2 and max(values.max(initial=0) for *_, values in found) == 1
    shares = {habit(n) for n, *_, values in found if (values % 1).any() and values.max() <= 1}
    for name, guess, parts, values in found:
        if habit(name) in shares and values.max(initial=0) <= 1:
            guess.concept = f"flow.{parts[2]}.share"
            guess.support("holds fractions of 1", LIKELY)
        elif bits and len(values) >= 10 * ENOUGH:
            guess.concept = f"flow.{parts[2]}.first"
            guess.doubt("is only ever 0 or 1", 0.3 if parts[1] == "bwd" else 0.55)


def measure_layer(names: Sequence[Name], guesses: Guesses, sample: Sample) -> Finding | None:
    """The smallest packets give the layer away: no IP packet is under 20 B, no frame under 42."""
    columns, best = sample.by_concept(guesses), leaders(guesses)
    sizes: list[Numbers] = []
    sent: list[Numbers] = []
    for name in names:
        guess, values = best.get(name.text), sample.numbers.get(name.text)
        if not guess or values is None or ".bytes." not in guess.concept or named_layer(name):
            continue
        side, _, statistic = guess.concept.split(".")
        packets = columns.get(f"{side}.packets")
        if name.has("bit", "kB", "MB"):
            continue
        if statistic == "sum" and packets is not None:
            sizes.append(divide(values, packets))
        elif statistic in ("min", "mean") and packets is not None:
            sizes.append(values[packets > 0])
        elif statistic in ("min", "mean") and side != "bwd":
            sizes.append(values)
        elif statistic == "sum" and side != "bwd":
            sent.append(values)
    pooled = np.concatenate([np.empty(0), *(sizes or sent)])
    pooled = pooled[pooled >= 0]
    if len(pooled) < ENOUGH:
        return None
    if (small := (pooled < 20).mean()) > 0.01:
        return (
            "payload",
            "some packets are too small to have headers",
            1 if small > 0.05 else UNSURE,
        )
    if not sizes:
        return None
    as_ip, as_frames = (np.isin(pooled, known).sum() for known in (_IP_SIZES, _FRAME_SIZES))
    if (pooled < 42).mean() > 0.002:
        return "ip_bytes", "the smallest packets fit IP", 1 if as_ip > 3 * as_frames else UNSURE
    if as_ip > as_frames:
        return "ip_bytes", "common sizes fit IP packets", UNSURE
    if as_frames:
        clear = as_frames > max(ENOUGH, 10 * as_ip)
        return "frame_bytes", "the smallest packets fit Ethernet", 1 if clear else UNSURE
    return None


def check_categories(
    names: Sequence[Name], guesses: Guesses, sample: Sample, vocabulary: Vocabulary
) -> None:
    """A category is known by its words, whatever its column is called."""
    categories = [concept for concept in vocabulary.concepts.values() if concept.values]
    for name in names:
        some = guesses[name.text]
        guessed = {guess.concept: guess for guess in some}
        wanted = [c for c in categories if c.name in guessed or name.text in sample.texts]
        spellings = sample.spellings(name.text) if wanted else None
        for concept in wanted if spellings else ():
            assert spellings
            guess = guessed.get(concept.name)
            values = _spell(concept, spellings, guess)
            known = [text for texts in values.values() for text in texts]
            share = sum(spellings[text] for text in known) / spellings.total()
            if guess is None:
                if share > 0.8 and sum(text[0].isalpha() for text in known) > 1:
                    reason = f"holds {', '.join(known[:3])}"
                    some.append(Guess(concept.name, 0.5 + share / 5, [reason], values=values))
            elif share > 0.5 and (len(known) > 1 or guess.score > UNSURE):
                guess.values = {**guess.values, **values}
                guess.support(f"holds {', '.join(known[:3])}")
            elif known:
                guess.values = {**guess.values, **values}
                guess.doubt("few of its values are the concept's", 0.6 if share > 0.1 else 0.46)
            else:
                guess.doubt("none of its values is the concept's", 0.5 * (guess.score > UNSURE))


def _spell(
    concept: Concept, spellings: Counter[str], guess: Guess | None
) -> dict[str, tuple[str, ...]]:
    def key(text: str) -> str:
        return re.sub(r"[-_ ]", "", text).lower()

    others = lexicon()["values"].get(concept.name, {})
    meanings = {
        key(text): value
        for value in concept.values
        for text in (
            value,
            *others.get(value, "").split(),
            *(guess.values.get(value, ()) if guess else ()),
        )
    }
    found: dict[str, tuple[str, ...]] = {}
    seen = set()
    for text, _ in spellings.most_common():
        if (value := meanings.get(key(text))) and text.lower() not in seen:
            seen.add(text.lower())
            found[value] = (*found.get(value, ()), text)
    return found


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
