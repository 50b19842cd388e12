"""The models and runs under a home folder. Listing them loads no numerical library."""

import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from nidsmap.atomic import atomic_file, atomic_folder
from nidsmap.errors import NidsmapError
from nidsmap.formats import key_of, pretty_json, read_stored, require_contained
from nidsmap.mapping.names import did_you_mean
from nidsmap.workflows.records import ModelCard, ModelRef, Run, versions
from nidsmap.workflows.transfer_records import TransferRun

CARD = "model.json"
CHECKPOINT_LIFE = 30 * 24 * 3600  # seconds
AnyRun = Run | TransferRun

_NAME = re.compile(r"\w[\w.+-]{0,119}")
_Stored = TypeVar("_Stored")


@dataclass(frozen=True)
class Saved:
    folder: Path
    card: ModelCard

    @classmethod
    def at(cls, folder: Path) -> "Saved":
        require_contained(folder)
        return cls(folder, read_stored(folder / CARD, ModelCard))

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    @property
    def ref(self) -> ModelRef:
        return ModelRef(self.name, self.card.key)


@dataclass(frozen=True)
class Store:
    home: Path

    def models(self) -> list[Saved]:
        """Every readable model, oldest first."""
        cards = self.model_folders().items()
        saved = [Saved(folder, card) for folder, card in cards if isinstance(card, ModelCard)]
        return sorted(saved, key=lambda model: model.card.created)

    def runs(self) -> dict[str, AnyRun]:
        """Every readable run by its name, oldest first."""
        found = self.run_files().items()
        return {path.stem: run for path, run in found if isinstance(run, AnyRun)}

    def model_folders(self) -> dict[Path, ModelCard | NidsmapError]:
        """Each model's card, or why it cannot be read."""
        folders = sorted(self.home.glob("models/[!.]*/"))
        return {folder: _card(folder) for folder in folders}

    def run_files(self) -> dict[Path, AnyRun | NidsmapError]:
        """Each run, oldest first, or why it cannot be read."""
        return {path: read_run(path) for path in self.run_paths()}

    def run_paths(self) -> list[Path]:
        return sorted(self.home.glob("runs/[!.]*.json"))

    def find(self, key: str) -> Saved | None:
        return next((model for model in self.models() if model.card.key == key), None)

    def resolve(self, model: str | Path) -> Saved:
        """The model of that name here, or else the one at that path."""
        named = [self._folder(model)] if isinstance(model, str) and _NAME.fullmatch(model) else []
        for folder in [*named, Path(model)]:
            with suppress(OSError):
                if (folder / CARD).is_file():
                    return Saved.at(folder)
        names = [saved.name for saved in self.models()]
        known = f"The latest are {', '.join(names[-5:])}." if names else ""
        raise NidsmapError(
            f"There is no model `{model}`, as a folder or under {self.home / 'models'}.",
            did_you_mean(str(model), names, known)
            or "Make one with `nidsmap adapt`, `transfer` or `train`.",
        )

    def claim(self, name: str, key: str) -> Saved | None:
        """The model with this key if it already has this name; an error if another one does."""
        if not _NAME.fullmatch(name):
            raise NidsmapError(
                f"{name!r} cannot name a model.",
                "Use a short name of letters, digits, `_`, `-` and `.` that starts with a letter.",
            )
        folder = self._folder(name)
        with suppress(OSError):  # saving will say what is wrong with the place
            if folder.exists():
                if (saved := Saved.at(folder)).card.key == key:
                    self._drop_checkpoints(key)  # whichever run saved it, they are spent
                    return saved
                raise NidsmapError(
                    f"A different model is already called `{name}`.",
                    f"Choose another --name, or delete {folder}.",
                )
        return None

    def save(self, name: str, card: ModelCard, write: Callable[[Path], None]) -> Saved:
        """Put a model in place whole; `write` adds all but its card to a draft folder."""
        if saved := self.claim(name, card.key):
            return saved
        folder = self._folder(name)
        with atomic_folder(folder) as draft:
            write(draft)
            (draft / CARD).write_bytes(pretty_json(card))
        saved = self.claim(name, card.key)  # another run may have taken the name meanwhile
        return saved or Saved(folder, card)

    def checkpoint(self, key: str) -> Path:
        """Where the training of the model with this key keeps its state until it is saved."""
        return self.home / "checkpoints" / f"{key_of(key, versions())[:32]}.safetensors"

    def _drop_checkpoints(self, key: str) -> None:
        """This model's, and those of training that nobody came back to."""
        ours = self.checkpoint(key)
        for path in ours.parent.glob("*.safetensors"):
            with suppress(OSError):
                if path == ours or time.time() - path.stat().st_mtime > CHECKPOINT_LIFE:
                    path.unlink()

    def record(self, run: AnyRun) -> Path:
        moment = re.sub(r"\D", "", run.created)
        name = f"{moment[:8]}-{moment[8:17]}-{run.job}-{secrets.token_hex(3)}"
        path = self.home / "runs" / f"{name}.json"
        with atomic_file(path) as draft:
            draft.write_bytes(pretty_json(run))
        return path

    def _folder(self, name: str) -> Path:
        return self.home / "models" / name


def default_name(key: str, *words: str) -> str:
    return f"{re.sub(r'[^a-z0-9]+', '-', ' '.join(words).lower())[:80]}-{key[:8]}".lstrip("-")


class _Job(Struct):
    job: str = ""


def read_run(path: Path) -> AnyRun | NidsmapError:
    head = _read(path, _Job)
    if isinstance(head, NidsmapError):
        return head
    return _read(path, TransferRun) if head.job == "transfer" else _read(path, Run)


def _card(folder: Path) -> ModelCard | NidsmapError:
    try:
        return Saved.at(folder).card
    except NidsmapError as error:
        return error


def _read(path: Path, kind: type[_Stored]) -> _Stored | NidsmapError:
    try:
        return read_stored(path, kind)
    except NidsmapError as error:
        return error
