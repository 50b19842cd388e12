"""The keys that decide a field. Each asks what it must, then calls the library."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from msgspec.structs import replace as with_fields
from textual.binding import Binding
from textual.screen import Screen

from nidsmap.authoring.decisions import (
    Assign,
    Clear,
    FieldDecision,
    Formula,
    MarkLeak,
    Scope,
    SetGroup,
    SetLabels,
    ZeroFill,
)
from nidsmap.errors import NidsmapError
from nidsmap.mapping.coverage import UNREVIEWED
from nidsmap.mapping.model import Match
from nidsmap.report.text import counted
from nidsmap.workflows.review import Entry
from nidsmap_tui.dialogs.concept import PickConcept
from nidsmap_tui.dialogs.formula import EditFormula
from nidsmap_tui.dialogs.groups import EditGroups
from nidsmap_tui.dialogs.simple import AskReason, PickFamily, PickUnit
from nidsmap_tui.dialogs.values import EditLabels, EditValues
from nidsmap_tui.notices import complain, tell
from nidsmap_tui.review.browsing import Browsing

Answer = TypeVar("Answer")

_ZERO_FILL = ("no concept describes it", "specific to this tool", "constant in this dataset")
_LEAK = ("gives the label away", "identifies the testbed's hosts", "tells when it was captured")


class Deciding(Browsing):
    BINDINGS = [
        Binding("a,1", "accept(0)", "Accept", tooltip="Accept the first suggestion; 2-9 another"),
        *(Binding(str(n + 1), f"accept({n})", show=False) for n in range(1, 9)),
        Binding("c,enter", "concept('exact')", "Concept", tooltip="Pick the field's concept"),
        Binding("z", "zero_fill", "Zero-fill", tooltip="Zero-fill, with a reason"),
        Binding("equals_sign", "formula", "Formula", tooltip="Write a source field's formula"),
        Binding("p", "concept('proxy')", "Proxy", show=False, tooltip="Mark a proxy of a concept"),
        Binding("f", "set_family", "Family", show=False, tooltip="Set the family"),
        Binding("i", "set_unit", "Unit", show=False, tooltip="Set the unit that it is in"),
        Binding("l", "leak", "Leak", show=False, tooltip="Mark or unmark a leak of the label"),
        Binding("v", "values", "Values", show=False, tooltip="Sort a category's values"),
        Binding("x", "clear", "Clear", show=False, tooltip="Take the field's decision back"),
        Binding("L", "labels", "Labels", show=False, tooltip="Sort label values into classes"),
        Binding("G", "groups", "Groups", show=False, tooltip="Define groups of rows"),
        Binding(
            "d", "scope", "Destination", show=False, tooltip="Use the dataset's or pair's file"
        ),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Undo the last decision"),
        Binding("U,ctrl+y", "redo", "Redo", show=False, tooltip="Redo it"),
    ]

    _last_reason = ""

    def action_accept(self, rank: int) -> None:
        if self.suggestions is None:
            return tell(self, "The suggestions are not ready yet.")
        chosen = self.listing.chosen
        offers = [(e, self.offered(e)[rank]) for e in chosen if rank < len(self.offered(e))]
        if len(chosen) > 1:  # a decision already made, or a unit to ask for, needs a closer look
            offers = [(e, s) for e, s in offers if s.unit_known and e.state == UNREVIEWED]
        if not offers:
            tell(self, "There is no such suggestion. c picks a concept, and z zero-fills.")
        elif not offers[0][1].unit_known:
            entry, assign = offers[0][0], Assign.of(offers[0][1])
            asked = replace(entry, field=with_fields(entry.field, concept=assign.concept))
            self._ask(
                PickUnit(self.review, asked),
                lambda answer: self._decide([(entry, replace(assign, unit=answer.unit))]),
            )
        else:
            self._decide([(entry, Assign.of(offer)) for entry, offer in offers])
            if left := len(chosen) - len(offers):
                tell(self, f"{counted(left, 'field')} left: decided, or with no full suggestion.")

    def action_concept(self, match: Match) -> None:
        if entry := self._one():
            dialog = PickConcept(self.review, entry, self.offered(entry), match)
            self._ask(dialog, lambda assign: self._decide([(entry, assign)]))

    def action_zero_fill(self) -> None:
        def decide(reason: str) -> None:
            self._last_reason = reason
            self._decide([(entry, ZeroFill(reason)) for entry in chosen], self.scope)

        if chosen := self.listing.chosen:
            offered = list(dict.fromkeys(filter(None, (self._last_reason, *_ZERO_FILL))))
            path = self.review.destination(self.side, self.scope)
            self._ask(AskReason(f"Why is {_named(chosen)} zero-filled?", path, offered), decide)

    def action_formula(self) -> None:
        if self.side == "target":
            way = "Tab shows them." if self.review.src else "Open a pair to see them."
            tell(self, f"A formula fills a field of a source. {way}")
        elif entry := self._one():
            dialog = EditFormula(self.review, entry, self.samples, self.scope)
            self._ask(dialog, lambda answer: self._decide([(entry, answer[0])], answer[1]))

    def action_set_family(self) -> None:
        if self.listing.chosen:
            self._ask(PickFamily(self.review, self.side), self._decide_all)

    def action_set_unit(self) -> None:
        if chosen := self.listing.chosen:
            self._ask(PickUnit(self.review, chosen[0]), self._decide_all)

    def action_leak(self) -> None:
        chosen = self.listing.chosen
        if all(entry.field.leaks for entry in chosen):
            return self._decide_all(MarkLeak(""))
        path = self.review.destination(self.side, "dataset")
        dialog = AskReason(f"How does {_named(chosen)} leak?", path, _LEAK)
        self._ask(dialog, lambda reason: self._decide_all(MarkLeak(reason)))

    def action_values(self) -> None:
        if entry := self._one():
            dialog = EditValues(self.review, entry, self.samples)
            self._ask(dialog, lambda values: self._decide([(entry, values)]))

    def action_clear(self) -> None:
        self._decide([(entry, Clear()) for entry in self.listing.chosen], self.scope)

    def action_labels(self) -> None:
        self._ask(EditLabels(self.review, self.samples), self._change)

    def action_groups(self) -> None:
        self._ask(EditGroups(self.review), self._change)

    def action_scope(self) -> None:
        if self.side == "target":
            tell(self, "A pair's file holds rules for source fields; these go to their dataset's.")
        else:
            self.scope = "pair" if self.scope == "dataset" else "dataset"
            self.show_status()

    def action_undo(self) -> None:
        self._travel(self.review.undo, "Undid")

    def action_redo(self) -> None:
        self._travel(self.review.redo, "Redid")

    def _travel(self, step: Callable[[], str | None], verb: str) -> None:
        """Undo or redo, and go to the field that changed."""
        before, what = self.listing.entries, step()
        self._changed(f"{verb}: {what}" if what else f"Nothing to {verb[:2].lower()}do.")
        for name, entry in self.listing.entries.items():
            if name in before and _gist(before[name]) != _gist(entry):
                self.listing.go_to(name)
                break
        self.show()

    def _one(self) -> Entry | None:
        if len(chosen := self.listing.chosen) > 1:
            tell(self, "This is decided for one field at a time. Escape drops the selection.")
        return chosen[0] if len(chosen) == 1 else None

    def _ask(self, dialog: Screen[Answer | None], then: Callable[[Answer], Any]) -> None:
        self.app.push_screen(dialog, lambda answer: None if answer is None else then(answer))

    def _decide_all(self, decision: FieldDecision) -> None:
        self._decide([(entry, decision) for entry in self.listing.chosen])

    def _decide(
        self, changes: list[tuple[Entry, FieldDecision | Formula]], scope: Scope = "dataset"
    ) -> None:
        if not changes:
            return
        try:
            self.review.decide(changes, scope)
        except NidsmapError as error:
            return complain(self, error)
        entries = [entry for entry, _ in changes]
        self._changed(f"Decided {_named(entries)}")
        self.listing.selected = set()
        current = self.listing.current
        settled = any(entry.state == UNREVIEWED for entry in entries)
        if settled and current and current.state != UNREVIEWED:
            self.listing.advance()
        self.show()

    def _change(self, decision: SetLabels | SetGroup) -> None:
        try:
            self.review.change(decision)
        except NidsmapError as error:
            return complain(self, error)
        self._changed("Set the labels" if isinstance(decision, SetLabels) else "Set the group")
        self.show()

    def _changed(self, note: str) -> None:
        self.note = note
        self.take_entries()


def _named(entries: list[Entry]) -> str:
    return entries[0].field.column if len(entries) == 1 else f"each of {len(entries)} fields"


def _gist(entry: Entry) -> tuple[object, ...]:
    """What a decision can change; lines move for other reasons."""
    field, formula = entry.field, entry.planned and entry.planned.formula
    said = (field.concept, field.family, field.unit, field.why, field.leaks, field.values)
    return entry.state, formula, said
