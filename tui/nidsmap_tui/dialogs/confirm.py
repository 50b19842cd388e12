"""Dialogs that stand between the user and the disk."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from nidsmap.report.text import counted, listing
from nidsmap_tui.dialogs.base import MUTED, Dialog, Result, literal, short_path
from nidsmap_tui.dialogs.picker import Choice, ChoiceList

_LINE_STYLES = {"+": "$text-success on $success 12%", "-": "$text-error on $error 12%"}


class ConfirmSave(Dialog[bool]):
    DEFAULT_CSS = """
    ConfirmSave {
        & > #dialog { max-width: 140; max-height: 100%; }
        VerticalScroll { height: 1fr; scrollbar-size-vertical: 1; }
        .file { margin-top: 1; background: $foreground 8%; }
    }
    """
    BINDINGS = [Binding("enter,y,ctrl+s", "save"), Binding("n", "cancel")]
    HINTS = (("enter", "save"), ("down", "scroll"))

    def __init__(self, diffs: Mapping[Path, str]) -> None:
        super().__init__(f"Save {counted(len(diffs), 'file')}?")
        self._diffs = diffs

    def body(self) -> ComposeResult:
        with VerticalScroll():
            for path, diff in self._diffs.items():
                lines = _hunks(diff)
                added, removed = (sum(line[:1] == sign for line in lines) for sign in "+-")
                heading = Content.assemble(
                    literal(short_path(path), "bold"),
                    (f"  +{added}", "$text-success"),
                    (f" -{removed}", "$text-error"),
                )
                yield Static(heading, classes="file")
                yield Static(Content("\n").join(_coloured(lines)))

    def action_save(self) -> None:
        self.finish(True)


def _hunks(diff: str) -> list[str]:
    """A unified diff's lines, without the two that name the file."""
    lines = diff.replace("\r\n", "\n").rstrip("\n").split("\n")
    return lines[2:] if lines[0].startswith("---") else lines


def _coloured(lines: Sequence[str]) -> Iterator[Content]:
    for line in lines:
        yield literal(line, MUTED if line[:1] == "@" else _LINE_STYLES.get(line[:1], ""))


class Question(Dialog[Result]):
    """A few answers, each with a key. The first is the one that loses nothing."""

    DEFAULT_CSS = """
    Question {
        & > #dialog { max-width: 72; height: auto; }
        #lead { color: $foreground; max-height: 6; margin: 1 0; }
        ChoiceList { height: auto; }
    }
    """
    BINDINGS = [
        Binding("up", "steer('cursor_up')"),
        Binding("down,tab", "steer('cursor_down')"),
        Binding("enter", "steer('select')"),
    ]
    HINTS = (("enter", "choose"), ("down", "move"))
    ANSWERS: Sequence[tuple[Result, Choice]]

    def body(self) -> ComposeResult:
        yield ChoiceList()

    def opened(self) -> None:
        self.query_one(ChoiceList).show([choice for _, choice in self.ANSWERS])

    async def action_steer(self, action: str) -> None:
        await self.query_one(ChoiceList).run_action(action)

    def action_answer(self, index: int) -> None:
        self.finish(self.ANSWERS[index][0])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_answer(event.option_index)


class ConfirmQuit(Question[Literal["save", "discard"]]):
    BINDINGS = [Binding("s", "answer(0)"), Binding("d", "answer(1)")]
    ANSWERS = (
        ("save", Choice("Save", "write them to the mapping files", mark="s")),
        ("discard", Choice("Discard", "leave the files as they are", mark="d")),
    )

    def __init__(self) -> None:
        super().__init__("Unsaved decisions", lead="Some decisions are not saved yet.")


class ResolveConflict(Question[Literal["replay", "discard"]]):
    BINDINGS = [Binding("r", "answer(0)"), Binding("d", "answer(1)")]
    ANSWERS = (
        ("replay", Choice("Replay", "reload, then apply your decisions again", mark="r")),
        ("discard", Choice("Discard", "reload, and drop your decisions", mark="d")),
    )

    def __init__(self, paths: Sequence[Path]) -> None:
        names = listing([short_path(path) for path in paths])
        lead = f"{names} changed on disk while you had unsaved decisions. Nothing was overwritten."
        super().__init__("Changed on disk", lead=lead)
