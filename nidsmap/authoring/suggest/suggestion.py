"""What the suggester offers, and the guesses that it weighs on the way."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nidsmap.mapping.model import Match

SURE = 0.95
UNSURE = 0.85  # the most that anything doubtful may score
LIKELY = 0.75
FAINT = 0.45  # a field whose best guess scores less gets none


@dataclass(frozen=True)
class Suggestion:
    concept: str
    score: float
    reason: str
    unit: str = ""
    unit_known: bool = True
    match: Match = "exact"
    why: str = ""
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass
class Guess:
    concept: str
    score: float
    reasons: list[str]
    ceiling: float = 0.99
    unit: str = ""
    unit_known: bool = False
    match: Match = "exact"
    why: str = ""
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    inherited: bool = False  # from a mapping of nearly the same columns
    measured: bool = False  # the values rule out what such a mapping would say instead

    @property
    def worth(self) -> float:
        return min(self.score, self.ceiling)

    def support(self, reason: str, score: float = SURE) -> None:
        self.score = max(self.score, score)
        self.reasons.append(reason)

    def doubt(self, reason: str, ceiling: float = UNSURE) -> None:
        self.ceiling = min(self.ceiling, ceiling)
        self.reasons.append(reason)


Guesses = dict[str, list[Guess]]


def leaders(guesses: Guesses) -> dict[str, Guess]:
    """Each column's best guess, the most trusted columns first."""
    best = {name: max(some, key=lambda g: g.worth) for name, some in guesses.items() if some}
    ranked = sorted(best.items(), key=lambda item: (-item[1].worth, item[0]))
    return {name: guess for name, guess in ranked if guess.worth >= FAINT}


def find(guesses: list[Guess], concept: str) -> Guess:
    """The guess of this concept, added with no score if there is none."""
    if not any(guess.concept == concept for guess in guesses):
        guesses.append(Guess(concept, 0, []))
    return next(guess for guess in guesses if guess.concept == concept)
