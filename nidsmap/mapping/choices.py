"""Choose, for each concept, the strongest way that a target's columns can supply it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile

from nidsmap.mapping.formula import parse
from nidsmap.mapping.model import MATCHES, Field, Layout, Match, Rule, Vocabulary
from nidsmap.mapping.scopes import BoundRule, Names, field_names, groups_of
from nidsmap.mapping.units import factor

# Formulas that each name the next many times would expand beyond any memory.
MAX_CHAIN = 12
MAX_TERMS = 20_000
MAX_LEVELS = 70  # of formulas within formulas, which are run by recursion


@dataclass(frozen=True)
class Candidate:
    way: Field | BoundRule
    match: Match
    needs: tuple[str, ...] = ()  # concepts, once for each mention
    taints: tuple[Field | str, ...] = ()  # the inputs whose leaks it would inherit
    terms: int = 1
    levels: int = 0


@dataclass(frozen=True)
class Choice:
    """A candidate whose needs are met, with the match of its weakest link."""

    candidate: Candidate
    match: Match
    leaks: str
    length: int
    terms: int  # of its formula, with every concept written out
    levels: int


class Choices:
    def __init__(
        self, vocabulary: Vocabulary, layout: Layout, present: Collection[str], ordered: bool
    ) -> None:
        self.vocabulary, self.layout, self.present = vocabulary, layout, present
        self.ordered = ordered
        self.names = field_names(layout.fields)
        self._groups = groups_of(vocabulary, layout)
        self._clock = layout.fields[layout.time] if ordered and layout.time in present else None
        self._holders: dict[str, list[Field]] = {}
        for field in layout.fields.values():
            if field.name in present:
                self._holders.setdefault(field.concept, []).append(field)
        self.chosen: dict[str, Choice] = {}
        options = {name: list(self._candidates(name)) for name in vocabulary.concepts}
        for match in MATCHES[:3]:
            for leaking in (False, True):
                self._settle(options, match, leaking)

    def refusal(self, concept: str) -> Rule | None:
        """The dataset's own decision not to supply a concept."""
        rules = self.layout.derivations.derived.get(concept, ())
        return next((rule for rule in rules if rule.match == "zero_fill"), None)

    def bind(self, rule: Rule, names: Names) -> Candidate | None:
        """A rule as a candidate, if the data has its columns and allows its group."""
        bound = BoundRule(rule, names, self._groups.get(rule.over))
        if rule.over and not (bound.over and self._clock):
            return None
        if bound.over and self._clock and bound.over.group.span != "rows":
            tick = (self._clock.resolution or 0) * factor(self._clock.unit, "s")
            if tick >= bound.over.group.size:
                return None
        values, keys = bound.value_inputs(), bound.key_inputs()
        if any(isinstance(i, Field) and i.name not in self.present for i in values + keys):
            return None
        needs = tuple(i for i in values + keys if isinstance(i, str))
        # An address may give the label away and still be a sound key to group by.
        taints = () if rule.mends else (*values, *filter(self._is_feature, keys))
        levels = max(parse(formula or "0").depth for formula in (rule.formula, rule.where))
        return Candidate(bound, rule.match, needs, taints, 1 + len(values + keys), levels)

    def judge(self, candidate: Candidate, chosen: Mapping[str, Choice]) -> Choice | None:
        """What a candidate is worth given the choices so far, or None if it cannot be used."""
        if any(name not in chosen for name in candidate.needs):
            return None
        inputs = [chosen[name] for name in candidate.needs]
        matches = [choice.match for choice in inputs]
        length = 1 + max((choice.length for choice in inputs), default=0)
        terms = candidate.terms + sum(choice.terms for choice in inputs)
        levels = candidate.levels + max((choice.levels for choice in inputs), default=0)
        if candidate.match == "proxy" and "proxy" in matches:
            return None
        if length > MAX_CHAIN or terms > MAX_TERMS or levels > MAX_LEVELS:
            return None
        leaks = (i.leaks if isinstance(i, Field) else chosen[i].leaks for i in candidate.taints)
        match = max([candidate.match, *matches], key=MATCHES.index)
        return Choice(candidate, match, next(filter(None, leaks), ""), length, terms, levels)

    def _is_feature(self, source: Field | str) -> bool:
        found = self.vocabulary.concepts.get(source) if isinstance(source, str) else source
        return found is not None and found.family != "identifier" and found.kind != "time"

    def _candidates(self, concept: str) -> Iterator[Candidate]:
        """In order of preference among equals."""
        for field in self._holders.get(concept, ()):
            yield Candidate(field, field.match or "exact", taints=(field,))
        own = self.layout.derivations.derived.get(concept, ())
        rules = [(r, self.names) for r in takewhile(lambda r: r.match != "zero_fill", own)]
        if not self.refusal(concept):
            shared = self.vocabulary.rows[self.layout.row].derived.get(concept, ())
            every = (*shared, *self.vocabulary.concepts[concept].rules)
            rules += [(r, {}) for r in takewhile(lambda r: r.match != "zero_fill", every)]
        yield from filter(None, (self.bind(rule, names) for rule, names in rules))

    def _settle(self, options: dict[str, list[Candidate]], match: Match, leaking: bool) -> None:
        """Choose for every concept that can be had at this strength."""

        def first_usable(
            name: str, chosen: Mapping[str, Choice], beneath: Mapping[str, set[str]]
        ) -> Choice | None:
            for candidate in options[name]:
                if not any(
                    need == name or name in beneath.get(need, ()) for need in candidate.needs
                ):
                    choice = self.judge(candidate, chosen)
                    if choice and choice.match == match and (leaking or not choice.leaks):
                        return choice
            return None

        open_names = [name for name in options if name not in self.chosen and options[name]]
        beneath: dict[str, set[str]] = {}

        def adopt(name: str, choice: Choice) -> None:
            self.chosen[name] = choice
            needs = choice.candidate.needs
            beneath[name] = set(needs).union(*(beneath.get(need, ()) for need in needs))

        # Take what is ready, round by round.
        settled: list[str] = []
        while ready := {
            name: choice
            for name in open_names
            if name not in self.chosen and (choice := first_usable(name, self.chosen, beneath))
        }:
            for name, choice in ready.items():
                adopt(name, choice)
            settled += ready
        # An earlier alternative may have become possible since. Never take one that would loop.
        for name in settled:
            choice = first_usable(name, self.chosen, beneath)
            if choice and choice.candidate is not self.chosen[name].candidate:
                adopt(name, choice)
                for other in settled:
                    if name in beneath[other]:
                        beneath[other] |= beneath[name]
