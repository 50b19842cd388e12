"""Choose a field's concept, then its unit and reason if they are needed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from textual.binding import Binding

from nidsmap.authoring.decisions import Assign
from nidsmap.authoring.suggest.suggestion import Suggestion
from nidsmap.mapping.model import MATCHES, Match
from nidsmap.mapping.units import parse_unit
from nidsmap.workflows.review import Entry, Review
from nidsmap_tui.dialogs.picker import Choice
from nidsmap_tui.dialogs.simple import PickerDialog

MEANINGS: dict[Match, str] = {
    "exact": "the same definition, direction and statistic",
    "aggregated": "the same quantity from another granularity",
    "proxy": "a different quantity that plays a similar role",
}


class PickConcept(PickerDialog[Assign]):
    BINDINGS = [
        Binding("tab", "next_match"),
        Binding("shift+tab", "back"),
    ]

    def __init__(
        self,
        review: Review,
        entry: Entry,
        suggestions: Sequence[Suggestion],
        match: Match = "exact",
    ) -> None:
        super().__init__(
            f"Concept of {entry.field.column}", review.destination(entry.side, "dataset")
        )
        self._review, self._entry, self._match = review, entry, match
        self._concepts = review.pairing.vocabulary.concepts
        self._suggested = {s.concept: s for s in suggestions if s.concept in self._concepts}
        self._match_chosen = match != "exact"
        self._step: Literal["concept", "unit", "why"] = "concept"
        self._search = ""
        self._decision = Assign("")

    def opened(self) -> None:
        self._ask_concept()

    def _ask_concept(self) -> None:
        self._step, field = "concept", self._entry.field
        choices = {
            s.concept: Choice(s.concept, _reason(s), mark="*") for s in self._suggested.values()
        }
        nearest_first = sorted(
            self._concepts.values(),
            key=lambda concept: (concept.name != field.concept, concept.family != field.family),
        )
        for concept in nearest_first:
            mark = "=" if concept.name == field.concept else ""
            choices.setdefault(concept.name, Choice(concept.name, concept.about, mark=mark))
        self.picker.offer(list(choices.values()), "Search names and meanings", typed=self._search)
        self._show_match()
        self.show_hints([*self.HINTS, ("tab", "change match")])

    def _show_match(self) -> None:
        self.show_lead(f"Match: {self._match} ({MEANINGS[self._match]})")

    def action_next_match(self) -> None:
        if self._step == "concept":
            self._match = MATCHES[(MATCHES.index(self._match) + 1) % len(MEANINGS)]
            self._match_chosen = True
            self._show_match()

    def action_back(self) -> None:
        if self._step != "concept":
            self.show_problem()
            self._ask_concept()

    def picked(self, choice: Choice) -> None:
        if self._step == "concept":
            self._take_concept(choice.name)
        elif self._step == "unit":
            self._decision = replace(self._decision, unit=choice.name)
            self._after_unit()
        else:
            self._try(replace(self._decision, why=choice.name))

    def _take_concept(self, name: str) -> None:
        self._search = self.picker.input.value
        concept, suggestion = self._concepts[name], self._suggested.get(name)
        self._decision = Assign.of(suggestion) if suggestion else Assign(name)
        if self._match_chosen:
            why = self._decision.why if self._match == "proxy" else ""
            self._decision = replace(self._decision, match=self._match, why=why)
        # Datasets agree on counts and on dBm; they differ on seconds and bytes.
        scalable = any(parse_unit(concept.unit).powers[:2])
        if scalable and not (suggestion and suggestion.unit_known):
            self._ask("unit", f"Which unit does the file use for {name}?")
            self.offer_units(concept.unit, [self._decision.unit, self._entry.field.unit])
        else:
            self._after_unit()

    def _after_unit(self) -> None:
        decision, field = self._decision, self._entry.field
        if decision.match != "proxy":
            self._try(decision)
            return
        stand_in = replace(decision, why="not asked yet")
        if not self.refuses(self._review.trial(self._entry, stand_in, "dataset").problems):
            self._ask("why", f"How does {field.column} differ from {decision.concept}?")
            self.offer_reasons([decision.why, field.why * (field.match == "proxy")], "Say why")

    def _ask(self, step: Literal["unit", "why"], question: str) -> None:
        self._step = step
        self.show_lead(question)
        self.show_hints([*self.HINTS, ("shift+tab", "back")])

    def _try(self, decision: Assign) -> None:
        self.finish(decision, self._review.trial(self._entry, decision, "dataset").problems)


def _reason(suggestion: Suggestion) -> str:
    match = "" if suggestion.match == "exact" else f"as {suggestion.match}: "
    return f"{suggestion.score:.0%} {match}{suggestion.reason}"
