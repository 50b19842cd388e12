"""When two spellings count as the same name."""

import re
from collections.abc import Iterable

NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
BYTES = re.compile(r"^b'(.*)'$")  # how pandas saves the text that SciPy and scikit-learn load
_HEX = re.compile(r"0[xX][0-9a-fA-F]{1,16}")


def dataset_key(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).casefold()


def column_key(name: str) -> str:
    return re.sub(r"[_\s\ufeff]", "", name).casefold()


def plain_spelling(text: str) -> str:
    """A category's text, trimmed, with `6.0`, `0x06` and `b'6'` written as `6`."""
    text = BYTES.sub(r"\1", text.strip())
    if _HEX.fullmatch(text):
        return str(int(text, 16))
    if NUMBER.fullmatch(text) and abs(float(text)) < 2**53 and float(text).is_integer():
        return str(int(float(text)))
    return text


def value_key(text: str) -> str:
    return plain_spelling(text).lower()


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is probably a misspelling of."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        name, list(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=70
    )
    return found[0] if found else None


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "") -> str:
    close = nearest(name, known)
    return f"Did you mean `{close}`?" if close else otherwise
