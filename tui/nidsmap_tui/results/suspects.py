"""Score data in a worker, then browse its most suspicious rows."""

from typing import TYPE_CHECKING

from rich.columns import Columns
from rich.console import Group
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.message import Message
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Header, ProgressBar, Static
from textual.worker import get_current_worker

from nidsmap.errors import NidsmapError
from nidsmap.report.diagnostics import error_view
from nidsmap.report.runs import verdicts_view
from nidsmap.report.scores import figure_text
from nidsmap.report.text import counted, plain
from nidsmap.workflows.workspace import Workspace
from nidsmap_tui.results.choosing import Job

if TYPE_CHECKING:
    from nidsmap.workflows.suspects import Suspect, Suspects

_LONGEST_CELL = 40
_FIELD_WIDTH = 37  # two fit 80 columns


class _Cancelled(Exception):
    pass


class SuspectsScreen(Screen[None]):
    DEFAULT_CSS = """
    SuspectsScreen #status { padding: 0 1; }
    SuspectsScreen ProgressBar { padding: 1; }
    SuspectsScreen DataTable { height: 3fr; scrollbar-size: 1 1; }
    SuspectsScreen VerticalScroll {
        height: 2fr; padding: 0 1; border-top: solid $panel; scrollbar-size-vertical: 1;
        border-title-color: $foreground; border-title-style: bold;
    }
    SuspectsScreen VerticalScroll:focus { border-top: heavy $primary; }
    SuspectsScreen DataTable, SuspectsScreen VerticalScroll { display: none; }
    SuspectsScreen.-scored DataTable, SuspectsScreen.-scored VerticalScroll { display: block; }
    """
    BINDINGS = [
        Binding("escape", "cancel", "Cancel"),
        Binding("escape", "dismiss", "Back", tooltip="Return to the runs"),
        Binding("tab", "fields", "Rows or fields", tooltip="Move between the panes"),
        Binding("w", "warnings", "Warnings", tooltip="Show what reading the data met"),
    ]
    SUB_TITLE = "Suspicious rows"

    class Progressed(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    class Ended(Message):
        def __init__(self, result: "Suspects | NidsmapError | OSError") -> None:
            super().__init__()
            self.result = result

    def __init__(self, workspace: Workspace, job: Job) -> None:
        super().__init__()
        self._workspace, self._job = workspace, job
        self._busy = True
        self._found: Suspects | None = None

    def compose(self) -> ComposeResult:
        yield Header(icon=" ")
        yield Static(plain(f"Loading {self._job.model.name}"), id="status")
        yield ProgressBar(show_percentage=False, show_eta=False)
        yield DataTable[Text](cursor_type="row", fixed_columns=2)
        with VerticalScroll():
            yield Static(id="fields")
        yield Footer()

    def on_mount(self) -> None:
        self._score()

    @work(thread=True)
    def _score(self) -> None:
        from nidsmap.workflows.suspects import find_suspects

        worker, job = get_current_worker(), self._job

        def progress(task: str, done: int, total: int | None) -> None:
            if worker.is_cancelled:
                raise _Cancelled
            self.post_message(self.Progressed(f"{task}: {done:,} so far"))

        try:
            found = find_suspects(
                self._workspace, job.model, job.dataset, job.data, progress=progress
            )
            self.post_message(self.Ended(found))
        except (NidsmapError, OSError) as error:
            self.post_message(self.Ended(error))
        except _Cancelled:
            pass

    def on_suspects_screen_progressed(self, message: Progressed) -> None:
        self.query_one("#status", Static).update(plain(message.text))

    def on_suspects_screen_ended(self, message: Ended) -> None:
        self._busy = self.query_one(ProgressBar).display = False
        status = self.query_one("#status", Static)
        if isinstance(found := message.result, Exception):
            status.update(error_view(found))
        else:
            self._found, verdicts = found, found.verdicts
            title = f"Top {len(found.top):,} of {counted(verdicts.rows, f'{verdicts.tgt} row')}"
            lines = [plain(f"{title}, by {self._job.model.name}", "bold"), verdicts_view(verdicts)]
            if verdicts.warnings:
                lines.append(
                    Text(f"{counted(len(verdicts.warnings), 'warning')}: press w.", "yellow")
                )
            status.update(Group(*lines))
            self.add_class("-scored")
            self._list(found)
        self.refresh_bindings()

    def _list(self, found: "Suspects") -> None:
        labelled = any(suspect.label for suspect in found.top)
        table = self.query_one(DataTable)
        table.add_columns("Score", "Verdict", *["Label"] * labelled, "Row")
        table.add_columns(*map(_cell, found.identifiers))
        for suspect in found.top:
            table.add_row(
                Text(figure_text(suspect.score), justify="right"),
                Text("attack", "bold red") if suspect.attack else Text("benign"),
                *[_cell(suspect.label)] * labelled,
                Text(f"{suspect.row:,}", justify="right"),
                *(_cell(suspect.cells.get(name, "")) for name in found.identifiers),
            )
        table.focus()

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        assert self._found
        suspect = self._found.top[event.cursor_row]
        self.query_one(VerticalScroll).border_title = plain(
            f"Row {suspect.row:,} of {suspect.file}"
        )
        self.query_one("#fields", Static).update(_fields(suspect))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        warned = bool(self._found and self._found.verdicts.warnings)
        usable = {"cancel": self._busy, "fields": bool(self._found), "warnings": warned}
        return usable.get(action, not (action == "dismiss" and self._busy))

    def action_cancel(self) -> None:
        self.workers.cancel_node(self)
        self.dismiss()

    def action_fields(self) -> None:
        self.focus_next()

    def action_warnings(self) -> None:
        assert self._found
        self.query_one(VerticalScroll).border_title = "Warnings"
        self.query_one("#fields", Static).update(Group(*map(plain, self._found.verdicts.warnings)))


def _cell(value: str) -> Text:
    text = plain(value.replace("\n", " "))
    text.truncate(_LONGEST_CELL, overflow="ellipsis")
    return text


def _fields(suspect: "Suspect") -> Columns:
    pairs = [
        Text.assemble(plain(f"{name} ", "dim"), plain(value))
        for name, value in suspect.cells.items()
    ]
    return Columns(pairs, width=_FIELD_WIDTH, padding=(0, 1))
