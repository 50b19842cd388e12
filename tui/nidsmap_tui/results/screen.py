"""The saved runs, newest first, above the report of the selected one."""

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Header, Static

from nidsmap.report.saved import RunReport, run_report
from nidsmap.report.text import counted, plain
from nidsmap.workflows.store import Store
from nidsmap.workflows.workspace import Workspace
from nidsmap_tui.results.choosing import ChooseScoring, Job
from nidsmap_tui.results.pages import Pages
from nidsmap_tui.results.suspects import SuspectsScreen

_NO_RUNS = Text.assemble(
    ("No runs are saved yet.\n\n", "bold"),
    "Make one from generated traffic:\n",
    ("  nidsmap demo\n\n", "cyan"),
    "Or from your own data:\n",
    ("  nidsmap adapt --src DATASET --tgt DATASET\n\n", "cyan"),
    "Then press r. For runs kept elsewhere, start with --home.",
)
_MODEL_NAMES_FIT = 120


class ResultsScreen(Screen[None]):
    DEFAULT_CSS = """
    ResultsScreen DataTable { height: auto; max-height: 30%; scrollbar-size: 1 1; }
    ResultsScreen #empty { width: 100%; height: 1fr; padding: 2 4; display: none; }
    ResultsScreen.-empty #empty { display: block; }
    ResultsScreen.-empty DataTable, ResultsScreen.-empty Pages { display: none; }
    """
    BINDINGS = [
        Binding("escape", "dismiss", "Back", tooltip="Leave the results"),
        Binding("s", "score", "Score a file", tooltip="Find the most suspicious rows"),
        Binding("left", "turn(-1)", "Previous page", show=False, priority=True),
        Binding(
            "right", "turn(1)", "Page", key_display="←→", priority=True, tooltip="Turn the page"
        ),
        Binding("pageup", "scroll_report(-1)", "Scroll up", show=False, priority=True),
        Binding("pagedown", "scroll_report(1)", "Scroll", priority=True),
        Binding("r", "reload", "Reload", tooltip="Read the saved runs again"),
    ]
    SUB_TITLE = "Results"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._reports: list[RunReport] = []

    def compose(self) -> ComposeResult:
        yield Header(icon=" ")
        yield DataTable[Text](cursor_type="row")
        yield Pages()
        yield Static(_NO_RUNS, id="empty")
        yield Footer()

    def on_mount(self) -> None:
        self.action_reload()

    @work(thread=True, exclusive=True)
    def action_reload(self) -> None:
        found = Store(self._workspace.home).run_files()
        reports = [run_report(path, run) for path, run in reversed(found.items())]
        self.app.call_from_thread(self._list, reports)

    def _list(self, reports: list[RunReport]) -> None:
        if not self.is_attached:
            return
        self._reports = reports
        self.set_class(not reports, "-empty")
        self.sub_title = f"Results: {counted(len(reports), 'run')}"
        table = self.query_one(DataTable).clear(columns=True)
        headings = ("When (UTC)", "Job", "Datasets", "F1", "Baseline", "", "Model")
        count = len(headings) - (self.app.size.width < _MODEL_NAMES_FIT)
        table.add_columns(*headings[:count])
        table.add_rows(_cells(report)[:count] for report in reports)
        table.focus()
        if not reports:
            self.query_one(Pages).show({})

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if self._reports:
            self.query_one(Pages).show(self._reports[event.data_table.cursor_row].pages)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return any(pages.tabbed for pages in self.query(Pages))
        return action != "scroll_report" or bool(self._reports)

    def action_turn(self, step: int) -> None:
        self.query_one(Pages).turn(step)

    def action_open(self, number: int) -> None:
        self.query_one(Pages).action_open(number)

    def action_scroll_report(self, step: int) -> None:
        report = self.query_one(VerticalScroll)
        report.scroll_relative(y=step * (report.size.height - 1), animate=False)

    def action_score(self) -> None:
        run = self._reports[self.query_one(DataTable).cursor_row].run if self._reports else None
        start = (run.model.name, run.data.dataset) if run else ("", "")
        self.app.push_screen(ChooseScoring(self._workspace, *start), self._score)

    def _score(self, job: Job | None) -> None:
        if job:
            self.app.push_screen(SuspectsScreen(self._workspace, job))


def _cells(report: RunReport) -> list[Text]:
    subject = plain(report.subject)
    subject.truncate(24, overflow="ellipsis")
    if (run := report.run) is None:
        return [Text(), Text(), subject, Text(), Text(), Text("unreadable", "bold red"), Text()]
    return [
        plain(run.created[5:16].replace("T", " ")),
        plain(run.job),
        subject,
        Text(report.score, "bold", justify="right"),
        Text(report.baseline, justify="right"),
        Text("synthetic" if run.synthetic else "", "yellow"),
        plain(run.model.name),
    ]
