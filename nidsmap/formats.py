"""Versioned JSON, as models and runs are stored."""

import gzip
import hashlib
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from nidsmap.errors import NidsmapError

FORMAT = 1

_Stored = TypeVar("_Stored")


class _Version(msgspec.Struct):
    format: int


def pretty_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def write_packed(path: Path, content: bytes) -> None:
    """For a model's bulky files, which would otherwise outweigh an adapter many times."""
    path.write_bytes(gzip.compress(content, compresslevel=3, mtime=0))


def stored_bytes(path: Path) -> bytes:
    try:
        content = path.read_bytes()
        return gzip.decompress(content) if path.suffix == ".gz" else content
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged(path, str(error)) from None
    except OSError as error:
        raise damaged(path, error) from None


def read_stored(path: Path, kind: type[_Stored]) -> _Stored:
    try:
        text = stored_bytes(path)
        version = msgspec.json.decode(text, type=_Version).format
        if version != FORMAT:
            raise NidsmapError(
                f"{path} has format {version}, and this nidsmap reads format {FORMAT}.",
                "Upgrade nidsmap.",
            )
        return msgspec.json.decode(text, type=kind)
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise damaged(path, error) from None


def damaged(path: Path, reason: object) -> NidsmapError:
    cause = f"{path} is damaged: {reason}."
    if isinstance(reason, OSError):
        cause = f"Cannot read {path}: {reason.strerror or reason}."
    return NidsmapError(cause, "Restore it from a copy, or delete it and make it again.")


def key_of(*parts: object) -> str:
    """A hash of everything that decides what a model is."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()
