"""Read a column's name as a set of meanings."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import yaml

Words = frozenset[str]

_PART = re.compile(r"IPv[46]|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W\d_]+")
_LONGEST_PHRASE = 4
_LONGEST_RUN = 40
_SIDES = {"s": "fwd", "d": "bwd"}
_INITIALS = _SIDES | {"f": "fwd", "b": "bwd"}  # at the head of a run: `sbytes`, `fiat`
_TIME_UNITS = (["sec"], ["ms"], ["us"], ["ns"])
_CLIENT_SIDES = {"c": "fwd", "s": "bwd"}


@dataclass(frozen=True)
class Name:
    text: str
    words: Words
    unknown: Words

    def has(self, *words: str) -> bool:
        return not self.words.isdisjoint(words)


@cache
def lexicon() -> dict[str, Any]:
    text = files(__package__).joinpath("lexicon.yaml").read_text(encoding="utf-8")
    return dict(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))


@cache
def _meanings() -> dict[str, list[str]]:
    entries = lexicon()["words"].items()
    return {spelling: words.split() for words, all_ in entries for spelling in all_.split()}


def read_names(texts: Sequence[str]) -> list[Name]:
    """Names read together, since a file's habits say what some of its words mean."""
    # Where `c_` is the client, `s_` is the server and not the source.
    clients = sum(_parts(text)[:1] == ["c"] for text in texts) >= 2
    names = [read_name(text, clients) for text in texts]
    counts = Counter(word for name in names for word in name.unknown)
    prefixes = {word for word, count in counts.items() if count >= max(3, 0.6 * len(names))}
    # A `reverse` twin makes the plain name the forward one, as in IPFIX.
    twins = {name.words - {"bwd", "reverse"} for name in names if name.has("reverse")}
    return [
        Name(
            name.text,
            (name.words | {"fwd"} if name.words in twins else name.words) - {"reverse"},
            name.unknown - prefixes,
        )
        for name in names
    ]


@lru_cache(maxsize=8192)
def read_name(text: str, clients: bool = False) -> Name:
    parts, meanings = _parts(text), _meanings()
    sides = _CLIENT_SIDES if clients else _SIDES
    words: list[str] = []
    unknown = []
    at = 0
    while at < len(parts):
        ends = range(min(len(parts), at + _LONGEST_PHRASE), at, -1)
        end = next((end for end in ends if "".join(parts[at:end]) in meanings), at + 1)
        part = "".join(parts[at:end])
        if part == "s" and at and end == len(parts):
            words.append("sec")
        elif part == "in" and _is_unit(parts[end:], words):
            pass
        elif part in sides:
            words.append(sides[part])
        elif (found := _split(part)) is not None:
            words += found
        else:
            unknown.append(part)
        at = end
    return Name(text, frozenset(words), frozenset(unknown))


def _is_unit(rest: list[str], before: list[str]) -> bool:
    """Whether a name ends like `duration_in_ms` or `size_in_bytes`, where `in` is no side."""
    unit = ["sec"] if rest == ["s"] else _meanings().get("".join(rest))
    return unit in _TIME_UNITS or ("size" in before and unit in (["bytes"], ["bit"]))


def _parts(text: str) -> list[str]:
    text = (
        re.sub(r"\.\d$|:\d+$|^#\d+#", "", text.strip()).replace("µ", "u").replace("%", " percent ")
    )
    return [part.lower() for part in _PART.findall(text)]


def _split(run: str) -> list[str] | None:
    """The meanings of run-together words, cut into as few as possible."""
    meanings = _meanings()
    if run in meanings:
        return meanings[run]
    if len(run) > _LONGEST_RUN:
        return None
    cuts: dict[int, list[list[str]]] = {0: []}
    if run[0] in _INITIALS:
        cuts[1] = [[_INITIALS[run[0]]]]
    for end in range(2, len(run) + 1):
        ways = [
            [*before, meanings[run[start:end]]]
            for start, before in cuts.items()
            if end - start > 1 and run[start:end] in meanings
        ]
        if ways:
            cuts[end] = min(ways, key=len)
    pieces = cuts.get(len(run))
    # Any word can be spelt from enough scraps.
    if pieces is None or len(run) < 2.5 * len(pieces) - 1:
        return None
    return [word for piece in pieces for word in piece]
