"""Compile a source and a target into a plan."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from nidsmap.formats import key_of
from nidsmap.mapping.choices import Choice, Choices
from nidsmap.mapping.effect import effect
from nidsmap.mapping.formula import quote_name
from nidsmap.mapping.lowering import NULL, Typed, column, in_unit, number
from nidsmap.mapping.model import MATCHES, OTHER, Dataset, Field, Layout, Rule, Value, Vocabulary
from nidsmap.mapping.names import column_key, value_key
from nidsmap.mapping.plan import Expr, Plan, PlannedField, Step
from nidsmap.mapping.supply import Supply

# Unit conversion can leave a whole number a hair short, which flooring would turn into one less.
_ROUNDING_SLACK = 1e-9


class Pairing(Value, frozen=True):
    """Everything that a pair's plans are made from."""

    vocabulary: Vocabulary
    src: Layout
    tgt: Dataset
    decisions: dict[str, tuple[Rule, ...]] = {}  # by the source field's name
    by_name: bool = False  # as papers do: equal column names match, whatever they mean

    def plan(
        self,
        layout: Layout | None = None,
        present: Collection[str] | None = None,
        ordered: bool | None = None,
    ) -> Plan:
        """For one target layout (the first) and the fields that its data has (all of them)."""
        layout = layout or self.tgt.layouts[0]
        supply = supply_of(self.vocabulary, layout, present, ordered)
        present = supply.choices.present
        own = (_copy(field, field) for field in layout.features if field.name in present)
        return Plan(
            src=self.src.dataset,
            src_layout=self.src.name,
            tgt=layout,
            ordered=supply.choices.ordered,
            fields=self.fields(supply),
            own=tuple(replace(field, name=field.reads[0], steps=()) for field in own),
            absent=tuple(name for name in layout.fields if name not in present),
        )

    def fingerprint(self) -> str:
        """A model keeps its pairing for later files, so this covers more than today's plans."""
        return key_of(effect(self))

    def fields(self, supply: Supply) -> tuple[PlannedField, ...]:
        """Just the source's fields. One target's supply can serve many sources."""
        return tuple(map(_Planner(self, supply).field, self.src.features))


def supply_of(
    vocabulary: Vocabulary,
    layout: Layout,
    present: Collection[str] | None = None,
    ordered: bool | None = None,
) -> Supply:
    present = frozenset(layout.fields if present is None else present)
    ordered = layout.order == "time" and ordered is not False
    return Supply(Choices(vocabulary, layout, present, ordered))


def concept_layout(vocabulary: Vocabulary, concepts: Iterable[str], like: Layout) -> Layout:
    """A source whose fields are the concepts themselves, with the same kind of row as `like`."""
    fields = {
        c.name: Field(
            c.name, c.name, c.family, c.kind, f"/{c.name}", c.at, "exact", c.name, unit=c.unit
        )
        for c in (vocabulary.concepts[name] for name in concepts)
    }
    return Layout(
        "the vocabulary", "concepts", like.row, "arbitrary", tuple(fields), fields, like.at
    )


class _Planner:
    def __init__(self, pairing: Pairing, supply: Supply) -> None:
        self.pairing, self.supply, self.choices = pairing, supply, supply.choices
        self.tgt = tgt = supply.choices.layout
        self.changes_grain = (pairing.src.row == "window") != (tgt.row == "window")
        self.shared: dict[str, list[Field]] = {}
        for field in tgt.fields.values():
            if field.name in self.choices.present:
                self.shared.setdefault(field.origin, []).append(field)

    def field(self, field: Field) -> PlannedField:
        if self.pairing.by_name:
            return self._namesake(field)
        if rules := self.pairing.decisions.get(field.name):
            return self._decided(field, rules)
        if (twins := self.shared.get(field.origin)) and not self.changes_grain:
            return _copy(field, next((t for t in twins if t.name == field.name), twins[0]))
        if field.match is None:
            return _zero_filled(field, "unreviewed")
        if field.match == "zero_fill":
            return _zero_filled(field, field.why)
        return self._by_concept(field)

    def _namesake(self, field: Field) -> PlannedField:
        wanted = (column_key(field.column), field.kind)
        for twin in self.tgt.features:
            if twin.name in self.choices.present and (column_key(twin.column), twin.kind) == wanted:
                copy = _copy(field, twin)
                return replace(copy, leaks=field.leaks or twin.leaks, steps=())
        return _zero_filled(field, f"{self.tgt.dataset} has no column of that name")

    def _by_concept(self, field: Field) -> PlannedField:
        choice = self.choices.chosen.get(field.concept)
        if choice is None:
            if refusal := self.choices.refusal(field.concept):
                return _zero_filled(field, refusal.why, refusal)
            return _zero_filled(field, f"{self.tgt.dataset} does not supply {field.concept}")
        steps = [Step(field.column, field.match or "exact", field.concept, field.at, field.why)]
        if self.changes_grain:
            why = f"the source's rows are {self.pairing.src.row}s, the target's {self.tgt.row}s"
            steps.append(Step(field.concept, "proxy", "a change of grain", self.tgt.at, why))
        if [choice.match, *(step.match for step in steps)].count("proxy") > 1:
            return _zero_filled(field, f"{field.concept} would be a proxy of a proxy")
        chain = self.supply.steps(choice, field.concept)
        return self._filled(field, choice, (*steps, *chain), chain[0].text)

    def _decided(self, field: Field, rules: tuple[Rule, ...]) -> PlannedField:
        for rule in rules:
            if rule.match == "zero_fill":
                return replace(_zero_filled(field, rule.why, rule), reviewed=True)
            candidate = self.choices.bind(rule, self.choices.names)
            if choice := candidate and self.choices.judge(candidate, self.choices.chosen):
                steps = self.supply.steps(choice, field.column)
                return replace(self._filled(field, choice, steps, steps[0].text), reviewed=True)
        why = "the data cannot supply the pair file's rule"
        return replace(_zero_filled(field, why, rules[0]), reviewed=True)

    def _filled(
        self, field: Field, choice: Choice, steps: tuple[Step, ...], formula: str
    ) -> PlannedField:
        value = self.supply.value(choice, field.concept)
        expr, conversion = _as_source_writes(field, value)
        if undefined := self.supply.undefined_when(choice, field.concept):
            code = NULL if field.undefined is None else number(field.undefined)
            expr = Expr("if", (undefined, code, expr))
        return replace(
            _zero_filled(field, next((s.why for s in steps if s.match == "proxy"), "")),
            match=max([choice.match, *(step.match for step in steps)], key=MATCHES.index),
            expr=expr,
            formula=formula,
            conversion=conversion,
            leaks=field.leaks or choice.leaks,
            reads=tuple(str(part.value) for part in expr.walk() if part.op == "column"),
            steps=steps,
        )


def _as_source_writes(field: Field, value: Typed) -> tuple[Expr, str]:
    """A value in the source's unit, resolution and spellings, and the conversion in words."""
    if field.kind != "number":
        if not field.values or not field.concept:
            return value.expr, ""
        first = {word: spellings[0] for word, spellings in field.values.items()}
        pairs = (part for word, text in first.items() for part in (value_key(word), text))
        return Expr("respell", (value.expr,), (first.get(OTHER, OTHER), *pairs)), ""
    unit = column(field.name, field.kind, field.unit).unit
    expr = in_unit(value, unit)
    notes = [] if expr is value.expr else [f"{value.unit} to {field.unit or unit}"]
    if field.resolution:
        step = number(field.resolution)
        steps = Expr("+", (Expr("/", (expr, step)), number(_ROUNDING_SLACK)))
        expr = Expr("/", (Expr("floor", (steps,)), number(1 / field.resolution)))
        named = "" if field.unit == "1" else field.unit
        notes.append(f"cut to steps of {field.resolution:g} {named}".strip())
    return expr, ", ".join(notes)


def _zero_filled(field: Field, why: str, rule: Rule | None = None) -> PlannedField:
    return PlannedField(
        name=field.column,
        family=field.family,
        kind=field.kind,
        match="zero_fill",
        reviewed=field.reviewed,
        at=field.at,
        concept=field.concept,
        unit=field.unit,
        why=why,
        leaks=field.leaks,
        steps=(Step(field.column, "zero_fill", "", rule.at, why),) if rule else (),
    )


def _copy(field: Field, twin: Field) -> PlannedField:
    """A source field taken as it is from the target's field that shares its declaration."""
    text = quote_name(twin.column)
    return replace(
        _zero_filled(field, ""),
        match="exact",
        expr=Expr("column", value=twin.name),
        formula=text,
        reads=(twin.name,),
        steps=(Step(field.column, "exact", text, twin.at, "both share one declaration"),),
    )
