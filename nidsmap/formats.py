"""Versioned JSON, as models and runs are stored."""

import gzip
import hashlib
import os
import stat
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from nidsmap.errors import NidsmapError

FORMAT = 1
MOST_JSON_BYTES = 64_000_000
MOST_ARRAY_BYTES = 2_000_000_000
MOST_PACKING = 100  # our own arrays shrink far less

_Stored = TypeVar("_Stored")


class _Version(msgspec.Struct):
    format: int


def pretty_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def write_packed(path: Path, content: bytes) -> None:
    """For a model's bulky files, which would otherwise outweigh an adapter many times."""
    path.write_bytes(gzip.compress(content, compresslevel=3, mtime=0))


def stored_bytes(path: Path, most: int = MOST_ARRAY_BYTES) -> bytes:
    """A stranger's file may be a pipe, endless, or packed to fill the memory."""
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise damaged(path, "it is not a plain file")
        if found.st_size > most:
            raise damaged(path, f"it is larger than {most:,} bytes")
        if path.suffix != ".gz":
            return path.read_bytes()
        most = min(most, max(MOST_JSON_BYTES, MOST_PACKING * found.st_size))
        with gzip.open(path) as stream:
            if len(content := stream.read(most + 1)) > most:
                raise damaged(path, f"it unpacks to more than {most:,} bytes")
        return content
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged(path, str(error)) from None
    except OSError as error:
        raise damaged(path, error) from None


def read_stored(path: Path, kind: type[_Stored]) -> _Stored:
    try:
        text = stored_bytes(path, MOST_JSON_BYTES)
        version = msgspec.json.decode(text, type=_Version).format
        if version != FORMAT:
            raise NidsmapError(
                f"{path} has format {version}, and this nidsmap reads format {FORMAT}.",
                "Upgrade nidsmap.",
            )
        return msgspec.json.decode(text, type=kind)
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise damaged(path, error) from None


def require_contained(folder: Path) -> None:
    """Nothing that is read from a stranger's folder may lie outside it."""
    try:
        for path in folder.rglob("*"):
            if path.is_symlink() and folder.resolve() not in Path(os.path.realpath(path)).parents:
                raise NidsmapError(
                    f"{path} is a link that leads out of the model's folder.",
                    "If you trust what it leads to, put a copy of that in its place.",
                )
    except OSError as error:
        raise damaged(folder, error) from None


def damaged(path: Path, reason: object) -> NidsmapError:
    cause = f"{path} is damaged: {reason}."
    if isinstance(reason, OSError):
        cause = f"Cannot read {path}: {reason.strerror or reason}."
    return NidsmapError(cause, "Restore it from a copy, or delete it and make it again.")


def key_of(*parts: object) -> str:
    """A hash of everything that decides what a model is."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()
