"""The plan: how each source field is made from the target's columns."""

import hashlib
from collections.abc import Iterable, Iterator

import msgspec

from nidsmap.mapping.model import Kind, Layout, Match, Place, Value


class Expr(Value, frozen=True, cache_hash=True):
    """A formula with its names resolved to columns and its unit conversions written out."""

    op: str
    args: tuple["Expr", ...] = ()
    value: float | str | tuple[str, ...] | None = None

    def walk(self) -> Iterator["Expr"]:
        """Each distinct part, innermost first."""
        seen: set[Expr] = set()

        def visit(expr: Expr) -> Iterator[Expr]:
            if expr not in seen:
                seen.add(expr)
                for arg in expr.args:
                    yield from visit(arg)
                yield expr

        return visit(self)


class Step(Value, frozen=True):
    """One link of the chain behind a match."""

    makes: str
    match: Match
    text: str
    at: Place
    why: str = ""


class PlannedField(Value, frozen=True):
    name: str
    family: str
    kind: Kind
    match: Match
    reviewed: bool
    at: Place
    concept: str = ""
    unit: str = ""
    expr: Expr | None = None  # None when zero-filled
    formula: str = ""  # for people
    conversion: str = ""
    why: str = ""
    leaks: str = ""
    reads: tuple[str, ...] = ()  # the target's fields, by name
    steps: tuple[Step, ...] = ()

    @property
    def grouped(self) -> bool:
        """Whether its value depends on earlier rows."""
        return self.expr is not None and any(part.op == "group" for part in self.expr.walk())


class Plan(Value, frozen=True):
    """Made for one source layout, and for the columns and order that a target file really has."""

    src: str
    src_layout: str
    tgt: Layout
    ordered: bool
    fields: tuple[PlannedField, ...]  # one a source feature field
    own: tuple[PlannedField, ...]  # the target's own feature fields that the data has
    absent: tuple[str, ...] = ()  # the target's fields that the data lacks

    @property
    def unused(self) -> tuple[PlannedField, ...]:
        """The target's feature fields that no match reads."""
        read = fields_read(self.fields)
        return tuple(field for field in self.own if field.name not in read)

    def fingerprint(self) -> str:
        """Changes when the plan's output could, and not when a comment or a reason does."""
        layout = self.tgt
        read = (layout.fields[name] for name in sorted(fields_read(self.fields + self.own)))
        effect = (
            [(f.name, f.kind, f.expr, f.reviewed, bool(f.leaks)) for f in self.fields + self.own],
            [(f.name, f.kind, f.unit, f.missing, f.formats) for f in read],
            layout.label and (layout.label.columns, layout.label.classes),
            (self.ordered, layout.only, layout.joiner),
        )
        return hashlib.sha256(msgspec.json.encode(effect)).hexdigest()


def fields_read(fields: Iterable[PlannedField]) -> frozenset[str]:
    """The target's fields that these need."""
    return frozenset(name for field in fields for name in field.reads)
