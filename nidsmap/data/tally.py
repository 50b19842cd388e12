"""Counts of what reading met, so that nothing is dropped or guessed in silence."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

BLANK = "blank"
COMMENT = "comment"
REPEATED_HEADER = "repeated_header"
NOT_DATA = "units_or_total"
FILTERED = "filtered"
TOO_SHORT = "too_short"
TOO_LONG = "too_long"
BROKEN = "broken"
OTHER_RECORD = "other_record"

_DAMAGE = {
    TOO_SHORT: "cut off",
    TOO_LONG: "with too many cells",
    BROKEN: "of broken JSON",
    NOT_DATA: "of units or totals",
    OTHER_RECORD: "from another kind of log",
}


@dataclass
class Tally:
    """Every row below a header is either `read` or `skipped`. Unlabelled rows are read."""

    read: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    unlabelled: int = 0
    unparseable: Counter[str] = field(default_factory=Counter)
    unlisted: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    first_skipped: dict[str, str] = field(default_factory=dict)  # by reason: a file and line
    first_unparseable: dict[str, str] = field(default_factory=dict)  # by field: a cell and file
    never_found: dict[str, str] = field(default_factory=dict)  # by JSON key: a file without it
    passed_over: list[str] = field(default_factory=list)  # other logs in the folder

    def add(self, later: "Tally") -> None:
        """Take in the counts of a later file. The first examples stay."""
        for name, theirs in vars(later).items():
            setattr(self, name, _joined(getattr(self, name), theirs))

    def as_dict(self, labels: bool = True) -> dict[str, Any]:
        """`labels` says whether they were read; if not, no count of them is true."""
        return {
            "read": self.read,
            "skipped": dict(+self.skipped),
            "unlabelled": self.unlabelled if labels else None,
            "unparseable": dict(+self.unparseable),
            "unlisted": {name: dict(found) for name, found in self.unlisted.items() if found},
        }

    def warnings(self) -> list[str]:
        """What may change a result. Blank rows and repeated headers cannot."""
        notes = [
            f"Skipped {_count(self.skipped[reason], 'row')} {words}"
            f"{_first(self.first_skipped.get(reason))}."
            for reason, words in _DAMAGE.items()
            if self.skipped[reason]
        ]
        if self.passed_over:
            logs = list(dict.fromkeys(self.passed_over))
            notes.append(f"Passed over {_count(len(logs), 'log')} of another kind ({_few(logs)}).")
        if self.never_found:
            notes.append(
                f"No record has {_few(list(self.never_found))}, so those cells are missing"
                f"{_first(next(iter(self.never_found.values())))}."
            )
        if 0 < self.unlabelled < self.read:
            notes.append(f"No label on {self.unlabelled:,} of {_count(self.read, 'row')}.")
        notes += [
            f"`{name}`: {_count(cells, 'cell')} could not be parsed and became missing"
            f"{_first(self.first_unparseable.get(name))}."
            for name, cells in (+self.unparseable).items()
        ]
        for name, found in self.unlisted.items():
            if found:
                common = _few([value for value, _ in found.most_common()])
                notes.append(
                    f"`{name}`: {_count(found.total(), 'cell')} with an unlisted value became "
                    f"`other` ({common})."
                )
        return notes


def _joined(ours: Any, theirs: Any) -> Any:
    if isinstance(ours, str):
        return ours
    if not isinstance(ours, dict):
        return ours + theirs
    for key, value in theirs.items():
        ours[key] = _joined(ours[key], value) if key in ours else value
    return ours


def shown(text: str) -> str:
    """A file's text for a message: quoted, short, and with control characters escaped."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _few(texts: list[str]) -> str:
    return ", ".join(map(shown, texts[:3])) + (", ..." if len(texts) > 3 else "")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _first(example: str | None) -> str:
    return f" (first: {example})" if example else ""
