"""Match a name's meanings against the ways in which each concept is named."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from nidsmap.authoring.suggest.suggestion import LIKELY, Guess
from nidsmap.authoring.suggest.words import Name, Words, lexicon, read_name
from nidsmap.mapping.model import Concept, Grain, Vocabulary
from nidsmap.mapping.units import parse_unit

LAYERS = ("payload", "ip_bytes", "frame_bytes")
TIME_WORDS = {"ns": "ns", "us": "us", "ms": "ms", "sec": "s"}
SIZE_WORDS = ("kB", "MB", "kbit", "Mbit", "bit")
_SCORES = (0.93, LIKELY, 0.5)  # by the number of `~`
_GRAINS = {"any": ("flow", "window", "packet"), "flow": ("flow", "window")}


@dataclass(frozen=True)
class Form:
    concept: str
    needs: tuple[Words, ...]
    allows: Words
    score: float
    reason: str = "by its name"


class Forms:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._forms: dict[str, list[Form]] = {"flow": [], "window": [], "packet": []}
        for section, entries in lexicon()["forms"].items():
            for pattern, texts in entries.items():
                for name, text in (pair for each in texts for pair in _fill(pattern, each)):
                    if concept := vocabulary.concepts.get(in_layer(name, "ip_bytes")):
                        for grain in _GRAINS.get(section, (section,)):
                            self._forms[grain].append(_form(name, text, concept))
        listed = {form.concept for forms in self._forms.values() for form in forms}
        self._own = {_key(read_name(name)): name for name in vocabulary.concepts}
        self._defined = {
            name: _key(read_name(f"{name} {concept.about}"))
            for name, concept in vocabulary.concepts.items()
            if without_layer(name) not in listed and name not in listed
        }

    def match(self, name: Name, row: Grain) -> list[Guess]:
        best: dict[str, Guess] = {}
        for form in self._forms[row]:
            if name.words <= form.allows and not any(map(name.words.isdisjoint, form.needs)):
                score = form.score + 0.002 * len(form.needs)
                reason = form.reason
                if name.unknown:
                    # One strange word may be decoration; beside one other, it is the meaning.
                    plain = len(name.unknown) == 1 and len(form.needs) > 1
                    score *= 0.55 if plain and not min(name.unknown).isdigit() else 0
                    reason += f", but for `{min(name.unknown)}`"
                if score > (best[form.concept].score if form.concept in best else 0):
                    best[form.concept] = Guess(form.concept, score, [reason])
        return list(best.values()) or self._from_vocabulary(name)

    def _from_vocabulary(self, name: Name) -> list[Guess]:
        """Concepts that the lexicon does not list, such as a user's own."""
        key = _key(name)
        if own := self._own.get(key):
            return [Guess(own, LIKELY, ["has the words of the concept's name"])]
        found = [concept for concept, words in self._defined.items() if key <= words]
        if len(key) < 2 or len(found) > 2 or name.has("unlike"):
            return []
        return [Guess(concept, 0.5, ["its words are in the definition"]) for concept in found]


def in_layer(concept: str, layer: str) -> str:
    return concept.replace(".bytes.", f".{layer}.")


def without_layer(concept: str) -> str:
    return re.sub(rf"^(fwd|bwd|flow)\.({'|'.join(LAYERS)})\.", r"\1.bytes.", concept)


def _key(name: Name) -> Words:
    return name.words | name.unknown


def _fill(pattern: str, text: str) -> Iterator[tuple[str, str]]:
    slots = {slot: ways for slot, ways in lexicon()["slots"].items() if f"{{{slot}}}" in text}
    for choice in product(*(ways.items() for ways in slots.values())):
        chosen = dict(zip(slots, choice, strict=True))
        yield (
            pattern.format_map({slot: way[0] for slot, way in chosen.items()}),
            text.format_map({slot: way[1] for slot, way in chosen.items()}),
        )


def _form(name: str, text: str, concept: Concept) -> Form:
    terms = text.lstrip("~").split()
    seconds, sizes, _ = parse_unit(concept.unit).powers
    free = {"flow", "sport", *(TIME_WORDS if seconds > 0 else ()), *(SIZE_WORDS if sizes else ())}
    if name.startswith(("fwd.", "bwd.")):
        free.add("facing")
    if concept.unit == "1":
        free.add("percent")
    return Form(
        name,
        tuple(frozenset(term.split("|")) for term in terms if term[0] != "?"),
        frozenset(word for term in terms for word in term.lstrip("?").split("|")) | free,
        _SCORES[text.count("~")],
    )
