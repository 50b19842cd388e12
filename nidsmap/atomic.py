"""Put a file or a folder in place whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from filelock import BaseFileLock, FileLock

from nidsmap.errors import NidsmapError

_LOCK = ".nidsmap-lock"


@contextmanager
def atomic_file(path: Path, *, new: bool = False) -> Iterator[Path]:
    """Yield an empty hidden sibling, which replaces `path` if the block ends well."""
    with _draft(path) as (draft, target):
        if target.exists() and not target.is_file():
            raise NidsmapError(f"{path} is a folder or a device, not a file.", "Name a file.")
        if target.exists() and not path.exists():  # `absent/../file` passes every caller's check
            raise NidsmapError(
                f"{path} leads through a folder that does not exist, to {target}.",
                "Correct the path.",
            )
        draft.touch()
        yield draft
        _flush(draft)
        if new:
            target.touch(exist_ok=False)  # fails if another run has taken the name meanwhile
        elif target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield an empty hidden folder, which becomes `path` unless another run gets there first."""
    with _draft(path) as (draft, target):
        if target.exists() and not target.is_dir():
            raise NidsmapError(f"{path} is a file, not a folder.", "Choose another name.")
        draft.mkdir()
        yield draft
        for file in filter(Path.is_file, draft.rglob("*")):
            if file.stat().st_nlink == 1:  # a link's file is on disk already, and may be read-only
                _flush(file)
        try:
            draft.rename(target)
        except OSError:
            if not target.is_dir():
                raise


@contextmanager
def scratch_folder(path: Path) -> Iterator[Path]:
    """Yield an empty hidden folder beside `path`, which goes however the block ends."""
    with _draft(path) as (draft, _):
        draft.mkdir()
        yield draft


@contextmanager
def _draft(path: Path) -> Iterator[tuple[Path, Path]]:
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.parent / f".{target.name[:50]}.{secrets.token_hex(6)}.part"
    lock = FileLock(draft.with_suffix(_LOCK))  # the system frees it when its holder dies
    made: list[Path] = []
    try:
        made = list(takewhile(lambda folder: not folder.exists(), target.parents))
        target.parent.mkdir(parents=True, exist_ok=True)
        _sweep(target.parent)
        lock.acquire()
        yield draft, target
    except OSError as error:
        raise NidsmapError(
            f"Cannot write {path}: {error.strerror or error}.",
            "Check the free space and the permissions there, or choose another place.",
        ) from error
    finally:
        with suppress(OSError):
            _discard(lock)
            for folder in made:
                folder.rmdir()  # fails, as it should, once anything is in it


def _sweep(folder: Path) -> None:
    """Remove the drafts that killed runs have left here."""
    for path in folder.glob(f".*{_LOCK}"):
        with suppress(OSError):  # as when its run is alive
            lock = FileLock(path)
            lock.acquire(blocking=False)
            _discard(lock)


def _discard(lock: BaseFileLock) -> None:
    path = Path(lock.lock_file)
    draft = path.with_suffix(".part")
    try:
        shutil.rmtree(draft, ignore_errors=True)
        draft.unlink(missing_ok=True)
    finally:
        lock.release()
    path.unlink(missing_ok=True)


def _flush(file: Path) -> None:
    with file.open("rb+") as stream:
        os.fsync(stream.fileno())
