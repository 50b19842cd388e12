"""The user's mappings folder as a review last saw it, and saving into it without loss."""

import codecs
import difflib
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from nidsmap.atomic import atomic_file
from nidsmap.errors import NidsmapError
from nidsmap.mapping.index import MAX_BYTES, identify, mapping_paths


class Conflict(NidsmapError):
    """Files changed on disk after they were read."""

    def __init__(self, paths: Sequence[Path]) -> None:
        super().__init__(
            f"{', '.join(map(str, paths))} changed on disk, so nothing was saved.",
            "Reload, keeping the unsaved decisions, then save again.",
        )
        self.paths = list(paths)


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen = self._read()

    def text(self, path: Path) -> str | None:
        content = self._seen.get(path)
        return None if content is None else content.decode("utf-8-sig", "replace")

    def has(self, path: Path) -> bool:
        """Whether the name is taken, on a file system that ignores case too."""
        return any(path.name.casefold() == seen.name.casefold() for seen in self._seen)

    def changed(self, paths: Collection[Path] | None, keys: Collection[object] = ()) -> list[Path]:
        """Which of `paths` (or of all) differ now, and other files that now describe `keys`."""
        now = self._read()
        differing = sorted(p for p in {*now, *self._seen} if now.get(p) != self._seen.get(p))
        return [p for p in differing if paths is None or p in paths or _describes(p, keys)]

    def write(self, texts: Mapping[Path, str | None]) -> None:
        """None removes a file. All are written aside before any takes its place."""
        contents = {path: self._encoded(path, text) for path, text in texts.items()}
        try:
            with ExitStack() as stack:
                for path, content in contents.items():
                    if content is not None:
                        stack.enter_context(atomic_file(path)).write_bytes(content)
                if late := self.changed(contents):
                    raise Conflict(late)
            for path in (path for path, content in contents.items() if content is None):
                path.unlink(missing_ok=True)
        except OSError as error:
            message = f"Cannot remove {error.filename}: {error.strerror}."
            raise NidsmapError(message, "Check the permissions there.") from error
        finally:
            # What did arrive is ours, and must not look like someone else's change.
            now = self._read()
            for path, content in contents.items():
                if now.get(path) == content:
                    self._seen.pop(path, None)
                    self._seen |= {} if content is None else {path: content}

    def _encoded(self, path: Path, text: str | None) -> bytes | None:
        marked = self._seen.get(path, b"").startswith(codecs.BOM_UTF8)
        return None if text is None else text.encode("utf-8-sig" if marked else "utf-8")

    def _read(self) -> dict[Path, bytes]:
        contents = {}
        for path in mapping_paths(self._folder) if self._folder.is_dir() else []:
            contents[path] = b""  # a name that cannot be read is taken all the same
            with suppress(OSError), path.open("rb") as file:
                contents[path] = file.read(MAX_BYTES + 1)
        return contents


def _describes(path: Path, keys: Collection[object]) -> bool:
    file = identify(path)
    return file.kind == "vocabulary" or file.key in keys


def unified(old: str, new: str, old_name: str, new_name: str) -> str:
    lines = difflib.unified_diff(
        old.splitlines(), new.splitlines(), old_name, new_name, lineterm=""
    )
    return "".join(line + "\n" for line in lines)
