"""What mapping files say, as plain immutable values. Saved models store these as JSON."""

from typing import Literal

from msgspec import Struct

Match = Literal["exact", "aggregated", "proxy", "zero_fill"]
Grain = Literal["flow", "packet", "window"]
Kind = Literal["number", "category", "text", "time"]
KeyPath = tuple[str | int, ...]

MATCHES: tuple[Match, ...] = ("exact", "aggregated", "proxy", "zero_fill")
BENIGN = "Benign"
OTHER = "other"
FILE_NAME = "$file"


class Value(Struct, frozen=True, omit_defaults=True):
    """Base of every stored value."""


class Place(Value, frozen=True):
    """Where something was declared. `file` is a name, never a path on this machine."""

    file: str
    line: int
    path: KeyPath

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Rule(Value, frozen=True):
    """One way to compute a concept, or one decision of a pair file."""

    match: Match
    formula: str
    at: Place
    why: str = ""
    over: str = ""
    where: str = ""
    mends: str = ""


class Group(Value, frozen=True):
    """Which earlier rows an aggregate sees. Keys are formulas."""

    span: Literal["last", "rows", "idle"]
    size: float  # seconds, or rows
    at: Place
    by: tuple[str, ...] = ()
    between: tuple[tuple[str, ...], ...] = ()


class Derivations(Value, frozen=True):
    groups: dict[str, Group] = {}
    derived: dict[str, tuple[Rule, ...]] = {}


class Concept(Value, frozen=True):
    name: str
    family: str
    at: Place
    kind: Kind = "number"
    unit: str = ""
    about: str = ""
    values: tuple[str, ...] = ()
    defined: str = ""
    rules: tuple[Rule, ...] = ()


class Vocabulary(Value, frozen=True):
    families: dict[str, str]
    classes: dict[str, str]
    concepts: dict[str, Concept]
    rows: dict[Grain, Derivations]


class Field(Value, frozen=True):
    """One column. Formulas call it `name`; its layout publishes it as `column`."""

    name: str
    column: str
    family: str
    kind: Kind
    origin: str  # equal in two datasets that share the declaration
    at: Place
    match: Match | None = None
    concept: str = ""
    why: str = ""
    about: str = ""
    unit: str = ""
    aliases: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()  # the dataset's codes and the field's own
    undefined: float | None = None
    resolution: float | None = None
    values: dict[str, tuple[str, ...]] = {}
    formats: tuple[str, ...] = ()  # strftime forms of a time; a bare number is in `unit`
    leaks: str = ""

    @property
    def is_feature(self) -> bool:
        return self.family != "identifier" and self.kind != "time"

    @property
    def reviewed(self) -> bool:
        return self.match is not None or not self.is_feature


class Label(Value, frozen=True):
    columns: tuple[str, ...]  # their texts are joined with a space; or just FILE_NAME
    classes: dict[str, tuple[str, ...]]
    at: Place
    also: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # other names of the first column


class Layout(Value, frozen=True):
    """One form of a dataset's files, with everything that it inherits filled in."""

    dataset: str
    name: str
    row: Grain
    order: Literal["time", "arbitrary"]
    columns: tuple[str, ...]  # as published, in file order, label columns included
    fields: dict[str, Field]  # by name, in file order
    at: Place
    label: Label | None = None
    time: str = ""  # the field that is the clock
    header: Literal["required", "optional"] = "required"
    optional: tuple[str, ...] = ()  # fields that a complete copy may lack
    only: dict[str, tuple[str, ...]] = {}  # keep only rows whose field has one of these values
    joiner: str = ""  # joins repeated readings in one cell; the first is used
    derivations: Derivations = Derivations()

    @property
    def features(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields.values() if field.is_feature)


class Example(Value, frozen=True):
    """An embedded test: cells by column, and the values expected by concept."""

    rows: tuple[dict[str, str | None], ...]
    expect: tuple[dict[str, str | None], ...]
    at: Place
    layout: str = ""


class Dataset(Value, frozen=True):
    name: str
    layouts: tuple[Layout, ...]
    at: Place
    about: str = ""
    credit: str = ""
    get: str = ""
    ancestors: tuple[str, ...] = ()
    tests: tuple[Example, ...] = ()
