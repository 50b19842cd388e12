"""What a review shows while one of its files has errors."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.report.diagnostics import diagnostics_view
from nidsmap.report.text import counted, plain

_SHOWN = 50


class Broken(VerticalScroll):
    DEFAULT_CSS = """
    Broken { border: round $error; padding: 0 1; }
    """

    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, problems: list[Diagnostic]) -> None:
        self.border_title = plain(
            f"{Path(problems[0].file).name} is broken: {counted(len(problems), 'error')}"
        )
        self.border_subtitle = "e opens your editor; the review goes on once the file is mended"
        self.query_one(Static).update(diagnostics_view(problems[:_SHOWN]))
