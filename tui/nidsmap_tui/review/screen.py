"""The review screen: deciding, with saving, the disk, the editor and leaving on top."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from textual.binding import Binding
from textual.message import Message

from nidsmap.errors import NidsmapError
from nidsmap.report.text import listing
from nidsmap.workflows.review import Conflict
from nidsmap_tui.dialogs.base import short_path
from nidsmap_tui.dialogs.confirm import ConfirmQuit, ConfirmSave, ResolveConflict
from nidsmap_tui.editor import edit
from nidsmap_tui.notices import complain, tell
from nidsmap_tui.review.deciding import Deciding

_WATCH_SECONDS = 1
_WHILE_BROKEN = {"edit", "back"}


class ReviewScreen(Deciding):
    BINDINGS = [
        Binding("s,ctrl+s", "save", "Save", tooltip="Show the diff, then save"),
        Binding("e", "edit", "Edit", tooltip="Open the file in $EDITOR"),
        Binding("escape", "back", "Back", show=False, tooltip="Drop filters; go to the overview"),
    ]

    @dataclass
    class Left(Message):
        src: str | None
        tgt: str

    _conflict_put_off = False

    def on_mount(self) -> None:
        self.set_interval(_WATCH_SECONDS, self.look_at_disk)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.review.problems:
            return action in _WHILE_BROKEN
        return bool(self.review.src) or action not in ("side", "scope", "formula")

    def look_at_disk(self) -> None:
        if self.app.screen is not self or not (paths := self.review.changed_on_disk()):
            return
        if not self.review.dirty or self.review.problems:
            self._reload(keep=True)
        elif not self._conflict_put_off:
            self._resolve(paths)

    def _resolve(self, paths: list[Path]) -> None:
        def answered(answer: str | None) -> None:
            if answer:
                self._reload(keep=answer == "replay")
            else:
                self._conflict_put_off, self.note = True, "Changed on disk; s asks again."
                self.show_status()

        self.app.push_screen(ResolveConflict(paths), answered)

    def _reload(self, keep: bool) -> None:
        try:
            lost = self.review.reload(keep)
        except NidsmapError as error:
            return complain(self, error)
        self._conflict_put_off, self.note = False, "Reloaded from disk."
        if lost:
            tell(self, f"These no longer apply: {listing(lost)}", "warning")
        self.start()

    def action_save(self) -> None:
        self._save(lambda: None)

    def _save(self, then: Callable[[], object]) -> None:
        def write(confirmed: bool | None) -> None:
            if not confirmed:
                return
            try:
                paths = self.review.save()
            except Conflict:
                return self._resolve(self.review.changed_on_disk())
            except (NidsmapError, OSError) as error:
                return complain(self, error)
            self.note = f"Saved {listing([short_path(path) for path in paths])}"
            self.show_status()
            then()

        if self.review.problems:
            complain(self, "Mend the file first: e opens it. Your decisions are kept.")
        elif not self.review.dirty:
            tell(self, "There is nothing to save.")
        elif paths := self.review.changed_on_disk():
            self._resolve(paths)
        else:
            self.app.push_screen(ConfirmSave(self.review.diffs()), write)

    def action_edit(self) -> None:
        if self.review.dirty and not self.review.problems:
            return self._save(self.action_edit)  # so that the editor shows the decisions
        if self.review.problems:
            edit(self, Path(self.review.problems[0].file), self.review.problems[0].line)
        else:
            path, entry = self.review.destination(self.side, self.scope), self.listing.current
            edit(
                self, path, entry.field.at.line if entry and entry.field.at.file == path.name else 0
            )
        self.look_at_disk()

    def action_back(self) -> None:
        if not self.step_back():
            self.guard(lambda: self.post_message(self.Left(self.review.src, self.review.tgt)))

    def guard(self, leave: Callable[[], object]) -> None:
        """Call `leave` once no decision would be lost unawares."""

        def answered(answer: str | None) -> None:
            if answer == "save":
                self._save(leave)
            elif answer == "discard":
                leave()

        if not self.review.dirty:
            leave()
        elif not any(isinstance(s, ConfirmQuit | ConfirmSave) for s in self.app.screen_stack):
            self.app.push_screen(ConfirmQuit(), answered)
