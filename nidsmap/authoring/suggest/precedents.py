"""What the catalogue's mappings made of the same names."""

from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from nidsmap.authoring.suggest.forms import without_layer
from nidsmap.authoring.suggest.suggestion import FAINT, UNSURE, Guess, Guesses, find
from nidsmap.authoring.suggest.words import Name, read_name
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.model import Field, Layout
from nidsmap.mapping.names import column_key, dataset_key

_KIN_SHARE = 0.7
_KIN_NAMES = 6
_NEARLY_AS_CLOSE = 0.1


@dataclass(frozen=True)
class _Known:
    layout: Layout
    fields: dict[Hashable, Field]  # by spelling, and by meanings

    def field(self, name: Name) -> Field | None:
        return self.fields.get(column_key(name.text)) or self.fields.get(_meaning(name))

    def spells(self, name: Name) -> bool:
        return column_key(name.text) in self.fields


class Precedents:
    def __init__(self, catalog: Catalog, leave_out: Collection[str]) -> None:
        skipped = {dataset_key(name) for name in leave_out}
        self._known: list[_Known] = []
        for name in catalog.names():
            if dataset_key(name) not in skipped:
                with suppress(NidsmapError):
                    self._known += map(_index, catalog.dataset(name).layouts)

    def fields(self, name: Name) -> list[tuple[str, Field]]:
        """Reviewed fields of this name, with their datasets."""
        found = ((known.layout.dataset, known.field(name)) for known in self._known)
        return [(dataset, field) for dataset, field in found if field and field.reviewed]

    def kin(self, names: Sequence[Name]) -> list[_Known]:
        """The layouts of the extractor that seems to have made this file, closest first."""
        closeness = []
        for known in self._known:
            shared = sum(known.field(name) is not None for name in names)
            if shared >= max(_KIN_NAMES, _KIN_SHARE * len(names)):
                both = len(names) + len(known.layout.fields) - shared
                closeness.append(((shared + sum(map(known.spells, names))) / 2 / both, known))
        closeness.sort(key=lambda pair: -pair[0])
        return [known for near, known in closeness if near >= closeness[0][0] - _NEARLY_AS_CLOSE]

    def apply(self, names: Sequence[Name], guesses: Guesses) -> set[str]:
        """Weigh precedents in, and return the columns that are known to have no concept."""
        kin, settled = self.kin(names), set()
        copied = bool(kin) and sum(map(kin[0].spells, names)) >= _KIN_SHARE * len(names)
        for name in names:
            some = guesses[name.text]
            field = kin[0].field(name) if kin else None
            if field is None or not field.reviewed:
                self._recall(name, some)
            elif field.concept and (copied or _agrees(field, some)):
                others = {other.concept for known in kin if (other := known.field(name))}
                if _measured_otherwise(field, some):
                    continue
                for guess in some:
                    guess.score = min(guess.score, 0.6)
                guess = _adopt(some, kin[0].layout.dataset, field, 0.97 if copied else 0.93)
                guess.inherited = guess.unit_known = copied
                if guess.ceiling >= FAINT:  # only values that cannot be the concept's still count
                    sure = copied and len(others) == 1 and kin[0].spells(name)
                    guess.ceiling = 1 if sure else UNSURE
            elif copied and field.kind == "category":  # its values may be plainer here
                for guess in some:
                    guess.doubt(f"but has no concept in {kin[0].layout.dataset}", 0.6)
            elif copied:
                some.clear()
                settled.add(name.text)
        return settled

    def _recall(self, name: Name, some: list[Guess]) -> None:
        """Equal names prove nothing, so a stranger's only breaks ties and fills silence."""
        silent = all(guess.score < FAINT for guess in some)
        for dataset, field in self.fields(name):
            if field.concept and silent and max(map(len, name.unknown), default=0) > 2:
                _adopt(some, dataset, field, 0.6)
            for guess in some:
                if guess.concept == field.concept and guess.score <= UNSURE and not guess.why:
                    if field.match == "proxy":
                        guess.match, guess.why = "proxy", field.why
                    guess.unit = guess.unit or field.unit


def _agrees(field: Field, some: list[Guess]) -> bool:
    return not some or without_layer(field.concept) in {without_layer(g.concept) for g in some}


def _measured_otherwise(field: Field, some: list[Guess]) -> bool:
    """Whether the values clearly say something else: a tool has versions and settings."""
    return any(
        guess.measured or without_layer(guess.concept) == without_layer(field.concept)
        for guess in some
        if guess.worth > UNSURE and guess.concept != field.concept
    )


def _adopt(some: list[Guess], dataset: str, field: Field, score: float) -> Guess:
    guess = find(some, field.concept)
    guess.score, guess.reasons = score, [f"like `{field.column}` in {dataset}"]
    guess.unit, guess.values = field.unit, field.values
    if field.match == "proxy":
        guess.match, guess.why = "proxy", field.why
    return guess


def _meaning(name: Name) -> Hashable:
    return (name.words, name.unknown) if name.words or name.unknown else name.text


def _index(layout: Layout) -> _Known:
    fields: dict[Hashable, Field] = {}
    for field in layout.fields.values():
        for text in (field.column, field.name, *field.aliases):
            fields.setdefault(column_key(text), field)
            fields.setdefault(_meaning(read_name(text)), field)
    return _Known(layout, fields)
