"""Versioned JSON, as models and runs are stored."""

import hashlib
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


def read_stored(path: Path, kind: type[_Stored]) -> _Stored:
    try:
        text = path.read_bytes()
        version = msgspec.json.decode(text, type=_Version).format
        if version != FORMAT:
            raise NidsmapError(
                f"{path} has format {version}, and this nidsmap reads format {FORMAT}.",
                "Upgrade nidsmap.",
            )
        return msgspec.json.decode(text, type=kind)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise damaged(path, error) from None


def damaged(path: Path, reason: object) -> NidsmapError:
    cause = f"{path} is damaged: {reason}."
    if isinstance(reason, OSError):
        cause = f"Cannot read {path}: {reason.strerror or reason}."
    return NidsmapError(cause, "Restore it from a copy, or delete it and make it again.")


def key_of(*parts: object) -> str:
    """A hash of everything that decides what a model is."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()
