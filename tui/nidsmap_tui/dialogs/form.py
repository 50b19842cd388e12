"""Dialogs of several labelled lines, some of which complete formulas."""

import re
from collections.abc import Sequence

from rich.highlighter import Highlighter
from rich.text import Text
from textual import on
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.events import DescendantFocus
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, OptionList, Static

from nidsmap.authoring.formula_completion import Completion, completions
from nidsmap.report.text import plain
from nidsmap.workflows.review import Review
from nidsmap_tui.dialogs.base import MUTED, Dialog, Hint, Result, literal
from nidsmap_tui.dialogs.picker import Choice, ChoiceList


class Switcher(Static, can_focus=True):
    """One of a few words, changed with the arrows, the space bar or a click."""

    DEFAULT_CSS = """
    Switcher {
        height: 1; width: 1fr; text-wrap: nowrap; text-overflow: ellipsis;
        link-style: none; link-style-hover: none; link-background-hover: $primary;
        &:focus { background: $foreground 8%; }
    }
    """
    BINDINGS = [Binding("left", "step(-1)"), Binding("right,space", "step(1)")]

    class Changed(Message):
        pass

    def __init__(self, words: Sequence[str], value: str) -> None:
        super().__init__()
        self.words, self.value = words, value

    def render(self) -> Content:
        return Content("  ").join(
            (
                literal(f"● {word}", "bold") if word == self.value else literal(f"○ {word}", MUTED)
            ).stylize(f"@click=choose({index})")
            for index, word in enumerate(self.words)
        )

    def action_step(self, step: int) -> None:
        self.action_choose((self.words.index(self.value) + step) % len(self.words))

    def action_choose(self, index: int) -> None:
        self.value = self.words[index]
        self.refresh()
        self.post_message(self.Changed())


class Line(Input):
    """One line of text that may come from a file, with the span at fault underlined."""

    def __init__(self, value: str = "", placeholder: str = "", *, formula: bool = False) -> None:
        self._completes, self._marker = formula, _Marker()
        self.settled = value.replace("\n", " ")  # a text that needs no completing
        super().__init__(
            None,
            literal(placeholder).plain,
            self._marker,
            compact=True,
            select_on_focus=False,
        )

    def on_mount(self) -> None:
        # Not given to the constructor, which needs a running app to take a value.
        self.value = self.settled
        self.cursor_position = len(self.value)

    @property
    def in_word(self) -> bool:
        """Whether the cursor ends a name that the user is typing."""
        before = self.value[: self.cursor_position]
        unfinished = before.count("`") % 2 or re.search(r"[\w.]$", before)
        return self._completes and self.value != self.settled and bool(unfinished)

    @property
    def fault(self) -> tuple[int, int] | None:
        return self._marker.span

    def underline(self, span: tuple[int, int] | None) -> None:
        self._marker.span = span
        self.refresh()


class _Marker(Highlighter):
    span: tuple[int, int] | None = None

    def highlight(self, text: Text) -> None:
        text.plain = plain(text.plain).plain
        if self.span:
            text.stylize("bold underline red", *self.span)


def row(label: str, widget: Widget) -> HorizontalGroup:
    return HorizontalGroup(Label(label), widget, classes="row")


class Form(Dialog[Result]):
    """A subclass yields a ChoiceList in its body, where completions should appear."""

    DEFAULT_CSS = """
    Form {
        #lead { margin-bottom: 1; }
        .row > Label { width: 11; padding-left: 1; color: $text-muted; }
        .row:focus-within > Label {
            color: $text-accent; text-style: bold; padding-left: 0; border-left: outer $accent;
        }
        .row > Input { width: 1fr; }
        ChoiceList { border-top: solid $foreground 20%; }
    }
    """
    BINDINGS = [
        Binding("tab", "complete"),
        Binding("enter", "enter"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
    ]
    HINTS: Sequence[Hint] = (("enter", "apply"), ("tab", "complete, or next line"))
    _review: Review

    def opened(self) -> None:
        self._completions: Sequence[Completion] = ()
        self._steered = False

    @property
    def completer(self) -> ChoiceList:
        return self.query_one(ChoiceList)

    def submit(self) -> None:
        raise NotImplementedError

    def edited(self) -> None:
        """Called after any line changes."""

    def _offer(self, line: Line | None) -> None:
        self._completions, self._steered = (), False
        if line:
            pairing, layout = self._review.pairing, self._review.plan.tgt
            self._completions = completions(pairing, line.value, line.cursor_position, layout)
        self.completer.show([Choice(each.text, each.about) for each in self._completions])
        self.set_class(bool(self._completions), "completing")

    @on(Input.Changed)
    @on(Switcher.Changed)
    def _changed(self) -> None:
        line = self.focused
        self._offer(line if isinstance(line, Line) and line.in_word else None)
        self.edited()

    @on(DescendantFocus)
    def _moved(self) -> None:
        self._offer(None)

    @on(OptionList.OptionSelected)
    def action_complete(self) -> None:
        line, index = self.focused, self.completer.highlighted
        if not isinstance(line, Line) or index is None:
            self.focus_next()
            return
        chosen, cursor = self._completions[index], line.cursor_position
        self._offer(None)
        if line.value[chosen.start : cursor] == chosen.text:
            self.focus_next()
        else:
            line.replace(chosen.text, chosen.start, cursor)
            line.settled = line.value

    def action_move(self, step: int) -> None:
        if self.completer.highlighted is not None:
            self._steered = True
            self.completer.highlighted = (self.completer.highlighted + step) % len(
                self._completions
            )
        elif step > 0:
            self.focus_next()
        else:
            self.focus_previous()

    @on(Input.Submitted)
    def action_enter(self) -> None:
        if self._steered:
            self.action_complete()
        else:
            self.submit()

    def action_cancel(self) -> None:
        if self._completions:
            self._offer(None)
        else:
            super().action_cancel()
