"""Check formulas: their names, types, units, families and cycles."""

from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import replace

from nidsmap.mapping.answers import answer_keys
from nidsmap.mapping.cycles import check_cycles
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Locate, Node
from nidsmap.mapping.formula import FormulaError, Syntax, parse
from nidsmap.mapping.lowering import DIRECTIONS, TRUE, Scope, Typed, column, lower
from nidsmap.mapping.model import OTHER, Concept, Dataset, Field, Layout, Rule, Vocabulary
from nidsmap.mapping.names import column_key, did_you_mean
from nidsmap.mapping.salvage import broken_fields
from nidsmap.mapping.scopes import BoundGroup, Names, field_names, groups_of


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


def check_dataset(
    dataset: Dataset, vocabulary: Vocabulary, locate: Locate, known: Sequence[Diagnostic] = ()
) -> Iterator[Diagnostic]:
    """`known` are the problems found so far, whose echoes are left out."""
    broken = broken_fields(dataset, locate, known)
    for layout in dataset.layouts:
        checker = FormulaChecker.for_layout(layout, dataset, vocabulary, locate, broken)
        yield from checker.derivations(layout.derivations.derived)
        yield from check_cycles(layout, checker.names, locate)


class FormulaChecker:
    def __init__(self, vocabulary: Vocabulary, locate: Locate) -> None:
        self.vocabulary, self.locate = vocabulary, locate
        self.names: Names = {}
        self.groups: dict[str, BoundGroup] = {}
        self.answers: set[str] = set()
        self.broken: Collection[str] = ()  # origins of the fields whose type or unit is in doubt

    @classmethod
    def for_layout(
        cls,
        layout: Layout,
        dataset: Dataset,
        vocabulary: Vocabulary,
        locate: Locate,
        broken: Collection[str] = (),
    ) -> "FormulaChecker":
        checker = cls(vocabulary, locate)
        checker.broken = broken
        # A formula may read a column that only another layout has; here it is just not supplied.
        checker.names = {
            name: field
            for each in (*dataset.layouts, layout)
            for name, field in field_names(each.fields).items()
            if each is layout or name not in vocabulary.concepts
        }
        checker.groups = groups_of(vocabulary, layout)
        checker.answers = answer_keys(layout.label)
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
        if node["over"].misshapen:
            return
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
        value = yield from self._typed(node, scope)
        if value and not self._in_doubt(makes):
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
        """The formula's value, or None when it is wrong or rests on a wrong declaration."""
        errors: list[FormulaError] = []
        value = None
        try:
            tree = parse(node.text)
            reserved = DIRECTIONS if scope.two_ended else ()
            names = [n for n in tree.walk() if n.kind == "name" and n.text not in reserved]
            for name in names:
                try:
                    self.resolve(name)
                except FormulaError as error:
                    errors.append(error)
            if not errors and not any(self._in_doubt(self.meaning(n.text)) for n in names):
                value = lower(tree, scope)
        except FormulaError as error:
            errors.append(error)
        for each in () if node.misshapen else errors:
            yield node.problem(each.code, each.message, each.hint, within=each.span)
        return value

    def _in_doubt(self, meaning: Field | Concept | None) -> bool:
        return isinstance(meaning, Field) and meaning.origin in self.broken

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
            hint = "Turn one into the other with `if`, as in `if(x == 'a', 1, 0)`."
            yield node.problem("type-mismatch", message, hint)
        elif value.unit and wanted.unit and value.unit.powers != wanted.unit.powers:
            message = f"This comes out as {value.unit}, and `{makes.name}` is {wanted.unit}."
            hint = "Check the formula, and the `unit` of each field that it reads."
            yield node.problem("unit-mismatch", message, hint)
        elif isinstance(makes, Concept) and makes.values:
            for result in _literal_results(tree):
                if result.text not in (*makes.values, OTHER):
                    message = f"`{result.text}` is not a value of `{makes.name}`."
                    hint = did_you_mean(
                        result.text, makes.values, f"Use {', '.join(makes.values)}."
                    )
                    yield node.problem("unknown-value", message, hint, within=result.span)


def _literal_results(tree: Syntax) -> Iterator[Syntax]:
    if tree.kind == "text":
        yield tree
    elif tree.kind == "call" and tree.text in ("if", "coalesce"):
        for arg in tree.args[tree.text == "if" :]:
            yield from _literal_results(arg)
