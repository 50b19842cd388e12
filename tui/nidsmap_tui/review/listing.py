"""Which of a side's fields are shown, in what order, and which are chosen."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from nidsmap.mapping.coverage import STATES, UNREVIEWED
from nidsmap.workflows.review import Entry

IDLE, LEAKS = "idle", "leaks"
_MATCHES = (UNREVIEWED, IDLE, *STATES[:-1], LEAKS, "identifier")


@dataclass
class Listing:
    """Rows keep the order in which they first came, so a decision never moves one."""

    entries: dict[str, Entry] = field(default_factory=dict)
    rows: list[Entry] = field(default_factory=list)
    cursor: int = 0
    selected: set[str] = field(default_factory=set)
    search: str = ""
    family: str = ""
    match: str = ""

    @property
    def current(self) -> Entry | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def chosen(self) -> list[Entry]:
        """What a decision applies to. A field that a filter hides is never among them."""
        selected = [entry for entry in self.rows if entry.field.name in self.selected]
        return selected or self.rows[self.cursor : self.cursor + 1]

    @property
    def unreviewed(self) -> int:
        return sum(entry.state == UNREVIEWED for entry in self.entries.values())

    def update(self, entries: Iterable[Entry]) -> None:
        """Take new states. A row that no longer passes the filters stays until they change."""
        new = {entry.field.name: entry for entry in entries}
        self.entries = {name: new[name] for name in (*self.entries, *new) if name in new}
        self.refilter(keep={entry.field.name for entry in self.rows})

    def refilter(self, keep: Iterable[str] = ()) -> None:
        current, kept = self.current, set(keep)
        self.rows = [e for name, e in self.entries.items() if name in kept or self._passes(e)]
        self.selected &= {entry.field.name for entry in self.rows}
        self.cursor = 0
        if current:
            self.go_to(current.field.name)

    def go_to(self, name: str) -> None:
        places = (place for place, entry in enumerate(self.rows) if entry.field.name == name)
        self.cursor = next(places, self.cursor)

    def advance(self) -> None:
        """Go to the next unreviewed row, if there is one."""
        places = (*range(self.cursor + 1, len(self.rows)), *range(self.cursor))
        self.cursor = next((p for p in places if self.rows[p].state == UNREVIEWED), self.cursor)

    def next_family(self) -> None:
        self.family = _after(self.family, sorted({e.field.family for e in self.entries.values()}))
        self.refilter()

    def next_match(self) -> None:
        found = {name for entry in self.entries.values() for name in _marks(entry)}
        self.match = _after(self.match, [name for name in _MATCHES if name in found])
        self.refilter()

    def _passes(self, entry: Entry) -> bool:
        own = entry.field
        text = f"{own.name} {own.column} {own.concept}".casefold()
        return (
            self.family in ("", own.family)
            and self.match in ("", *_marks(entry))
            and all(word in text for word in self.search.casefold().split())
        )


def _marks(entry: Entry) -> list[str]:
    return [entry.state, *[IDLE] * entry.idle, *[LEAKS] * bool(entry.field.leaks)]


def _after(value: str, values: list[str]) -> str:
    ring = ["", *values, ""]
    return ring[ring.index(value) + 1] if value in ring else ""
