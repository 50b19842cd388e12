"""Pick a model, a dataset and the file to score."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Vertical
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Footer, Input, Label, OptionList, Select, Static

from nidsmap.errors import NidsmapError
from nidsmap.report.diagnostics import error_view
from nidsmap.report.text import plain
from nidsmap.workflows.records import ModelCard
from nidsmap.workflows.store import Store
from nidsmap.workflows.workspace import DEMO_DATA, Workspace

_NO_MODELS = NidsmapError("No model is saved yet.", "Make one with `nidsmap adapt` or `demo`.")


@dataclass(frozen=True)
class Job:
    model: Path
    dataset: str
    data: Path | None  # None: the dataset's own folder


class PathSuggester(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        start = value.rpartition(os.sep)[2]
        try:
            entries = _path(value.removesuffix(start)).iterdir()
            named = (entry for entry in entries if entry.name.startswith(start))
            first = min(e for e in named if e.name.isprintable() and (start or e.name[0] != "."))
            return value + first.name.removeprefix(start) + (os.sep if first.is_dir() else "")
        except (OSError, ValueError):  # no such folder, or nothing in it starts so
            return None


class ChooseScoring(ModalScreen[Job | None]):
    DEFAULT_CSS = """
    ChooseScoring { align: center middle; }
    ChooseScoring > Vertical {
        width: 96%; max-width: 110; height: auto; max-height: 100%; padding: 0 1;
        border: round $primary; background: $surface;
    }
    ChooseScoring Grid {
        grid-size: 2; grid-columns: 8 1fr; grid-rows: auto; grid-gutter: 1 0;
        height: auto; margin: 1 0;
    }
    ChooseScoring #models { max-height: 7; text-wrap: nowrap; text-overflow: ellipsis; }
    ChooseScoring #models, ChooseScoring Input, ChooseScoring SelectCurrent { background: $panel; }
    """
    BINDINGS = [Binding("escape", "dismiss", "Cancel")]
    AUTO_FOCUS = "#models"

    def __init__(self, workspace: Workspace, model: str = "", dataset: str = "") -> None:
        super().__init__()
        self._workspace = workspace
        found = Store(workspace.home).model_folders().items()
        self._models = sorted(found, key=lambda each: getattr(each[1], "created", ""), reverse=True)
        self._first, self._dataset = model, dataset
        self._offered = ""  # the path that was filled in; one that the user typed is left alone

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = "Score a file"
            with Grid():
                yield Label("Model")
                yield OptionList(*(_row(*each) for each in self._models), id="models", compact=True)
                yield Label("Dataset")
                yield Select[str]([("", "")], allow_blank=False, compact=True)
                yield Label("File")
                yield Input(
                    placeholder="a file or a folder",
                    suggester=PathSuggester(),
                    select_on_focus=False,
                    compact=True,
                )
            yield Static(error_view(_NO_MODELS), id="note")
        yield Footer()

    def on_mount(self) -> None:
        names = [folder.name for folder, _ in self._models]
        self.query_one(Grid).display = bool(names)
        if names:
            first = names.index(self._first) if self._first in names else 0
            self.query_one("#models", OptionList).highlighted = first

    @property
    def _model(self) -> tuple[Path, ModelCard | NidsmapError]:
        return self._models[self.query_one("#models", OptionList).highlighted or 0]

    @on(OptionList.OptionHighlighted, "#models")
    def _offer_datasets(self) -> None:
        card, select, note = self._model[1], self.query_one(Select), self.query_one("#note", Static)
        select.disabled = self.query_one(Input).disabled = isinstance(card, NidsmapError)
        if isinstance(card, NidsmapError):
            note.update(error_view(card))
            return
        note.update(Text("Enter goes on, Tab moves, → completes the path.", "dim"))
        try:
            others = self._workspace.catalog.names() if card.reads_any_dataset else []
        except NidsmapError as error:
            others = []
            note.update(error_view(error))
        names = list(dict.fromkeys([card.data.dataset, *others]))
        select.set_options((plain(name), name) for name in names)
        select.value = self._dataset if self._dataset in names else names[0]
        self._offer_path()

    @on(Select.Changed)
    def _offer_path(self) -> None:
        field, dataset = self.query_one(Input), str(self.query_one(Select).value)
        if not dataset or field.value != self._offered:
            return
        places = [self._workspace]
        if getattr(self._model[1], "synthetic", False):
            places.append(replace(self._workspace, data=self._workspace.home / DEMO_DATA))
        try:
            found = next(filter(None, (place.data_folder(dataset) for place in places)), "")
        except OSError:  # scoring will say what is wrong with the folder
            found = ""
        field.value = self._offered = str(found) if str(found).isprintable() else ""
        field.cursor_position = len(field.value)

    @on(OptionList.OptionSelected, "#models")
    def _go_on(self) -> None:
        self.query_one(Input).focus()

    @on(Input.Submitted)
    def _submit(self, event: Input.Submitted) -> None:
        data = _path(event.value.strip()) if event.value.strip() else None
        if data and not os.path.exists(data):  # noqa: PTH110 (Path.exists raises for long names)
            error = NidsmapError(f"{data} does not exist.", "Name a file or a folder.")
            self.query_one("#note", Static).update(error_view(error))
        elif self.is_active:  # a repeated Enter may arrive after the dialog has closed
            self.dismiss(Job(self._model[0], str(self.query_one(Select).value), data))


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for `~nobody`)


def _row(folder: Path, card: ModelCard | NidsmapError) -> Text:
    if isinstance(card, NidsmapError):
        return Text.assemble(("unreadable ", "bold red"), plain(folder.name))
    mark = ("  synthetic" if card.synthetic else "", "yellow")
    return Text.assemble(plain(f"{card.kind:<11}{folder.name}"), mark)
