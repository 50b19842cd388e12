"""Show text from files as text."""

import re
from collections.abc import Sequence

from rich.text import Text

# Control characters, and the marks that reorder text on screen.
_UNPRINTABLE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def plain(text: object, style: str = "") -> Text:
    """Text that no terminal and no Rich renderer will interpret."""
    return Text(_UNPRINTABLE.sub("\ufffd", str(text).replace("\t", " ")), style=style)


def listing(names: Sequence[str], most: int = 5) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
