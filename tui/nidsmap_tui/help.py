"""The keys of the screen underneath, read from its bindings."""

from collections.abc import Iterator
from typing import Any

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.dom import DOMNode
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from nidsmap.mapping.coverage import STATES
from nidsmap.report.coverage import COLOURS, GLYPHS

_MEANINGS = (
    "the same measurement, perhaps in another unit",
    "computed over a group of earlier rows",
    "a stand-in, with its reason",
    "left at zero, with its reason",
    "not decided yet; zero, and feeds no model",
)


def explained_keys(screen: Screen[Any]) -> Iterator[tuple[DOMNode, str, Binding]]:
    """Each action that can be taken now and has a tooltip, with its first key."""
    seen = set()
    for node, binding, enabled, _ in screen.active_bindings.values():
        if binding.tooltip and enabled and binding.action not in seen and not binding.system:
            seen.add(binding.action)
            if binding.action != "command_palette" and binding.key != "ctrl+q":
                yield node, screen.app.get_key_display(binding), binding


class HelpScreen(ModalScreen[None]):
    DEFAULT_CSS = """
    HelpScreen { align: center middle; }
    HelpScreen > VerticalScroll {
        width: 76; max-width: 100%; height: auto; max-height: 96%; padding: 0 1;
        background: $surface; border: round $primary;
    }
    """
    BINDINGS = [Binding("escape,question_mark,f1,q", "dismiss", "Close")]

    def __init__(self, screen: Screen[Any]) -> None:
        super().__init__()
        self._keys = [(key, binding.tooltip) for _, key, binding in explained_keys(screen)]

    def compose(self) -> ComposeResult:
        table = Table.grid(padding=(0, 2))
        table.add_column(justify="right", style="bold", no_wrap=True)
        for key, about in [*self._keys, ("^p", "Find any of these by name")]:
            table.add_row(Text(key), Text(about))
        table.add_row()
        for name, meaning in zip(STATES, _MEANINGS, strict=True):
            table.add_row(Text(f"{GLYPHS[name]} {name}", COLOURS[name]), meaning)
        with VerticalScroll() as box:
            box.border_title, box.border_subtitle = "Keys", "↑↓ scroll · esc close"
            yield Static(table)
