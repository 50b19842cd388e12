"""Write text as YAML that reads back as the same text, always on one line."""

import re
from collections.abc import Mapping, Sequence

Plain = str | int | float | Sequence["Plain"] | Mapping[str, "Plain"] | None

_BARE = re.compile(r"(?:[\w$(]|-[0-9])(?:[\w .+/()^-]*[\w.+/()^-])?")
# Our own reader takes most of these as text, but an editor's schema check would not.
_RESERVED = re.compile(r"null|true|false|yes|no|on|off", re.IGNORECASE)


def scalar(text: str) -> str:
    """A key or a value, in or out of brackets. It is quoted only where it must be."""
    if _BARE.fullmatch(text) and not _RESERVED.fullmatch(text):
        return text
    return '"' + _escaped(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def flow(value: Plain) -> str:
    """A value in flow style: `{family: temporal, missing: [-1]}`."""
    if value is None:
        return "null"
    if isinstance(value, str | int | float):
        return scalar(str(value))
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{scalar(key)}: {flow(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]"


def comment(text: str) -> str:
    """A comment that no text can break out of."""
    return "# " + _escaped(text)


def _escaped(text: str) -> str:
    return "".join(char if char.isprintable() else _escape(ord(char)) for char in text)


def _escape(code: int) -> str:
    if 0xD800 <= code <= 0xDFFF:  # from a file name that is not UTF-8; YAML has no such character
        code = 0xFFFD
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
