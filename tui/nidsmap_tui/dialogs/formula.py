"""Write the rule that fills a source field, and see what it gives while typing."""

import asyncio
from dataclasses import replace
from typing import cast

from rich.console import Group, RenderableType
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from nidsmap.authoring.decisions import Formula, Scope
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.model import Match, Rule
from nidsmap.report.evidence import evidence_view
from nidsmap.report.text import listing, plain
from nidsmap.workflows.evidence import Evidence, evidence
from nidsmap.workflows.review import Entry, Review
from nidsmap.workflows.sampling import Samples
from nidsmap_tui.dialogs.base import first_error
from nidsmap_tui.dialogs.concept import MEANINGS
from nidsmap_tui.dialogs.form import Form, Line, Switcher, row
from nidsmap_tui.dialogs.groups import groups_of
from nidsmap_tui.dialogs.picker import ChoiceList

_TYPING_PAUSE = 0.12


def span_in(text: str, problem: Diagnostic) -> tuple[int, int] | None:
    """The part of a typed text that a diagnostic on its line of YAML points at."""
    column, text_at = problem.column - 1, -1
    written = text.strip()
    indent = len(text) - len(text.lstrip())
    while written and (text_at := problem.source.find(written, text_at + 1)) >= 0:
        # The span may take in the quotes round the text, or lie just past its end.
        if text_at - 1 <= column <= text_at + len(written):
            start = min(max(column - text_at, 0), len(written) - 1)
            return indent + start, indent + min(start + problem.length, len(written))
    return None


class EditFormula(Form[tuple[Formula, Scope]]):
    DEFAULT_CSS = """
    EditFormula {
        & > #dialog { max-width: 120; max-height: 36; margin: 0 1; }
        #preview {
            height: 1fr; border-top: solid $foreground 20%; scrollbar-size-vertical: 1;
            border-title-color: $text-muted;
        }
        ChoiceList, &.completing #preview { display: none; }
        &.completing ChoiceList { display: block; }
    }
    """
    BINDINGS = [
        Binding("ctrl+t", "switch('match')"),
        Binding("ctrl+o", "switch('scope')"),
        Binding("pagedown", "scroll_preview(1)"),
        Binding("pageup", "scroll_preview(-1)"),
    ]
    HINTS = (
        ("enter", "apply"),
        ("tab", "complete or next"),
        ("ctrl+t", "match"),
        ("ctrl+o", "scope"),
    )

    def __init__(self, review: Review, entry: Entry, samples: Samples | None, scope: Scope) -> None:
        field, target = entry.field, review.plan.tgt.dataset
        concept = review.pairing.vocabulary.concepts.get(field.concept)
        unit = f" in {concept.unit}" if concept and concept.unit not in ("", "1") else ""
        lead = f"{concept.name}{unit}: {concept.about}".rstrip(": ") if concept else field.about
        super().__init__(f"Formula for {field.column}, from {target}", lead=lead)
        self._review, self._entry, self._samples = review, entry, samples
        # The dataset's file derives concepts, so a field with none can only have a pair rule.
        self._scopes: dict[str, Scope] = {}
        if concept:
            self._scopes["dataset (every source)"] = "dataset"
        if review.src or not concept:
            self._scopes["pair (this one only)"] = "pair"
        rule = self._rule_now()
        if entry.field.name in self._review.pairing.decisions:
            scope = "pair"  # a rule in the dataset's file would be overridden
        words = list(self._scopes)
        self._scope = Switcher(
            words, next((w for w in words if self._scopes[w] == scope), words[0])
        )
        self._match = Switcher(list(MEANINGS), rule.match)
        groups = listing(list(groups_of(review)), 4) or "none is defined"
        self._formula = Line(rule.formula, "fields, concepts and functions", formula=True)
        self._why = Line(rule.why, "a proxy must say how it differs")
        self._over = Line(rule.over, f"a group: {groups}")
        self._where = Line(rule.where, "which of the group's rows count", formula=True)
        self._tried: tuple[Formula, Scope] | None = None

    def _rule_now(self) -> Rule:
        field = self._entry.field
        rules = self._review.pairing.decisions.get(field.name) or (
            self._review.plan.tgt.derivations.derived.get(field.concept, ())
        )
        return next((rule for rule in rules if rule.formula), Rule("exact", "", field.at))

    def body(self) -> ComposeResult:
        yield row("formula", self._formula)
        yield row("match", self._match)
        yield row("why", self._why)
        yield row("over", self._over)
        yield row("where", self._where)
        yield row("scope", self._scope)
        yield ChoiceList()
        with VerticalScroll(id="preview", can_focus=False) as preview:
            preview.border_title = "Preview"
            yield Static()

    def opened(self) -> None:
        super().opened()
        self.edited()

    @property
    def _answer(self) -> tuple[Formula, Scope]:
        formula, why, over, where = (
            line.value.strip() for line in (self._formula, self._why, self._over, self._where)
        )
        match = cast(Match, self._match.value)
        return Formula(formula, match, why, over, where), self._scopes[self._scope.value]

    def action_switch(self, which: str) -> None:
        (self._match if which == "match" else self._scope).action_step(1)

    def action_scroll_preview(self, step: int) -> None:
        preview = self.query_one("#preview")
        preview.scroll_relative(y=step * preview.size.height, animate=False)

    def edited(self) -> None:
        answer = self._answer
        self.show_destination(self._review.destination("source", answer[1], answer[0]))
        if answer != self._tried:
            self._tried = answer
            self._check(*answer)

    @work(exclusive=True)
    async def _check(self, formula: Formula, scope: Scope) -> None:
        if not formula.formula:
            self._diagnose([])
            self._preview(plain("Type a formula to see what it gives.", "dim"))
            return
        await asyncio.sleep(_TYPING_PAUSE)
        trial = await asyncio.to_thread(self._review.trial, self._entry, formula, scope)
        self._diagnose(trial.problems)
        if trial.review is None or first_error(trial.problems):
            self._preview(plain("Nothing to show until the rule is valid.", "dim"))
        else:
            width = self.query_one("#dialog").content_size.width - 1
            self._preview(await asyncio.to_thread(self._outcome, trial.review, width))

    def _outcome(self, review: Review, width: int) -> RenderableType:
        name = self._entry.field.name
        entry = next(each for each in review.entries("source") if each.field.name == name)
        if entry.planned and entry.planned.expr is None:
            return plain(f"! The field would still be zero-filled: {entry.planned.why}")
        if self._samples is None:
            return plain("The rule is valid. There is no data to try it on.")
        found = evidence(review, self._samples, entry)
        # Worked rows say most about a formula, so they come before the distributions.
        rows = Evidence(unit=found.unit, examples=found.examples, warning=found.warning)
        rest = replace(found, examples=(), warning="")
        return Group(evidence_view(rows, width), evidence_view(rest, width))

    def _preview(self, view: RenderableType) -> None:
        self.query_one("#preview > Static", Static).update(view)

    def _diagnose(self, problems: list[Diagnostic]) -> None:
        error = first_error(problems)
        for line in (self._formula, self._over, self._where):
            line.underline(span_in(line.value, error) if error else None)
        self.show_problem(*((error.message, error.hint) if error else ()))

    def submit(self) -> None:
        formula, scope = answer = self._answer
        if not formula.formula:
            self.show_problem("There is no formula yet.")
            self._formula.focus()
        elif formula.match == "proxy" and not formula.why:
            self.show_problem("A proxy needs a reason.", "Say how it differs.")
            self._why.focus()
        else:
            problems = self._review.trial(self._entry, formula, scope).problems
            self._diagnose(problems)
            self.finish(answer, problems)
