"""The table of fields. It draws only visible lines, and its columns share out any width."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from nidsmap.authoring.suggest.suggestion import Suggestion
from nidsmap.mapping.coverage import UNREVIEWED
from nidsmap.report.coverage import COLOURS, GLYPHS, explanation
from nidsmap.report.text import plain
from nidsmap.workflows.review import Entry
from nidsmap_tui.bars import fitted
from nidsmap_tui.review.listing import Listing

_MARK, _MATCH, _FAMILY = 1, 12, 10
_HEADER = ("", "field", "match", "family", "decision, or suggestion")
_AHEAD = 2  # rows kept in sight past the cursor


class FieldTable(ScrollView, can_focus=True):
    COMPONENT_CLASSES = {"fields--header", "fields--cursor"}
    DEFAULT_CSS = """
    FieldTable { overflow-x: hidden; overflow-y: scroll; background: $background; }
    FieldTable > .fields--header { color: $text-muted; text-style: bold; }
    FieldTable > .fields--cursor { background: $primary 35%; text-style: bold; }
    """
    BINDINGS = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("end", "page(1000000)", show=False),
        Binding("home", "page(-1000000)", show=False),
    ]

    class Moved(Message):
        """The cursor or the selection changed."""

    def __init__(self) -> None:
        super().__init__()
        self.listing = Listing()
        self._suggestions: Mapping[str, Sequence[Suggestion]] = {}
        self._longest = 0
        self._lines: dict[tuple[object, ...], Strip] = {}

    def show(self, listing: Listing, suggestions: Mapping[str, Sequence[Suggestion]]) -> None:
        self.listing, self._suggestions = listing, suggestions
        self._longest = max((len(e.field.column) for e in listing.entries.values()), default=0)
        self.virtual_size = Size(0, len(listing.rows) + 1)
        self._follow()

    def action_move(self, rows: int) -> None:
        self.listing.cursor = max(0, min(len(self.listing.rows) - 1, self.listing.cursor + rows))
        self._follow()
        self.post_message(self.Moved())

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 1))

    def on_click(self, event: events.Click) -> None:
        row = event.y - 1 + self.scroll_offset.y
        if event.y and row < len(self.listing.rows):
            if event.ctrl or event.x <= _MARK:
                self.listing.selected ^= {self.listing.rows[row].field.name}
            self.listing.cursor = row
            self.refresh()
            self.post_message(self.Moved())

    def on_resize(self) -> None:
        self._follow()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._lines.clear()

    def _follow(self) -> None:
        cursor, rows = self.listing.cursor, self.size.height - 1
        if rows > 0:
            ahead = min(_AHEAD, (rows - 1) // 2)
            top = min(max(self.scroll_offset.y, cursor + ahead + 1 - rows), cursor - ahead)
            self.scroll_to(y=max(0, top), animate=False, immediate=True, force=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        listing, row = self.listing, y - 1 + self.scroll_offset.y
        if y == 0:
            return self._line([(text, "") for text in _HEADER], "fields--header")
        if row >= len(listing.rows):
            nothing = y == 1 and not listing.rows
            cells = [("", ""), ("No field fits", "dim")] if nothing else []
            return self._line(cells)
        entry, here = listing.rows[row], row == listing.cursor
        mark = "✓" if entry.field.name in listing.selected else "▸" if here else ""
        cells = [
            (mark, ""),
            (entry.field.column, ""),
            (f"{GLYPHS.get(entry.state, '#')} {entry.state}", COLOURS.get(entry.state, "dim")),
            (entry.field.family, "dim"),
            _decision(entry, self._suggestions.get(entry.field.name, ())),
        ]
        return self._line(cells, "fields--cursor" if here else "")

    def _line(self, cells: list[tuple[str, str]], component: str = "") -> Strip:
        width = self.scrollable_content_region.width
        key = (*cells, component, width, self._longest)
        if key not in self._lines:
            free = width - _MARK - _MATCH - _FAMILY - 4
            name = min(max(self._longest, 13), free // 2)
            widths = (_MARK, name, _MATCH, _FAMILY, free - name)
            text = Text(" ", end="").join(
                fitted(plain(*cell), size) for cell, size in zip(cells, widths, strict=False)
            )
            style = self.get_component_rich_style(component) if component else self.rich_style
            strip = Strip(text.render(self.app.console)).adjust_cell_length(width)
            self._lines[key] = strip.apply_style(style)
        return self._lines[key]


def _measure(concept: str, unit: str) -> str:
    return concept if unit in ("", "1", "packet") else f"{concept} in {unit}"


def _decision(entry: Entry, suggestions: Sequence[Suggestion]) -> tuple[str, str]:
    field = entry.field
    if entry.state == UNREVIEWED:
        if not suggestions:
            return "", ""
        best = suggestions[0]
        return f"{best.score:.0%} {_measure(best.concept, best.unit)}?", "italic"
    if entry.side == "source" and entry.planned:
        text = explanation(entry.planned)
    else:
        what = _measure(field.concept, field.unit) if field.concept else field.why
        marks = ["leak"] * bool(field.leaks) + ["unused"] * (entry.idle and bool(field.concept))
        text = f"{what} ({', '.join(marks)})" if marks else what
    return text, "dim" if entry.idle or entry.state == "zero_fill" else ""
