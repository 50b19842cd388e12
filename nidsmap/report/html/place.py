"""Where a page may be written. Checking loads nothing heavy, so it can come before any work."""

from contextlib import suppress
from pathlib import Path

from nidsmap.atomic import atomic_file
from nidsmap.errors import NidsmapError

DOCTYPE = "<!doctype html>"


class _OnlyTrying(Exception):
    """Leaves `atomic_file` before it replaces anything."""


def check_place(out: Path) -> None:
    """A page replaces only a page, and so never an input, whatever its name or links."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise NidsmapError(f"{out} is not named as a page.", "End its name in .html.")
    with suppress(_OnlyTrying), atomic_file(out):
        if out.exists():
            with out.open("rb") as stream:
                start = stream.read(len(DOCTYPE))
            if start and start.lower() != DOCTYPE.encode():
                raise NidsmapError(
                    f"{out} already holds something that is not a page.", "Write to another file."
                )
        raise _OnlyTrying
