"""What every dialog has: a title, an error line, the file it writes to, and its keys."""

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from nidsmap.authoring.decisions import SetGroup, SetLabels
from nidsmap.errors import NidsmapError
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.report.text import plain
from nidsmap.workflows.review import Review

Result = TypeVar("Result")
Hint = tuple[str, str]  # a key, and what it does

MUTED = "$text-muted"
_KEY_NAMES = {"escape": "esc", "down": "↑↓", "shift+tab": "⇧tab"}


def literal(text: object, style: str = "") -> Content:
    """One line that is never read as markup or as an escape sequence."""
    return Content.styled(plain(text).plain.replace("\n", " "), style)


def short_path(path: Path) -> str:
    path = path.absolute()
    if path.is_relative_to(Path.cwd()):
        return str(path.relative_to(Path.cwd()))
    return str(Path("…", path.parent.name, path.name))


def first_error(problems: Sequence[Diagnostic]) -> Diagnostic | None:
    return next((problem for problem in problems if problem.severity == "error"), None)


class KeyHints(Static):
    """The keys that work now. Clicking one presses it."""

    def show(self, hints: Sequence[Hint]) -> None:
        self.update(
            Content("  ").join(
                Content.assemble(
                    (_KEY_NAMES.get(key, key).replace("ctrl+", "^"), "bold $text-accent"),
                    f" {does}",
                ).stylize(f"@click=app.simulate_key('{key}')")
                for key, does in hints
            )
        )


class Dialog(ModalScreen[Result | None]):
    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
        & > #dialog {
            width: 100%; max-width: 104; height: 100%; max-height: 30;
            margin: 1 2; padding: 0 1;
            background: $surface;
            border: round $primary;
            border-title-color: $foreground; border-title-style: bold;
        }
        #lead { color: $text-muted; max-height: 2; }
        #problem { display: none; max-height: 5; }
        #destination { margin-top: 1; text-wrap: nowrap; text-overflow: ellipsis; }
        KeyHints {
            link-style: none; link-color: $text-muted;
            link-style-hover: none; link-background-hover: $primary;
        }
        Input, Input:focus { background: $foreground 8%; }
    }
    """
    BINDINGS = [Binding("escape", "cancel", "Cancel")]
    HINTS: Sequence[Hint] = ()

    def __init__(self, heading: str, destination: Path | None = None, lead: str = "") -> None:
        super().__init__()
        self._heading, self._destination, self._lead = heading, destination, lead

    def body(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            frame.border_title = literal(self._heading)
            yield Static(id="lead")
            yield from self.body()
            yield Static(id="problem")
            yield Static(id="destination")
            with HorizontalGroup():
                yield KeyHints()

    def on_mount(self) -> None:
        self.show_lead(self._lead)
        self.show_destination(self._destination)
        self.show_hints(self.HINTS)
        self.opened()

    def opened(self) -> None:
        """Fill the body, now that it is mounted."""

    def show_lead(self, text: str) -> None:
        lead = self.query_one("#lead", Static)
        lead.update(literal(text))
        lead.display = bool(text)

    def show_destination(self, path: Path | None) -> None:
        line = Content("")
        if path:
            line = Content.assemble(("Goes to ", MUTED), literal(short_path(path), "bold"))
        self.query_one("#destination", Static).update(line)
        self.query_one("#destination").styles.height = 1 if path else 0

    def show_hints(self, hints: Sequence[Hint]) -> None:
        self.query_one(KeyHints).show([*hints, ("escape", "cancel")])

    def show_problem(self, message: str = "", hint: str = "") -> None:
        """With no message, clears the line."""
        line = self.query_one("#problem", Static)
        line.update(Content.assemble(literal(f"✗ {message} ", "$text-error"), literal(hint)))
        line.display = bool(message)

    def refuses(self, problems: Sequence[Diagnostic]) -> bool:
        """Whether there is an error among these. If so, it is shown."""
        if error := first_error(problems):
            self.show_problem(error.message, error.hint)
        return error is not None

    def finish(self, result: Result, problems: Sequence[Diagnostic] = ()) -> None:
        """Close with a result, or stay open on the error that it would cause."""
        # A repeated key may arrive after the dialog has closed.
        if not self.refuses(problems) and self.is_active:
            self._close(result)

    def accepts(self, review: Review, decision: SetLabels | SetGroup) -> bool:
        """Try a change to the target's file on a copy of the review, and show any refusal."""
        try:
            copy(review).change(decision)
        except NidsmapError as error:
            self.show_problem(error.cause, error.remedy)
            return False
        return True

    def action_cancel(self) -> None:
        if self.is_active:
            self._close(None)

    def _close(self, result: Result | None) -> None:
        # The widgets go before the screen does, and a worker must not draw on them meanwhile.
        self.workers.cancel_node(self)
        self.dismiss(result)
