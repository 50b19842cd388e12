"""Sort the texts met in a column into classes, or into a category's values."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from textual.binding import Binding

from nidsmap.authoring.decisions import SetLabels, SetValues
from nidsmap.authoring.draft_classes import ATTACK, Sorter
from nidsmap.authoring.listings import LabelListing, Listing, ValueListing
from nidsmap.mapping.model import OTHER
from nidsmap.report.text import counted
from nidsmap.workflows.review import Entry, Review
from nidsmap.workflows.sampling import Samples
from nidsmap_tui.dialogs.base import Result
from nidsmap_tui.dialogs.picker import Choice
from nidsmap_tui.dialogs.simple import PickerDialog

_APPLY = Choice("Apply", "these are all listed", mark="✓", role="apply")
_UNLIST = Choice("Unlist", "take it off the list", mark="✗", role="unlist")


class SortingDialog(PickerDialog[Result]):
    """Two steps in turn: choose a text, then choose where it belongs."""

    BINDINGS = [
        Binding("ctrl+s", "apply"),
        Binding("shift+tab", "back"),
    ]
    NOUN: str
    OWNER: str

    def __init__(
        self, heading: str, destination: Path, listing: Listing, owners: Mapping[str, str]
    ) -> None:
        super().__init__(heading, destination)
        self.listing, self._owners = listing, owners
        self._text: str | None = None  # the one being placed
        self._changed = self._warned = False

    def action_apply(self) -> None:
        raise NotImplementedError

    def likely(self, text: str) -> str:
        """The owner that Enter gives an unlisted text."""
        return text.lower() if text.lower() in self._owners else OTHER

    def opened(self) -> None:
        self._text, items = None, self.listing.items()
        width = max((len(f"{item.rows:,}") for item in items), default=0)
        choices = [
            Choice(
                item.text,
                f"→ {item.owner}" if item.owner else "unlisted",
                f"{item.rows:>{width},}" if self.listing.counts else "",
                "" if item.owner else "?",
            )
            for item in items
        ]
        unlisted = sum(not item.owner for item in items)
        self.picker.offer(
            [_APPLY] * (self._changed and not unlisted) + choices,
            f"Search, or type a {self.NOUN} to add",
            lambda text: Choice(text, "add it", mark="+"),
            own_first=True,
        )
        rows = counted(sum(self.listing.counts.values()), "sampled row")
        self.show_lead(
            f"{counted(unlisted, self.NOUN)} unlisted in {rows}."
            if self.listing.counts
            else f"There is no data to read {self.NOUN}s from."
        )
        self.show_hints([("enter", f"set {self.OWNER}"), ("down", "move"), ("ctrl+s", "apply")])

    def picked(self, choice: Choice) -> None:
        if choice is _APPLY:
            self.action_apply()
        elif self._text is None:
            self._ask_owner(choice.name)
        else:
            self.listing.place(self._text, None if choice is _UNLIST else choice.name)
            self._changed, self._warned = True, False
            self.opened()

    def _ask_owner(self, text: str) -> None:
        self._text, now = text, self.listing.owner_of(text)
        first = now or self.likely(text)
        owners = {**self._owners, **{o: "" for o in self.listing.lists if o not in self._owners}}
        choices = [
            Choice(name, about, mark=("=" if now else "*") * (name == first))
            for name, about in sorted(owners.items(), key=lambda owner: owner[0] != first)
        ]
        self.picker.offer(
            choices + [_UNLIST] * bool(now),
            self.OWNER.capitalize(),
            None if self._owners else lambda name: Choice(name, "a new value", mark="+"),
            own_first=True,
        )
        self.show_lead(f'Which {self.OWNER} is "{text}"?')
        self.show_hints([*self.HINTS, ("shift+tab", "back")])

    def action_back(self) -> None:
        self.opened()

    def action_cancel(self) -> None:
        if self._text is not None:
            self.opened()
        elif self._changed and not self._warned:
            self._warned = True
            self.show_problem("These changes are not applied.", "Ctrl+S applies; Esc drops them.")
        else:
            super().action_cancel()


class EditLabels(SortingDialog[SetLabels]):
    NOUN, OWNER = "label", "class"

    def __init__(self, review: Review, samples: Samples | None) -> None:
        self._review, layout = review, review.plan.tgt
        super().__init__(
            f"Labels of {layout.dataset}",
            review.destination("target", "dataset"),
            LabelListing(
                layout.label.classes if layout.label else {},
                samples.label_counts() if samples else {},
            ),
            review.pairing.vocabulary.classes,
        )

    def likely(self, text: str) -> str:
        # In doubt, Enter must never make a label benign.
        return Sorter(()).class_of(text) or ATTACK

    def action_apply(self) -> None:
        if clash := self.listing.clash():
            self.show_problem(clash, "Unlist one of the patterns that match it.")
            return
        decision = SetLabels(self.listing.lists)
        if self.accepts(self._review, decision):
            self.finish(decision)


class EditValues(SortingDialog[SetValues]):
    NOUN, OWNER = "spelling", "value"

    def __init__(self, review: Review, entry: Entry, samples: Samples | None) -> None:
        self._review, self._entry, field = review, entry, entry.field
        concept = review.pairing.vocabulary.concepts.get(field.concept)
        words: Sequence[str] = concept.values if concept else ()
        super().__init__(
            f"Values of {field.column}",
            review.destination(entry.side, "dataset"),
            ValueListing(field.values, samples.value_counts(entry) if samples else {}, words),
            dict.fromkeys(words, "") | ({OTHER: "none of these"} if words else {}),
        )

    def action_apply(self) -> None:
        decision = SetValues(self.listing.lists)
        self.finish(decision, self._review.trial(self._entry, decision, "dataset").problems)
