"""What a reviewer can decide, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from nidsmap.authoring.yaml_text import Plain
from nidsmap.mapping.model import Match

if TYPE_CHECKING:
    from nidsmap.authoring.suggest import Suggestion

Scope = Literal["dataset", "pair"]


@dataclass(frozen=True)
class Assign:
    """The field holds a concept, and takes its family. What is left empty stays, if it fits."""

    concept: str
    match: Match = "exact"
    unit: str = ""
    why: str = ""
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, suggestion: "Suggestion") -> "Assign":
        why = (suggestion.why or suggestion.reason) if suggestion.match == "proxy" else ""
        return cls(suggestion.concept, suggestion.match, suggestion.unit, why, suggestion.values)


@dataclass(frozen=True)
class ZeroFill:
    reason: str


@dataclass(frozen=True)
class SetFamily:
    """A concept of another family is given up."""

    family: str


@dataclass(frozen=True)
class SetUnit:
    unit: str  # "" for the concept's


@dataclass(frozen=True)
class MarkLeak:
    reason: str  # "" unmarks


@dataclass(frozen=True)
class SetValues:
    values: Mapping[str, Sequence[str]]  # the file's spellings, by the concept's value


@dataclass(frozen=True)
class Clear:
    """Back to unreviewed, or without the pair's rule."""


@dataclass(frozen=True)
class Formula:
    """How the target makes a source field: a `derived` rule of its concept, or the pair's rule."""

    formula: str
    match: Match
    why: str = ""
    over: str = ""
    where: str = ""


@dataclass(frozen=True)
class SetLabels:
    classes: Mapping[str, Sequence[str]]  # every class, with its patterns


@dataclass(frozen=True)
class SetGroup:
    name: str
    spec: Mapping[str, Plain] | None  # None removes it


FieldDecision = Assign | ZeroFill | SetFamily | SetUnit | MarkLeak | SetValues | Clear
Decision = FieldDecision | Formula | SetLabels | SetGroup


def in_words(decision: Decision, subject: str) -> str:
    match decision:
        case Assign():
            what = f"{decision.match} {decision.concept}"
        case ZeroFill():
            what = "zero-fill"
        case SetFamily():
            what = f"family {decision.family}"
        case SetUnit():
            what = f"unit {decision.unit}" if decision.unit else "the default unit"
        case MarkLeak():
            what = "leaks" if decision.reason else "does not leak"
        case SetValues():
            what = "category values"
        case Clear():
            what = "cleared"
        case Formula():
            what = f"{decision.match} {decision.formula}"
        case SetLabels():
            what = "label values"
        case SetGroup():
            what = f"group {decision.name}" + (" removed" if decision.spec is None else "")
    return f"{subject}: {what}"
