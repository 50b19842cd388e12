"""Add, change and remove the groups of the target's file."""

import re
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from nidsmap.authoring.decisions import SetGroup
from nidsmap.authoring.yaml_text import Plain
from nidsmap.mapping.model import Group
from nidsmap.workflows.review import Review
from nidsmap_tui.dialogs.form import Form, Line, Switcher, row
from nidsmap_tui.dialogs.picker import Choice, ChoiceList
from nidsmap_tui.dialogs.simple import PickerDialog


def groups_of(review: Review) -> dict[str, Group]:
    """Those that the target's rules may use: its own, then the vocabulary's."""
    layout = review.plan.tgt
    shared = review.pairing.vocabulary.rows.get(layout.row)
    own = layout.derivations.groups
    return own | (shared.groups if shared else {}) | own


def split_keys(text: str) -> list[str]:
    """Split at the commas that are not inside a formula's brackets or quotes."""
    keys, depth = [""], 0
    for token in re.findall(r"`[^`]*`|'[^']*'|\"[^\"]*\"|.", text):
        depth += (token in "([") - (token in ")]")
        if token == "," and depth <= 0:
            keys.append("")
        else:
            keys[-1] += token
    return [key.strip() for key in keys if key.strip()]


def _size(group: Group) -> str:
    return f"{group.size:.9f}".rstrip("0").rstrip(".") + (" rows" if group.span == "rows" else " s")


def _span(group: Group) -> str:
    return "idle" if group.span == "idle" else "last"


def _keys(group: Group) -> str:
    ends = " and ".join(", ".join(end) for end in group.between)
    parts = (ends and f"between {ends}", group.by and f"by {', '.join(group.by)}")
    return "; ".join(part for part in parts if part)


class EditGroups(PickerDialog[SetGroup]):
    DEFAULT_CSS = "EditGroups > #dialog { max-height: 18; }"
    BINDINGS = [Binding("ctrl+r", "remove")]
    HINTS = (("enter", "edit or add"), ("down", "move"), ("ctrl+r", "remove"))

    def __init__(self, review: Review) -> None:
        self._review, self._groups = review, groups_of(review)
        self._own = review.plan.tgt.derivations.groups
        lead = "A group is the earlier rows that sum(), count() and the like see."
        if self._groups.keys() - self._own.keys():
            lead += " ~ marks the vocabulary's."
        destination = review.destination("target", "dataset")
        super().__init__(f"Groups of {review.plan.tgt.dataset}", destination, lead)

    def opened(self) -> None:
        choices = [
            Choice(name, _keys(g), f"{_span(g)} {_size(g)}", "" if name in self._own else "~")
            for name, g in self._groups.items()
        ]
        self.picker.offer(
            choices,
            "Type a new group's name, or search",
            lambda name: Choice(name, "a new group", mark="+"),
            own_first=True,
        )

    def picked(self, choice: Choice) -> None:
        form = GroupForm(self._review, choice.name, self._groups.get(choice.name))
        self.app.push_screen(form, self._edited)

    def _edited(self, decision: SetGroup | None) -> None:
        if decision:
            self.finish(decision)

    def action_remove(self) -> None:
        choice = self.picker.list.current
        if choice and choice.name in self._own:
            decision = SetGroup(choice.name, None)
            if self.accepts(self._review, decision):
                self.finish(decision)
        else:
            self.show_problem("Only this dataset's own groups can be removed.")


class GroupForm(Form[SetGroup]):
    DEFAULT_CSS = """
    GroupForm > #dialog { max-height: 18; }
    """

    def __init__(self, review: Review, name: str, group: Group | None) -> None:
        lead = "Keys are formulas, parted by commas. Two ends join both directions."
        super().__init__(f"Group {name}", review.destination("target", "dataset"), lead)
        self._review, self._group_name = review, name
        ends: Sequence[Sequence[str]] = (group and group.between) or ((), ())
        self._by = Line(", ".join(group.by if group else ()), "shared keys", formula=True)
        self._ends = [
            Line(", ".join(end), f"the {whose}'s keys (optional)", formula=True)
            for end, whose in zip(ends, ("sender", "receiver"), strict=True)
        ]
        self._span = Switcher(("idle", "last"), _span(group) if group else "idle")
        self._length = Line(_size(group) if group else "120 s", "2 s, or 100 rows")

    def body(self) -> ComposeResult:
        yield row("by", self._by)
        yield row("between", self._ends[0])
        yield row("and", self._ends[1])
        yield row("span", self._span)
        yield row("length", self._length)
        yield ChoiceList()

    def edited(self) -> None:
        self.show_problem()

    def submit(self) -> None:
        ends, by = [split_keys(end.value) for end in self._ends], split_keys(self._by.value)
        spec: dict[str, Plain] = {"between": ends} if any(ends) else {}
        if by:
            spec["by"] = by
        spec[self._span.value] = self._length.value.strip()
        decision = SetGroup(self._group_name, spec)
        if self.accepts(self._review, decision):
            self.finish(decision)
