"""The pane that shows all that is known of the selected field."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Static

from nidsmap.authoring.suggest import Suggestion
from nidsmap.mapping.coverage import UNREVIEWED
from nidsmap.report.evidence import evidence_view
from nidsmap.report.evidence_field import leading_lines, trailing_lines
from nidsmap.workflows.evidence import Evidence, evidence
from nidsmap.workflows.sampling import Samples

if TYPE_CHECKING:
    from nidsmap.workflows.review import Entry, Review

_WIDE, _SHORT, _TALL = 70, 16, 30
# A held key starts a worker a row. They take turns, so that all but the last can give up.
_TURN = Lock()


class Detail(VerticalScroll):
    """The files' facts appear at once, and the rows' evidence when a worker has it."""

    DEFAULT_CSS = """
    Detail {
        padding: 0 1;
        scrollbar-size-vertical: 1;
        scrollbar-gutter: stable;
    }
    """

    class Weighed(Message, bubble=False):
        def __init__(self, request: int, found: Evidence) -> None:
            super().__init__()
            self.request, self.found = request, found

    evidence: Evidence | None = None
    _request = 0
    _subject: tuple[str, str] | None = None
    _lead: Sequence[RenderableType] = ()
    _tail: Sequence[RenderableType] = ()

    def compose(self) -> ComposeResult:
        yield Static()

    def show(
        self,
        review: "Review",
        entry: "Entry | None",
        suggestions: Sequence[Suggestion],
        samples: Samples | None,
    ) -> None:
        self._request += 1
        subject = (entry.side, entry.field.name) if entry else None
        if subject != self._subject:
            self.scroll_home(animate=False)
        self._subject, self.evidence = subject, None
        if entry is None:
            self._lead, self._tail = [Text("No field is selected.", "dim")], ()
        else:
            self._lead = list(leading_lines(review, entry, suggestions))
            self._tail = list(trailing_lines(review, entry, suggestions))
        if entry and samples:
            first = suggestions[0] if suggestions and entry.state == UNREVIEWED else None
            weigh = partial(self._weigh, self._request, copy(review), samples, entry, first)
            self.run_worker(weigh, "evidence", "evidence", exclusive=True, thread=True)
        self._draw()

    def _weigh(
        self,
        request: int,
        review: "Review",
        samples: Samples,
        entry: "Entry",
        supposing: Suggestion | None,
    ) -> None:
        with _TURN:
            if request == self._request:
                found = evidence(review, samples, entry, supposing)
                self.post_message(self.Weighed(request, found))

    def on_detail_weighed(self, message: Weighed) -> None:
        if message.request == self._request:
            self.evidence = message.found
            self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        width, height = self.scrollable_content_region.size
        found = self.evidence
        view: RenderableType
        if found is None:
            view = Group(*self._lead, *self._tail)
        elif width >= _WIDE and height < _SHORT:
            left = (width - 2) // 2
            view = table = Table.grid(padding=(0, 2, 0, 0))
            table.add_column(width=left)
            table.add_column(width=width - 2 - left)
            rows = evidence_view(found, width - 2 - left, 1 if height < 10 else 2)
            table.add_row(Group(*self._lead, *self._tail), rows)
        else:
            gap = [Text()] if height >= _TALL else []
            rows = evidence_view(
                found, width, 3 if height >= _TALL else 2 if height > _SHORT else 1
            )
            view = Group(*self._lead, *gap, rows, *gap, *self._tail)
        for body in self.query(Static):
            body.update(view)
