"""The matrix of all pairs."""

from collections import Counter
from dataclasses import dataclass

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Static
from textual.worker import get_current_worker

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.coverage import filled_share
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.names import dataset_key
from nidsmap.report.text import counted, plain
from nidsmap.workflows.overview import Families, Standing, column, standings
from nidsmap_tui.bars import CoverageBars, Title, fitted

_LEAD = 2  # the columns before the matrix: a dataset's name and its unreviewed count
_NAME, _COUNT = 21, 7


class OverviewScreen(Screen[None]):
    DEFAULT_CSS = """
    OverviewScreen DataTable { height: auto; max-height: 1fr; background: $background; }
    OverviewScreen DataTable:focus { background-tint: transparent; }
    OverviewScreen DataTable > .datatable--fixed { background: $background; color: $foreground; }
    OverviewScreen #about { height: 1; padding: 0 1; background: $surface; text-wrap: nowrap;
                            text-overflow: ellipsis; }
    OverviewScreen.-wide DataTable, OverviewScreen.-wide CoverageBars { margin: 1 0; }
    """
    BINDINGS = [
        Binding("enter", "open", "Open", priority=True, tooltip="Open the pair, or the dataset"),
        Binding("r", "app.results", "Results", tooltip="Browse saved runs; score a file"),
    ]

    @dataclass
    class Chosen(Message):
        src: str | None
        tgt: str

    def __init__(self, catalog: Catalog, src: str | None = None, tgt: str | None = None) -> None:
        super().__init__()
        self.catalog, self._start = catalog, (src, tgt)
        self.standings: list[Standing] = []
        self.cells: dict[str, dict[str, Families | Diagnostic]] = {}  # by target, then source
        self.table: DataTable[Text] = DataTable(cell_padding=0, fixed_columns=_LEAD)

    def compose(self) -> ComposeResult:
        yield Title()
        yield self.table
        yield Static(id="about")
        yield CoverageBars()
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.query_one(Title).say("% of a source (row) that a target (column) fills; ██ is 100")
        self.query_one("#about", Static).update("Reading the mappings…")
        self._survey()

    @work(thread=True)
    def _survey(self) -> None:
        app, worker, found = self.app, get_current_worker(), standings(self.catalog)
        app.call_from_thread(self._list, found)
        sound = [each.name for each in found if not each.error]
        for tgt in sound:
            cells = column(self.catalog, sound, tgt)
            if worker.is_cancelled:
                return
            app.call_from_thread(self._fill, tgt, cells)

    def _list(self, found: list[Standing]) -> None:
        if not self.is_running:
            return
        self.standings = found
        self.on_resize()
        keys = [dataset_key(each.name) for each in found]
        src, tgt = (dataset_key((name or "").partition(":")[0]) for name in self._start)
        if src in keys and tgt in keys:
            self.table.move_cursor(row=keys.index(src), column=_LEAD + keys.index(tgt))
        else:
            waiting = (i for i, each in enumerate(found) if each.error or each.unreviewed)
            self.table.move_cursor(row=keys.index(tgt) if tgt in keys else next(waiting, 0))

    def on_resize(self) -> None:
        if not self.standings:
            return
        room = self.size.width - 1 - _COUNT
        name = min(4 + max(plain(each.name).cell_len for each in self.standings), _NAME + 4)
        self._width = width = max(3, min(8, (room - name) // len(self.standings)))
        name = max(_NAME - 5, min(name, room - width * len(self.standings)))
        cursor = self.table.cursor_coordinate
        self.table.clear(columns=True)
        self.table.add_column("    dataset", width=name)
        self.table.add_column(Text("unrev. ", justify="right"), width=_COUNT)
        for number, tgt in enumerate(self.standings, 1):
            self.table.add_column(Text(str(number), justify="right"), width=width, key=tgt.name)
        for number, src in enumerate(self.standings, 1):
            count = (
                Text(f"? {src.unreviewed} ", "bold magenta")
                if src.unreviewed
                else Text("0 ", "dim")
            )
            count = Text("broken ", "bold red") if src.error else count
            count.justify = "right"
            label = fitted(Text.assemble((f"{number:3} ", "dim"), plain(src.name)), name)
            cells = (self._cell(src, tgt) for tgt in self.standings)
            self.table.add_row(label, count, *cells, key=src.name)
        self.table.cursor_coordinate = cursor

    def _fill(self, name: str, cells: dict[str, Families | Diagnostic]) -> None:
        if not self.is_running:
            return
        self.cells[name] = cells
        tgt = next(each for each in self.standings if each.name == name)
        for src in self.standings:
            self.table.update_cell(src.name, name, self._cell(src, tgt))
        self._describe()

    def _found(self, src: Standing, tgt: Standing) -> Families | Diagnostic | None:
        return src.error or tgt.error or self.cells.get(tgt.name, {}).get(src.name)

    def _cell(self, src: Standing, tgt: Standing) -> Text:
        found = self._found(src, tgt)
        if isinstance(found, Diagnostic):
            return Text("!", "bold red", justify="right")
        if found is None or src is tgt:
            return Text("-" if src is tgt else "…", "dim", justify="right")
        share = _share(found)
        style = "bold green" if share >= 0.6 else "yellow" if share >= 0.3 else "dim"
        # In three cells, 100 would run into its neighbour.
        number = "██" * (share == 1)
        return Text(number or f"{min(99, round(100 * share))}", style, justify="right")

    def _pair(self) -> tuple[Standing, Standing]:
        row, place = self.table.cursor_coordinate
        return self.standings[row], self.standings[row if place < _LEAD else place - _LEAD]

    @on(DataTable.CellHighlighted)
    def _describe(self) -> None:
        src, tgt = self._pair()
        found = self._found(src, tgt)
        if isinstance(found, Diagnostic):
            about = Text.assemble(("Broken: ", "bold red"), plain(found.message))
        elif src is tgt:
            counts = f"{counted(src.fields, 'field')}, {src.unreviewed} unreviewed"
            about = Text.assemble(plain(src.name, "bold"), f": {counts}. ", plain(src.about, "dim"))
        else:
            share = f"fills {_share(found):.0%} of" if found else "in the schema of"
            about = Text(f" {share} ").join([plain(tgt.name, "bold"), plain(src.name, "bold")])
        self.query_one("#about", Static).update(about)
        self.query_one(CoverageBars).show(
            found if isinstance(found, dict) and src is not tgt else {}
        )

    @on(DataTable.CellSelected)
    def action_open(self) -> None:
        if self.standings:
            src, tgt = self._pair()
            self.post_message(self.Chosen(None if src is tgt else src.name, tgt.name))


def _share(families: Families) -> float:
    total: Counter[str] = Counter()
    for counts in families.values():
        total.update(counts)
    return filled_share(total)
