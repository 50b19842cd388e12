"""Dialogs that ask one question: a family, a unit or a reason."""

from collections.abc import Sequence
from pathlib import Path

from textual.app import ComposeResult

from nidsmap.authoring.decisions import SetFamily, SetUnit
from nidsmap.mapping.units import UNITS, parse_unit
from nidsmap.workflows.review import Entry, Review, Side
from nidsmap_tui.dialogs.base import Dialog, Hint, Result
from nidsmap_tui.dialogs.picker import Choice, Picker

_RATES = ("packet/s", "packet/ms", "B/s", "B/ms", "kB/s", "MB/s", "bit/s", "kbit/s", "Mbit/s")
_SQUARES = ("s^2", "ms^2", "us^2", "B^2")


class PickerDialog(Dialog[Result]):
    HINTS: Sequence[Hint] = (("enter", "choose"), ("down", "move"))

    def body(self) -> ComposeResult:
        self.picker = Picker()
        yield self.picker

    def picked(self, choice: Choice) -> None:
        raise NotImplementedError

    def on_picker_picked(self, event: Picker.Picked) -> None:
        self.show_problem()
        if event.choice:
            self.picked(event.choice)
        elif self.picker.input.value.strip():
            self.show_problem("Nothing fits.", "Type fewer letters.")

    def on_input_changed(self) -> None:
        self.show_problem()

    def offer_units(self, wanted: str | None, first: Sequence[str]) -> None:
        """Those that convert to `wanted`, or all of them."""
        choices = []
        for name in dict.fromkeys(filter(None, (*first, wanted, *_RATES, *UNITS, *_SQUARES))):
            if wanted is None:
                choices.append(Choice(name))
            elif (unit := parse_unit(name)).powers == parse_unit(wanted).powers and name != "µs":
                times = float(unit.scale / parse_unit(wanted).scale)
                choices.append(Choice(name, f"= {times:,.10g} {wanted}" * (name != wanted)))
        self.picker.offer(choices, "Unit", lambda text: Choice(text, "as typed"))

    def offer_reasons(self, reasons: Sequence[str], prompt: str) -> None:
        choices = [Choice(reason) for reason in dict.fromkeys(reasons) if reason]
        self.picker.offer(choices, prompt, Choice, own_first=True)


class PickFamily(PickerDialog[SetFamily]):
    DEFAULT_CSS = "PickFamily > #dialog { max-height: 19; }"

    def __init__(self, review: Review, side: Side = "target") -> None:
        lead = "When several fit, take the earliest."
        super().__init__("Family", review.destination(side, "dataset"), lead)
        self._families = review.pairing.vocabulary.families

    def opened(self) -> None:
        self.picker.offer([Choice(*family) for family in self._families.items()], "Family")

    def picked(self, choice: Choice) -> None:
        self.finish(SetFamily(choice.name))


class PickUnit(PickerDialog[SetUnit]):
    DEFAULT_CSS = "PickUnit > #dialog { max-width: 64; max-height: 19; }"

    def __init__(self, review: Review, entry: Entry) -> None:
        lead = "The unit that the file uses. Conversion is automatic."
        super().__init__(
            f"Unit of {entry.field.column}", review.destination(entry.side, "dataset"), lead
        )
        self._review, self._entry = review, entry

    def opened(self) -> None:
        field = self._entry.field
        concept = self._review.pairing.vocabulary.concepts.get(field.concept)
        wanted = concept.unit if concept else "s" if field.kind == "time" else None
        self.offer_units(wanted, [field.unit])

    def picked(self, choice: Choice) -> None:
        decision = SetUnit(choice.name)
        self.finish(decision, self._review.trial(self._entry, decision, "dataset").problems)


class AskReason(PickerDialog[str]):
    DEFAULT_CSS = "AskReason > #dialog { max-width: 84; max-height: 14; }"

    def __init__(self, title: str, destination: Path, offered: Sequence[str]) -> None:
        super().__init__(title, destination)
        self._offered = offered

    def opened(self) -> None:
        self.offer_reasons(self._offered, "Type a reason" + ", or choose one" * bool(self._offered))

    def picked(self, choice: Choice) -> None:
        self.finish(choice.name)
