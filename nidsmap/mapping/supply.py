"""Build the expression of each concept that a target supplies."""

from collections.abc import Iterator
from dataclasses import replace

from nidsmap.mapping.choices import Choice, Choices
from nidsmap.mapping.formula import Syntax, names_in, parse, quote_name
from nidsmap.mapping.lowering import NULL, Scope, Typed, column, lower, number
from nidsmap.mapping.model import OTHER, Field
from nidsmap.mapping.names import value_key
from nidsmap.mapping.plan import Expr, Step
from nidsmap.mapping.scopes import Names


class Supply:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self._concepts = choices.vocabulary.concepts
        self._built: dict[tuple[str, bool], Typed] = {}

    def concept(self, name: str, masked: bool = True) -> Typed:
        """A concept's value; when `masked`, missing wherever the statistic does not exist."""
        if (name, masked) not in self._built:
            choice = self.choices.chosen[name]
            value = self.value(choice, name, masked)
            if masked and (undefined := self.undefined_when(choice, name)):
                value = replace(value, expr=Expr("if", (undefined, NULL, value.expr)))
            self._built[name, masked] = value
        return self._built[name, masked]

    def value(self, choice: Choice, concept: str, masked: bool = True) -> Typed:
        """What a field or rule gives, with a category in the concept's words."""
        way = choice.candidate.way
        if isinstance(way, Field):
            return self._in_concept_words(way, concept)
        tree = parse(way.rule.formula)
        alone = way.names.get(tree.text) if tree.kind == "name" else None
        if alone and alone.kind == "category":
            return self._in_concept_words(alone, concept)

        def resolve(names: Names, name: Syntax) -> Typed:
            if field := names.get(name.text):
                return column(field.name, field.kind, field.unit)
            return self.concept(name.text, masked)

        return way.lower(resolve, self.choices.layout.time)

    def undefined_when(self, choice: Choice, concept: str) -> Expr | None:
        """The test that a statistic does not exist: the concept's own, or the field's code."""
        defined = self._concepts[concept].defined if concept else ""
        inputs = [self.choices.chosen.get(name) for name in names_in(defined)]
        way = choice.candidate.way
        if defined and all(i and i.match != "proxy" and not i.leaks for i in inputs):
            scope = Scope(lambda name: self.concept(name.text, masked=False))
            test = Expr("not", (lower(parse(defined), scope).expr,))
        elif isinstance(way, Field) and way.undefined is not None:
            test = Expr("==", (Expr("column", value=way.name), number(way.undefined)))
        else:
            return None
        return Expr("coalesce", (test, number(0)))

    def steps(self, choice: Choice, makes: str) -> tuple[Step, ...]:
        """The chain behind a choice, from its result down to the columns."""
        seen = {makes}

        def visit(choice: Choice, makes: str) -> Iterator[Step]:
            way = choice.candidate.way
            if isinstance(way, Field):
                yield Step(makes, choice.candidate.match, quote_name(way.column), way.at, way.why)
                return
            rule = way.rule
            text = rule.formula + (f" over {rule.over}" if rule.over else "")
            text += f" where {rule.where}" if rule.where else ""
            yield Step(makes, rule.match, text, rule.at, rule.why)
            for name in choice.candidate.needs:
                if name not in seen:
                    seen.add(name)
                    yield from visit(self.choices.chosen[name], name)

        return tuple(visit(choice, makes))

    def _in_concept_words(self, field: Field, concept: str) -> Typed:
        value = column(field.name, field.kind, field.unit)
        words = self._concepts[concept].values if concept else ()
        if field.kind != "category" or not words:
            return value
        spellings = field.values or {word: (word,) for word in (*words, OTHER)}
        pairs = (
            part
            for word, listed in spellings.items()
            for spelling in listed
            for part in (value_key(spelling), word)
        )
        return replace(value, expr=Expr("recode", (value.expr,), (OTHER, *pairs)))
