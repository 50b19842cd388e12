"""Match a label's text to attack classes."""

from fnmatch import fnmatchcase

from nidsmap.mapping.model import Label
from nidsmap.mapping.names import NUMBER, plain_spelling


def label_key(text: str, keep: str = "") -> str:
    """A label without case and punctuation. A number keeps its sign: -1 is not 1."""
    text = plain_spelling(text)
    if NUMBER.fullmatch(text):
        return text
    return "".join(char for char in text.casefold() if char.isalnum() or char in keep)


def pattern_matches(pattern: str, text: str) -> bool:
    """An empty text is matched only by an empty pattern."""
    key, wanted = label_key(text), label_key(pattern, "*")
    return fnmatchcase(key, wanted) if key else not wanted


def classes_of(text: str, label: Label) -> list[str]:
    """The classes that claim this text."""
    return [
        name
        for name, patterns in label.classes.items()
        if any(pattern_matches(pattern, text) for pattern in patterns)
    ]
