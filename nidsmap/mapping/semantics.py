"""Check formulas: their names, types, units, families and cycles."""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Node
from nidsmap.mapping.formula import FormulaError, Syntax, names_in, parse
from nidsmap.mapping.lowering import DIRECTIONS, TRUE, Scope, Typed, column, lower
from nidsmap.mapping.model import OTHER, Concept, Dataset, Field, Layout, Place, Rule, Vocabulary
from nidsmap.mapping.names import column_key, did_you_mean
from nidsmap.mapping.scopes import BoundGroup, Names, field_names, groups_of
from nidsmap.mapping.units import parse_unit

Locate = Callable[[Place], Node]


def check_vocabulary(vocabulary: Vocabulary, locate: Locate) -> Iterator[Diagnostic]:
    checker = FormulaChecker(vocabulary, locate)
    for concept in vocabulary.concepts.values():
        if concept.defined:
            yield from checker.condition(locate(concept.at)["defined"], Scope(checker.resolve))
        for rule in concept.rules:
            yield from checker.rule(rule, concept)
    for derivations in vocabulary.rows.values():
        checker.groups = {name: BoundGroup(g, {}) for name, g in derivations.groups.items()}
        yield from checker.derivations(derivations.derived)
        for name, rules in derivations.derived.items():
            if name not in vocabulary.concepts and rules:
                hint = did_you_mean(name, vocabulary.concepts)
                message, node = f"`{name}` is not a concept.", locate(rules[0].at)
                yield node.problem("unknown-concept", message, hint, on_key=True)


def check_dataset(dataset: Dataset, vocabulary: Vocabulary, locate: Locate) -> Iterator[Diagnostic]:
    for layout in dataset.layouts:
        checker = FormulaChecker.for_layout(layout, dataset, vocabulary, locate)
        yield from checker.derivations(layout.derivations.derived)
        yield from _check_cycles(layout, checker.names, locate)


class FormulaChecker:
    def __init__(self, vocabulary: Vocabulary, locate: Locate) -> None:
        self.vocabulary, self.locate = vocabulary, locate
        self.names: Names = {}
        self.groups: dict[str, BoundGroup] = {}
        self.answers: set[str] = set()

    @classmethod
    def for_layout(
        cls, layout: Layout, dataset: Dataset, vocabulary: Vocabulary, locate: Locate
    ) -> "FormulaChecker":
        checker = cls(vocabulary, locate)
        # A formula may read a column that only another layout has; here it is just not supplied.
        checker.names = {
            name: field
            for each in (*dataset.layouts, layout)
            for name, field in field_names(each.fields).items()
            if each is layout or name not in vocabulary.concepts
        }
        checker.groups = groups_of(vocabulary, layout)
        if label := layout.label:
            checker.answers = {column_key(c) for c in (*label.columns, *label.also, *label.aliases)}
        return checker

    def meaning(self, name: str) -> Field | Concept | None:
        return self.names.get(name) or self.vocabulary.concepts.get(name)

    def resolve(self, name: Syntax) -> Typed:
        if found := self.meaning(name.text):
            return column(found.name, found.kind, found.unit)
        if column_key(name.text) in self.answers:
            message, hint = f"`{name.text}` is the label.", "A feature must not read the answer."
            raise FormulaError("reads-label", message, name.span, hint)
        hint = did_you_mean(name.text, [*self.names, *self.vocabulary.concepts])
        if name.text in DIRECTIONS:
            hint = "`fwd` and `bwd` exist only over a `between` group."
        message = f"`{name.text}` is neither a field nor a concept."
        hint = hint or "Put 'quotes' round text, and `backticks` round a name with spaces."
        raise FormulaError("unknown-name", message, name.span, hint)

    def derivations(self, derived: Mapping[str, tuple[Rule, ...]]) -> Iterator[Diagnostic]:
        for bound in self.groups.values():
            if bool(bound.names) == bool(self.names):
                yield from self._group(self.locate(bound.group.at))
        for name, rules in derived.items():
            if concept := self.vocabulary.concepts.get(name):
                for rule in rules:
                    yield from self.rule(rule, concept)

    def rule(self, rule: Rule, makes: Concept | Field) -> Iterator[Diagnostic]:
        if rule.match == "zero_fill":
            return
        node, scope = self.locate(rule.at), Scope(self.resolve)
        if rule.over:
            bound = self.groups.get(rule.over)
            scope = replace(scope, group=TRUE, two_ended=not bound or bool(bound.group.between))
            if not bound:
                hint = did_you_mean(rule.over, self.groups, "Declare it under `groups`.")
                yield node["over"].problem("unknown-group", f"`{rule.over}` is not a group.", hint)
        if rule.where and not rule.over:
            hint = "Add `over: GROUP`; within one row, use `if`."
            yield node["where"].problem("missing-group", "`where` needs a group.", hint)
        elif rule.where:
            yield from self.condition(node["where"], scope)
        node = node[rule.match] if node.entries else node
        if value := (yield from self._typed(node, scope)):
            yield from self._check_result(node, value, makes)

    def condition(self, node: Node, scope: Scope) -> Iterator[Diagnostic]:
        value = yield from self._typed(node, scope)
        if value and value.kind == "text":
            hint = "Compare it with `==` or `in`, or test it with `present`."
            yield node.problem("type-mismatch", "This is text, not a test.", hint)

    def _group(self, node: Node) -> Iterator[Diagnostic]:
        kinds = []
        for keys in (node["by"], *node["between"].items):
            values = []
            for key in keys.items:
                values.append((yield from self._typed(key, Scope(self.resolve))))
            kinds.append([value.kind for value in values if value])
        if kinds[1:] and len(kinds[1]) == len(kinds[2]) and kinds[1] != kinds[2]:
            message = "One end has text where the other has a number."
            yield node["between"].problem("type-mismatch", message, "List keys in the same order.")

    def _typed(self, node: Node, scope: Scope) -> Generator[Diagnostic, None, Typed | None]:
        try:
            return lower(parse(node.text), scope)
        except FormulaError as error:
            yield node.problem(error.code, error.message, error.hint, within=error.span)
            return None

    def _check_result(
        self, node: Node, value: Typed, makes: Concept | Field
    ) -> Iterator[Diagnostic]:
        wanted, tree = column(makes.name, makes.kind, makes.unit), parse(node.text)
        alone = self.meaning(tree.text) if tree.kind == "name" else None
        if alone and alone.family != makes.family:
            message = f"`{alone.name}` is {alone.family}, and `{makes.name}` is {makes.family}."
            yield node.problem("family-mismatch", message, "A match never leaves its family.")
        elif value.kind not in ("null", wanted.kind):
            message = f"The formula gives {value.kind}, and `{makes.name}` is a {makes.kind}."
            yield node.problem("type-mismatch", message)
        elif value.unit and wanted.unit and value.unit.powers != wanted.unit.powers:
            message = f"The formula comes out as {value.unit}, not {parse_unit(makes.unit)}."
            hint = "Check the formula, and the `unit` of each field that it reads."
            yield node.problem("unit-mismatch", message, hint)
        elif isinstance(makes, Concept) and makes.values:
            for result in _literal_results(tree):
                if result.text not in (*makes.values, OTHER):
                    message = f"`{result.text}` is not a value of `{makes.name}`."
                    hint = did_you_mean(result.text, makes.values)
                    yield node.problem("unknown-value", message, hint, within=result.span)


def _literal_results(tree: Syntax) -> Iterator[Syntax]:
    if tree.kind == "text":
        yield tree
    elif tree.kind == "call" and tree.text in ("if", "coalesce"):
        for arg in tree.args[tree.text == "if" :]:
            yield from _literal_results(arg)


def _check_cycles(layout: Layout, names: Names, locate: Locate) -> Iterator[Diagnostic]:
    """The vocabulary derives both ways on purpose; a dataset's own rules have no reason to."""
    derived = layout.derivations.derived
    graph: dict[str, list[str]] = {}
    for concept, rules in derived.items():
        try:
            read = [n for rule in rules for n in names_in(rule.formula) + names_in(rule.where)]
        except FormulaError:
            continue
        graph[concept] = [name for name in read if name not in names]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        rule = derived[cycle[0]][0]
        message = f"`{cycle[0]}` depends on itself: {' -> '.join(cycle)}."
        yield locate(rule.at)[rule.match].problem("cycle", message, "Derive one from columns.")
