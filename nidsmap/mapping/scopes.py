"""What a rule's names refer to, and how a whole rule becomes an expression."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from nidsmap.mapping.formula import Syntax, parse
from nidsmap.mapping.lowering import DIRECTIONS, Scope, Typed, lower, number
from nidsmap.mapping.model import Field, Group, Layout, Rule, Vocabulary
from nidsmap.mapping.plan import Expr

Names = Mapping[str, Field]
Resolver = Callable[[Names, Syntax], Typed]


def field_names(fields: Mapping[str, Field]) -> dict[str, Field]:
    """Fields by every name that a formula may use, an inherited formula included."""
    names = {field.origin.partition("/")[2]: field for field in reversed(list(fields.values()))}
    for field in fields.values():
        names |= dict.fromkeys((field.column, *field.aliases), field)
    return names | dict(fields)


@dataclass(frozen=True)
class BoundGroup:
    """A group with the fields that its keys can see. The vocabulary's keys see only concepts."""

    group: Group
    names: Names

    @property
    def keys(self) -> tuple[str, ...]:
        return (*self.group.by, *(key for end in self.group.between for key in end))


def groups_of(vocabulary: Vocabulary, layout: Layout) -> dict[str, BoundGroup]:
    names = field_names(layout.fields)
    shared = {name: BoundGroup(g, {}) for name, g in vocabulary.rows[layout.row].groups.items()}
    return shared | {name: BoundGroup(g, names) for name, g in layout.derivations.groups.items()}


@dataclass(frozen=True)
class BoundRule:
    rule: Rule
    names: Names
    over: BoundGroup | None = None

    def value_inputs(self) -> list[Field | str]:
        """The fields and concepts that the formula and its filter read."""
        reserved = DIRECTIONS if self.over and self.over.group.between else ()
        read = (*_mentions(self.rule.formula), *_mentions(self.rule.where))
        return [self.names.get(name, name) for name in read if name not in reserved]

    def key_inputs(self) -> list[Field | str]:
        if (over := self.over) is None:
            return []
        return [over.names.get(name, name) for key in over.keys for name in _mentions(key)]

    def lower(self, resolve: Resolver, clock: str) -> Typed:
        scope = Scope(lambda name: resolve(self.names, name))
        if self.over:
            group = _lower_group(self.over, resolve, clock)
            scope = replace(scope, group=group, two_ended=bool(self.over.group.between))
        if self.rule.where:
            scope = replace(scope, where=lower(parse(self.rule.where), scope).expr)
        return lower(parse(self.rule.formula), scope)


@cache
def _mentions(formula: str) -> tuple[str, ...]:
    return tuple(p.text for p in parse(formula).walk() if p.kind == "name") if formula else ()


def _lower_group(bound: BoundGroup, resolve: Resolver, clock: str) -> Expr:
    """Its arguments are the clock, the size, and the keys: shared ones, then each end's."""
    group, scope = bound.group, Scope(lambda name: resolve(bound.names, name))
    keys = (
        Expr("keys", tuple(lower(parse(key), scope).expr for key in keys))
        for keys in (group.by, *(group.between or ((), ())))
    )
    return Expr("group", (Expr("column", value=clock), number(group.size), *keys), group.span)
