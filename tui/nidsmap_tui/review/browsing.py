"""The review's layout, and the keys that change nothing: moving, searching and selecting."""

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.screen import Screen
from textual.widgets import Footer, Input, Static

from nidsmap.authoring.decisions import Scope
from nidsmap.authoring.suggest.suggestion import Suggestion
from nidsmap.workflows.evidence import suggestions
from nidsmap.workflows.review import Entry, Review, Side
from nidsmap.workflows.sampling import Samples
from nidsmap_tui.bars import CoverageBars, Title
from nidsmap_tui.broken import Broken
from nidsmap_tui.review import captions
from nidsmap_tui.review.detail import Detail
from nidsmap_tui.review.listing import Listing
from nidsmap_tui.review.table import FieldTable

Offers = dict[Side, dict[str, list[Suggestion]]]


class Search(Input):
    BINDINGS = [Binding("down", "submit", show=False)]


class Browsing(Screen[None]):
    DEFAULT_CSS = """
    Browsing {
        #tabs { height: 1; background: $surface; }
        #sides { width: auto; link-style: none; link-style-hover: none; }
        Search { width: 1fr; min-width: 12; display: none; }
        #filters { width: 1fr; text-align: right; padding: 0 1; text-wrap: nowrap; }
        #panes { height: 1fr; }
        #panes > FieldTable { height: 1fr; }
        #panes > Detail { height: 1fr; border: none; border-top: solid $primary; padding: 0 1; }
        Footer { padding: 0 1; }
        #status { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap;
                  text-overflow: ellipsis; }
        Broken { display: none; }
        &.-wide CoverageBars { margin: 1 0; }
        &.-wide #panes { layout: horizontal; }
        &.-wide #panes > FieldTable { width: 11fr; }
        &.-wide #panes > Detail { width: 9fr; border: none; border-left: solid $primary; }
        &.-zoomed #panes > FieldTable { width: 100%; height: 2; }
        &.-zoomed #panes { layout: vertical; }
        &.-zoomed CoverageBars { display: none; }
        &.-broken Broken { display: block; }
        &.-broken #panes, &.-broken #tabs, &.-broken CoverageBars { display: none; }
    }
    """
    AUTO_FOCUS = "FieldTable"
    BINDINGS = [
        Binding("n", "next", "Next", show=False, tooltip="Go to the next unreviewed field"),
        Binding("tab", "side", "Side", show=False, tooltip="Show the other side's fields"),
        Binding("slash", "search", "Search", show=False, tooltip="Search names and concepts"),
        Binding("F", "family", "Filter by family", show=False, tooltip="Show the next family"),
        Binding("M", "match", "Filter by match", show=False, tooltip="Show the next match"),
        Binding("space", "select", "Select", show=False, tooltip="Select, to decide many at once"),
        Binding("A,ctrl+a", "select_all", "Select all", show=False, tooltip="Select all shown"),
        Binding("w", "zoom", "Widen detail", show=False, tooltip="Give the detail the screen"),
        Binding("J", "read(1)", "Detail down", show=False, tooltip="Scroll the detail down"),
        Binding("K", "read(-1)", "Detail up", show=False, tooltip="Scroll the detail up"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review = review
        self.side: Side = "target"
        self.scope: Scope = "dataset"
        self.listings: dict[Side, Listing] = {"target": Listing(), "source": Listing()}
        self.samples: Samples | None = None
        self.suggestions: Offers | None = None  # None until they are made
        self.note = ""  # what happened last
        self.table, self.detail = FieldTable(), Detail()
        self.search = Search(placeholder="search", compact=True)
        self.detail.can_focus = False

    @property
    def listing(self) -> Listing:
        return self.listings[self.side]

    def offered(self, entry: Entry | None) -> list[Suggestion]:
        if entry is None or not self.suggestions:
            return []
        return self.suggestions.get(entry.side, {}).get(entry.field.name, [])

    def compose(self) -> ComposeResult:
        yield Title()
        yield CoverageBars()
        with Horizontal(id="tabs"):
            yield Static(id="sides")
            yield self.search
            yield Static(id="filters")
        with Container(id="panes"):
            yield self.table
            yield self.detail
        yield Broken()
        yield Static(id="status")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.start()

    def start(self) -> None:
        """Show a review that was just opened or reloaded, and read its data."""
        first = not self.listings["target"].entries
        self.suggestions = None
        self.set_class(bool(self.review.problems), "-broken")
        self.set_focus(self.query_one(Broken) if self.review.problems else self.table)
        self.refresh_bindings()
        if self.review.problems:
            self.query_one(Broken).show(self.review.problems)
            self.query_one(Title).say(captions.title(self.review, ""))
            self.show_status()
            return
        self.take_entries()
        if first and self.listings["source"].unreviewed and not self.listings["target"].unreviewed:
            self.side = "source"
        self.show()
        self.call_after_refresh(self._read_data)  # its imports would delay the first paint

    @work(thread=True, exclusive=True, group="data")
    def _read_data(self) -> None:
        app, samples = self.app, Samples.read(self.review)
        if self.is_running:
            app.call_from_thread(self._take_samples, samples)
            sides = [s for s, each in self.listings.items() if s == "target" or each.unreviewed]
            found = {side: suggestions(self.review, samples, side) for side in sides}
            if self.is_running:
                app.call_from_thread(self._take_suggestions, found)

    def _take_samples(self, samples: Samples) -> None:
        self.samples = samples
        if samples.shape and not self.review.problems:
            self.review.use_columns(*samples.shape)

    def _take_suggestions(self, found: Offers) -> None:
        self.suggestions = found
        if self.is_running and not self.review.problems:
            self.take_entries()
            self.show()

    def take_entries(self) -> None:
        self.listings["target"].update(self.review.entries("target"))
        if self.review.src:
            self.listings["source"].update(self.review.entries("source"))
        if self.suggestions is not None:  # already weighed; a concept may have been taken since
            self.suggestions = {
                s: suggestions(self.review, self.samples, s) for s in self.suggestions
            }

    def show(self) -> None:
        review, reading = self.review, self.suggestions is None
        self.query_one(Title).say(captions.title(review, "reading data…" * reading))
        self.query_one(CoverageBars).show(captions.families(review))
        self.query_one("#sides", Static).update(captions.sides(review, self.side, self.listings))
        self.table.show(self.listing, (self.suggestions or {}).get(self.side, {}))
        self._moved()

    @on(FieldTable.Moved)
    def _moved(self) -> None:
        filters = captions.filters(self.listing, self.side)
        self.query_one("#filters", Static).update(filters, layout=False)
        self.show_status()
        self.call_after_refresh(self._show_detail)

    def _show_detail(self) -> None:
        if not self.review.problems:
            entry = self.listing.current
            self.detail.show(self.review, entry, self.offered(entry), self.samples)

    def show_status(self) -> None:
        status = captions.status(self.review, self.side, self.scope, self.note)
        self.query_one("#status", Static).update(status, layout=False)

    def action_next(self) -> None:
        self.listing.advance()
        self.show()

    def action_side(self, side: Side | None = None) -> None:
        if self.review.src:
            self.side = side or ("source" if self.side == "target" else "target")
            self.scope = "dataset"
            self.search.value = self.listing.search
            self._end_search()
            self.show()

    def action_search(self) -> None:
        self.search.display = True
        self.set_focus(self.search)

    @on(Input.Changed)
    def _searched(self, event: Input.Changed) -> None:
        if event.value == self.search.value != self.listing.search:
            self.listing.search = event.value
            self.listing.refilter()
            self.show()

    @on(Input.Submitted)
    def _end_search(self) -> None:
        self.set_focus(self.table)
        self.search.display = bool(self.search.value)

    def action_family(self) -> None:
        self.listing.next_family()
        self.show()

    def action_match(self) -> None:
        self.listing.next_match()
        self.show()

    def action_select(self) -> None:
        if entry := self.listing.current:
            self.listing.selected ^= {entry.field.name}
            self.table.action_move(1)

    def action_select_all(self) -> None:
        shown = {entry.field.name for entry in self.listing.rows}
        self.listing.selected = set() if self.listing.selected == shown else shown
        self.show()

    def action_zoom(self) -> None:
        self.toggle_class("-zoomed")

    def action_read(self, direction: int) -> None:
        self.detail.scroll_relative(y=direction * (self.detail.size.height // 2), animate=False)

    def step_back(self) -> bool:
        """Drop the zoom, the selection or the filters, whichever there is."""
        listing = self.listing
        if self.review.problems:
            return False
        if self.has_class("-zoomed"):
            self.action_zoom()
        elif listing.selected and not self.search.has_focus:
            listing.selected = set()
        elif listing.search or listing.family or listing.match or self.search.display:
            listing.search = listing.family = listing.match = self.search.value = ""
            listing.refilter()
            self._end_search()
        else:
            return False
        self.show()
        return True
