"""What tools do to a header: number it, respell it, repeat it, and add an index column."""

import re
from collections import Counter
from collections.abc import Sequence

from nidsmap.data.table import Row
from nidsmap.mapping.names import column_key

_INDEX = re.compile(r"|unnamed:?\d+(\.\d+)?|index|level0|indexlevel\d+|\.\.\.1|x|rowid")
_REPEAT = re.compile(r"([._]|_duplicated_)\d$")


def is_index(name: str) -> bool:
    return bool(_INDEX.fullmatch(column_key(name)))


def letters(name: str) -> str:
    """R and SQL exports replace punctuation: `Flow.Bytes.s`, `flow_bytes_s`."""
    return "".join(filter(str.isalnum, name.casefold()))


def spelt_out(name: str) -> str:
    """Others put it in words: `flow_bytes_per_s`."""
    return letters(name.replace("/", "per"))


def numbered_apart(names: Sequence[str]) -> list[str]:
    """Names with `.1` after the second of two equal ones, as mappings write them."""
    seen: Counter[str] = Counter()
    apart = []
    for name in (re.sub(r"_duplicated_\d+$", "", name) for name in names):
        key = column_key(name)
        apart.append(f"{name}.{seen[key]}" if key and seen[key] else name)
        seen[key] += 1
    return apart


def unnumbered(names: Row) -> Row:
    """`0, 1, 2` and `V1, V2, V3` are what tools write when they were given no header."""
    given = [name for name in names if not is_index(name)]
    start = re.fullmatch(r"(|V|X|_c|col(?:umn)?[ _]?)([01])", given[0], re.I) if given else None
    if start and len(given) > 2:
        counted = [f"{start[1]}{int(start[2]) + at}" for at in range(len(given))]
        if given == counted:
            return ("",) * len(names)
    return names


def repeats(cells: Sequence[str], names: Row) -> bool:
    """Whether a row is the header again, perhaps kept as data by a tool that renamed columns."""
    return len(cells) == len(names) and all(
        is_index(name) or letters(cell) in (letters(name), letters(_REPEAT.sub("", name)))
        for cell, name in zip(cells, names, strict=True)
    )
