"""Declare one column, and offer what it may mean. An offer is taken only when the user asks."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from nidsmap.authoring.profile_columns import NEVER_REPEATS, Column
from nidsmap.authoring.suggest import Suggestion
from nidsmap.authoring.yaml_text import Plain, comment, flow, scalar
from nidsmap.mapping.model import Concept, Vocabulary
from nidsmap.mapping.units import parse_unit

SUGGESTED = "suggested:"
_CLEAR_NAME = 0.7
_LONGEST_KEY = 500  # bytes; YAML allows a key 1,024 characters


@dataclass
class DraftField:
    column: Column
    family: str
    suggestions: list[Suggestion]
    offer: dict[str, Plain]  # the keys that would declare the best suggestion
    guessed_unit: bool = False
    accepted: bool = False
    inherited: bool = False

    @property
    def name(self) -> str:
        """Its key under `fields`. `<<` means a merge there, and `_` changes no name."""
        name = self.column.name
        return "<<_" if name == "<<" else name

    @property
    def unreviewed(self) -> bool:
        return self.family != "identifier" and not (self.accepted or self.inherited)

    def lines(self) -> list[str]:
        key, value = scalar(self.name), flow(self._declaration())
        if remark := self._remark():
            value += "  " + comment(remark)
        return (
            [f"{key}: {value}"] if len(key.encode()) < _LONGEST_KEY else [f"? {key}", f": {value}"]
        )

    def _declaration(self) -> dict[str, Plain]:
        column = self.column
        keys: dict[str, Plain] = {"family": self.family}
        if self.accepted:
            keys |= self.offer
        elif column.kind != ("text" if self.family == "identifier" else "number"):
            keys["type"] = column.kind
        if clock := column.clock:
            keys |= {"unit": clock.unit, "format": clock.formats, "resolution": clock.resolution}
        keys["missing"] = column.missing
        return {key: value for key, value in keys.items() if value}

    def _remark(self) -> str:
        if self.offer and not self.accepted:
            best = self.suggestions[0]
            doubt = "; the unit is a guess" if self.guessed_unit else ""
            return f"{SUGGESTED} {flow(self.offer)[1:-1]} ({best.score:.2f}: {best.reason}{doubt})"
        clock = self.column.clock
        return clock.doubt if clock else ""


def draft_field(
    column: Column, suggestions: Sequence[Suggestion], family: str, vocabulary: Vocabulary
) -> DraftField:
    """`family` is the one to take when nothing is suggested."""
    concepts = vocabulary.concepts
    if column.identifies == NEVER_REPEATS and any(s.score >= _CLEAR_NAME for s in suggestions):
        column = replace(column, identifies="")
    fitting = [each for each in suggestions if _fits(column, concepts[each.concept])]
    if not fitting:
        return DraftField(column, "identifier" if column.identifies else family, [], {})
    best = fitting[0]
    concept = concepts[best.concept]
    offer: dict[str, Plain] = {best.match: best.concept}
    timed = concept.kind == "number" and parse_unit(concept.unit).involves_time
    if concept.kind == "number" and (timed or best.unit not in ("", concept.unit)):
        offer["unit"] = best.unit or concept.unit
    if best.match == "proxy":
        offer["why"] = best.why or best.reason
    if concept.kind == "category" and best.values:
        offer["values"] = best.values
    return DraftField(column, concept.family, fitting, offer, timed and not best.unit_known)


def accept(fields: Iterable[DraftField], least: float, claimed: Collection[str] = ()) -> None:
    """Take the best suggestions that score `least` or more, but never a guess at a unit of time."""
    taken = set(claimed)
    offered = [field for field in fields if field.offer and not field.inherited]
    for field in sorted(offered, key=lambda field: -field.suggestions[0].score):
        best = field.suggestions[0]
        exact = best.match == "exact"
        if round(best.score, 2) < least or field.guessed_unit or (exact and best.concept in taken):
            continue
        field.accepted = True
        if exact:
            taken.add(best.concept)


def _fits(column: Column, concept: Concept) -> bool:
    if column.kind == "time" or (column.identifies and concept.family != "identifier"):
        return False
    return concept.kind != "number" or column.kind == "number"
