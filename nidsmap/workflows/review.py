"""Review a pair: decide, undo, and save the mapping files that change."""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from nidsmap.authoring.decisions import Decision, FieldDecision, Formula, Scope, SetGroup, SetLabels
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog, default_folder
from nidsmap.mapping.diagnostics import Diagnostic, MappingError
from nidsmap.mapping.names import dataset_key
from nidsmap.mapping.plan import Plan
from nidsmap.mapping.planner import Pairing
from nidsmap.workflows.review_disk import Conflict, Disk, unified
from nidsmap.workflows.review_edits import (
    Side,
    Step,
    Subject,
    destination,
    edited,
    idle_formulas,
    subject_of,
)
from nidsmap.workflows.review_state import IDENTIFIER, Entry, Shape, Version, entries_of, holding
from nidsmap.workflows.workspace import Workspace

__all__ = ["IDENTIFIER", "Conflict", "Entry", "Review", "Side", "Trial"]


@dataclass(frozen=True)
class Trial:
    """What a decision would do: its errors, or else a detached review that has it."""

    problems: list[Diagnostic]
    review: "Review | None"


class Review:
    """With no `src`, the target is paired with itself and has only its own entries.

    While `problems` lists the errors of a broken file, nothing can be decided until `reload`.
    """

    problems: list[Diagnostic]
    # Replaced and never changed, so that a trial's copy is detached.
    _done: tuple[Version, ...]
    _undone: tuple[Version, ...]
    _saved: tuple[Step, ...]
    _written: set[Path]

    def __init__(
        self,
        workspace: Workspace,
        src: str | None,
        tgt: str,
        src_data: Path | None = None,
        tgt_data: Path | None = None,
    ) -> None:
        self.src, self.tgt, self.src_data, self.tgt_data = src, tgt, src_data, tgt_data
        self._folder = workspace.mappings or default_folder()
        self._shape: Shape | None = None
        self._waiting: tuple[Step, ...] = ()  # unsaved decisions, while a file is broken
        self._load(workspace)

    @property
    def workspace(self) -> Workspace:
        """Its catalogue has the unsaved edits. It is replaced on each change, never changed."""
        return self._done[-1].workspace

    @property
    def pairing(self) -> Pairing:
        return self._done[-1].pairing

    @property
    def plan(self) -> Plan:
        return self._done[-1].plan(self._shape)

    @property
    def dirty(self) -> bool:
        return bool(self._waiting or self._unsaved())

    def entries(self, side: Side) -> list[Entry]:
        version = self._done[-1]
        if side == "source" and self.src is None:
            return []
        return entries_of(version.pairing, version.plan(self._shape), side)

    def use_columns(self, layout: str, present: Collection[str], ordered: bool) -> None:
        """Plan for what the data really has."""
        self._shape = layout, frozenset(present), ordered

    def destination(self, side: Side, scope: Scope, decision: Decision | None = None) -> Path:
        """The file that a decision would go to. A formula's is the target's or the pair's."""
        return self._path(subject_of(self.pairing, side, scope, decision))

    def decide(
        self, changes: Sequence[tuple[Entry, FieldDecision | Formula]], scope: Scope = "dataset"
    ) -> None:
        """One undo step. Nothing changes if any decision is refused."""
        if changes:
            self._take(Step(tuple((e.side, e.field.name, made) for e, made in changes), scope))

    def change(self, decision: SetLabels | SetGroup) -> None:
        self._take(Step((("target", self.pairing.tgt.name, decision),)))

    def trial(
        self, entry: Entry, decision: FieldDecision | Formula, scope: Scope = "dataset"
    ) -> Trial:
        detached = copy(self)
        try:
            detached.decide([(entry, decision)], scope)
        except NidsmapError as error:
            if isinstance(error.__cause__, MappingError):
                return Trial(list(error.__cause__.diagnostics), None)
            return Trial([_as_problem(error, self.destination(entry.side, scope, decision))], None)
        return Trial([], detached)

    def undo(self) -> str | None:
        """Take back the last step, and say what it was."""
        if not self._done[1:]:
            return None
        self._done, self._undone = self._done[:-1], (*self._undone, self._done[-1])
        return str(self._undone[-1].steps[-1])

    def redo(self) -> str | None:
        if not self._undone:
            return None
        self._done, self._undone = (*self._done, self._undone[-1]), self._undone[:-1]
        return str(self._done[-1].steps[-1])

    def diffs(self) -> dict[Path, str]:
        """Against the disk, or against the built-in file that is being copied."""
        diffs = {}
        for path, text in self._unsaved().items():
            old, name = self._disk.text(path), str(path)
            if old is None:
                file = next(file for file in self.workspace.catalog.files if file.path == path)
                copied = self._done[0].workspace.catalog.find(*file.subject)
                old, name = (copied.text, copied.name) if copied else ("", "(new file)")
            diffs[path] = unified(old, text or "", name, str(path) if text else "(removed)")
        return diffs

    def save(self) -> list[Path]:
        """Write what differs from the disk. A file that only undone steps made is removed."""
        self._need_sound_files()
        texts = self._unsaved()
        if texts and (changed := self.changed_on_disk()):
            raise Conflict(changed)
        self._written = self._written | texts.keys()
        self._disk.write(texts)
        self._saved = self._done[-1].steps
        return list(texts)

    def changed_on_disk(self) -> list[Path]:
        """The files that bear on this pair and are not as they were read or saved."""
        if self.problems:
            return self._disk.changed(None)
        catalog, src, tgt = self.workspace.catalog, self.pairing.src.dataset, self.pairing.tgt
        names = {src, tgt.name, *catalog.dataset(src).ancestors, *tgt.ancestors}
        keys = {(dataset_key(src), dataset_key(tgt.name)), *((dataset_key(n),) for n in names)}
        paths = {f.path for f in catalog.files if f.key in keys or f.kind == "vocabulary"}
        return self._disk.changed(paths | self._written, keys)

    def reload(self, keep: bool = False) -> list[str]:
        """Read the files again. `keep` replays unsaved decisions, and returns those that fail."""
        steps = self._done[-1].steps
        shared = sum(mine is saved for mine, saved in zip(steps, self._saved, strict=False))
        lost = [f"undoing {step}" for step in self._saved[shared:]] if keep else []
        waiting = (*self._waiting, *steps[shared:]) if keep else ()
        try:
            self._load(self.workspace)
        except NidsmapError as error:  # a dataset's file was removed, or names another now
            self.problems = [_as_problem(error, self._folder)]
        self._waiting = waiting if self.problems else ()
        for step in () if self.problems else waiting:
            try:
                self._take(step)
            except NidsmapError as error:
                lost.append(f"{step} ({error.cause})")
        return lost

    def _load(self, workspace: Workspace) -> None:
        # Looked at first, so that a change while the catalogue loads is noticed later.
        self._disk = Disk(self._folder)
        self._done = (Version(workspace, self.src or self.tgt, self.tgt),)
        self._undone = ()
        self._saved = ()
        self._written = set()
        self.problems = []
        fresh = holding(workspace, Catalog(workspace.mappings))
        self._done = (Version(fresh, self.src or self.tgt, self.tgt),)
        try:
            self._done[0].plan(self._shape)
        except MappingError as error:
            self.problems = list(error.diagnostics)

    def _take(self, step: Step) -> None:
        self._need_sound_files()
        now = self._done[-1]
        texts = edited(now.workspace.catalog, now.pairing, now.plan(self._shape), step, self._path)
        if not texts:
            return
        then = now.after(step, texts)
        try:
            plan = then.plan(self._shape)
        except MappingError as error:
            first = error.diagnostics[0]
            raise NidsmapError(first.message, first.hint) from error
        for refusal in idle_formulas(then.pairing, plan, step):
            raise refusal
        self._done, self._undone = (*self._done, then), ()

    def _need_sound_files(self) -> None:
        if self.problems:
            raise MappingError(self.problems)

    def _path(self, subject: Subject) -> Path:
        # A file that this review made stays its subject's, though the step be undone.
        return destination(
            self.workspace.catalog, subject, lambda p: self._disk.has(p) and p not in self._written
        )

    def _unsaved(self) -> dict[Path, str | None]:
        texts: dict[Path, str | None] = {}
        if self._written:
            loaded = {file.path: file.text for file in self._done[0].workspace.catalog.files}
            texts = {path: loaded.get(path) for path in sorted(self._written)}
        texts |= self._done[-1].texts
        return {path: text for path, text in texts.items() if text != self._disk.text(path)}


def _as_problem(error: NidsmapError, path: Path) -> Diagnostic:
    return Diagnostic("refused", "error", str(path), 1, 1, 1, error.cause, error.remedy, "")
