"""The names that could stand at the cursor in a formula over a target's columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nidsmap.mapping.formula import quote_name
from nidsmap.mapping.lowering import AGGREGATES, ARITY
from nidsmap.mapping.model import Layout
from nidsmap.mapping.planner import Pairing, supply_of
from nidsmap.mapping.units import UNITS

MOST = 50
_CLOSED = re.compile(r"""`[^`]*`|'[^']*'|"[^"]*"|(?P<open>[`'"].*)""", re.DOTALL)
_WORD = re.compile(r"(?<![\w.])[^\W\d][\w.]*$")
_AFTER_NUMBER = re.compile(r"(?<![\w.])[0-9.]+(?:[eE][+-]?[0-9]+)?\s*(?P<unit>[^\W\d]*)$")


@dataclass(frozen=True)
class Completion:
    """`text` replaces the formula from `start` to the cursor."""

    text: str
    start: int
    about: str = ""


def completions(
    pairing: Pairing, text: str, cursor: int, layout: Layout | None = None
) -> list[Completion]:
    """Best first: names that begin with what was typed, then names that hold it."""
    before = text[:cursor]
    layout = layout or pairing.tgt.layouts[0]
    quote = next((found for found in _CLOSED.finditer(before) if found["open"]), None)
    if quote and quote[0][0] != "`":
        return []
    if quote:
        start, typed, offers = quote.start(), quote[0][1:], list(_fields(layout))
    elif number := _AFTER_NUMBER.search(before):
        start, typed = number.span("unit")[0], number["unit"]
        units = [unit for unit in UNITS if typed and unit.startswith(typed)]
        return [Completion(unit, start, "unit") for unit in sorted(units, key=len)]
    elif before.rstrip().endswith((")", "]", "`", "'", '"')):
        return []
    else:
        word = _WORD.search(before)
        start, typed = (word.start(), word[0]) if word else (len(before), "")
        offers = [*_fields(layout), *_concepts(pairing, layout), *_functions()]
    ranks = {
        written: (rank, about)
        for written, about in reversed(offers)
        if (rank := _rank(typed.casefold(), written.strip("`(").casefold())) is not None
    }
    best = sorted((w for w in dict(offers) if w in ranks), key=lambda written: ranks[written][0])
    return [Completion(written, start, ranks[written][1]) for written in best[:MOST]]


def _rank(typed: str, name: str) -> int | None:
    if name.startswith(typed):
        return 0 if name == typed else 1
    if typed in name:
        return 2
    # `fwd_len` finds `Fwd Packet Length`.
    words = re.findall(r"[^\W_]+", typed)
    return 3 if words and all(word in name for word in words) else None


def _fields(layout: Layout) -> Iterator[tuple[str, str]]:
    for field in layout.fields.values():
        unit = "" if field.unit == "1" else field.unit
        about = ("column", unit, field.concept or field.about)
        yield quote_name(field.name), ", ".join(filter(None, about))


def _concepts(pairing: Pairing, layout: Layout) -> Iterator[tuple[str, str]]:
    """Only those that the target can supply."""
    chosen = supply_of(pairing.vocabulary, layout).choices.chosen
    for name, concept in pairing.vocabulary.concepts.items():
        if name in chosen:
            unit = "" if concept.unit == "1" else concept.unit
            yield name, ", ".join(filter(None, ("concept", unit, concept.about)))


def _functions() -> Iterator[tuple[str, str]]:
    for name in sorted(ARITY):
        yield f"{name}(", "function over a group" if name in AGGREGATES else "function"
