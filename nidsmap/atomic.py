"""Put a file or a folder in place whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from nidsmap.errors import NidsmapError


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield an empty hidden sibling, which replaces `path` if the block ends well."""
    with _draft(path) as (draft, target):
        if target.exists() and not target.is_file():
            raise NidsmapError(f"{path} is a folder or a device, not a file.", "Name a file.")
        draft.touch()
        yield draft
        _flush(draft)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield an empty hidden folder, which replaces `path` and all in it if the block ends well."""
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
            _swap(draft, target)


@contextmanager
def scratch_folder(path: Path) -> Iterator[Path]:
    """Yield an empty hidden folder beside `path`, which goes however the block ends."""
    with _draft(path) as (draft, _):
        draft.mkdir()
        yield draft


def _swap(draft: Path, target: Path) -> None:
    """No portable call replaces a folder that has files, so the old one steps aside first."""
    old = draft.with_suffix(".old")
    try:
        with suppress(FileNotFoundError):  # another run has just moved it
            target.rename(old)
        draft.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        shutil.rmtree(old, ignore_errors=True)


@contextmanager
def _draft(path: Path) -> Iterator[tuple[Path, Path]]:
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.parent / f".{target.name[:50]}.{secrets.token_hex(6)}.part"
    made: list[Path] = []
    try:
        made = list(takewhile(lambda folder: not folder.exists(), target.parents))
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft, target
    except OSError as error:
        raise NidsmapError(
            f"Cannot write {path}: {error.strerror or error}.",
            "Check the free space and the permissions there, or choose another place.",
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            draft.unlink(missing_ok=True)
            for folder in made:
                folder.rmdir()  # fails, as it should, once anything is in it


def _flush(file: Path) -> None:
    with file.open("rb+") as stream:
        os.fsync(stream.fileno())
