"""The application: which screen is open, and the one way out."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual import on
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import ModalScreen, Screen

from nidsmap.errors import NidsmapError
from nidsmap.mapping.names import dataset_key
from nidsmap.workflows.review import Review
from nidsmap.workflows.workspace import Workspace
from nidsmap_tui.help import HelpScreen, explained_keys
from nidsmap_tui.notices import complain
from nidsmap_tui.overview import OverviewScreen
from nidsmap_tui.review.screen import ReviewScreen


class ReviewApp(App[None]):
    TITLE = "nidsmap"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    CSS = "* { scrollbar-size-vertical: 1; }"
    BINDINGS = [
        Binding("r", "results", "Results", show=False, tooltip="Browse saved runs; score a file"),
        Binding("t", "toggle_dark", "Theme", show=False, tooltip="Switch between light and dark"),
        Binding("question_mark,f1", "help", "Help", tooltip="Show the keys"),
        Binding("q", "quit", "Quit", tooltip="Quit; asks about unsaved decisions"),
    ]

    def __init__(
        self,
        workspace: Workspace,
        src: str | None = None,
        tgt: str | None = None,
        src_data: Path | None = None,
        tgt_data: Path | None = None,
    ) -> None:
        super().__init__()
        self.workspace = workspace
        given = ((src, src_data), (tgt, tgt_data))
        self._data = {_dataset(name): path for name, path in given if name and path}
        # Made here, so that a wrong name or folder is an error before the terminal is taken.
        self._first: Screen[None]
        if name := tgt or src:
            alone = not (src and tgt)
            data = (None, tgt_data or src_data) if alone else (src_data, tgt_data)
            self._first = ReviewScreen(Review(workspace, None if alone else src, name, *data))
        else:
            self._first = OverviewScreen(workspace.catalog)

    def on_mount(self) -> None:
        self.animation_level = "none"
        self.push_screen(self._first)

    @on(OverviewScreen.Chosen)
    def _open(self, chosen: OverviewScreen.Chosen) -> None:
        if not isinstance(self.screen, OverviewScreen):
            return
        data = (self._data.get(_dataset(name or "")) for name in (chosen.src, chosen.tgt))
        try:
            review = Review(replace(self.workspace), chosen.src, chosen.tgt, *data)
        except NidsmapError as error:
            complain(self, error)
        else:
            self.switch_screen(ReviewScreen(review))

    @on(ReviewScreen.Left)
    def _overview(self, left: ReviewScreen.Left) -> None:
        try:
            catalog = replace(self.workspace).catalog  # read anew: files may have been saved
        except NidsmapError as error:
            complain(self, error)
        else:
            self.switch_screen(OverviewScreen(catalog, left.src, left.tgt))

    def action_results(self) -> None:
        from nidsmap_tui.results.screen import ResultsScreen

        if isinstance(self.screen, OverviewScreen | ReviewScreen):
            self.push_screen(ResultsScreen(replace(self.workspace)))

    def action_help(self) -> None:
        self.push_screen(HelpScreen(self.screen))

    async def action_quit(self) -> None:
        """`q`, Ctrl+Q and the command palette all come here."""
        reviews = [screen for screen in self.screen_stack if isinstance(screen, ReviewScreen)]
        if reviews:
            reviews[0].guard(self.exit)
        else:
            self.exit()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if not isinstance(screen, ModalScreen):
            for node, key, binding in explained_keys(screen):
                run = partial(self.run_action, binding.action, node)
                yield SystemCommand(binding.description, f"{binding.tooltip} ({key})", run)
        yield SystemCommand("Themes", "Choose among all themes", self.action_change_theme)


def _dataset(spec: str) -> str:
    return dataset_key(spec.partition(":")[0])
