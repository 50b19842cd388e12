"""Read and check the decisions that hold for one pair only."""

from collections.abc import Iterator

from nidsmap.mapping.datasets import unknown_column
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Node
from nidsmap.mapping.model import Dataset, Layout, Rule, Vocabulary
from nidsmap.mapping.rules import read_rules
from nidsmap.mapping.scopes import field_names
from nidsmap.mapping.semantics import FormulaChecker, Locate

Decisions = dict[str, tuple[Rule, ...]]


def read_pair(root: Node, problems: list[Diagnostic]) -> Decisions:
    return {name: read_rules(node, problems) for name, node in root["fields"].entries.items()}


def decisions_for(src: Layout, decisions: Decisions) -> Decisions:
    """The decisions about this layout's fields, under the fields' own names."""
    names = field_names(src.fields)
    return {names[name].name: rules for name, rules in decisions.items() if name in names}


def check_pair(
    root: Node,
    decisions: Decisions,
    src: Dataset,
    tgt: Dataset,
    vocabulary: Vocabulary,
    locate: Locate,
) -> Iterator[Diagnostic]:
    sources = [field_names({f.name: f for f in layout.features}) for layout in src.layouts]
    checkers = [FormulaChecker.for_layout(each, tgt, vocabulary, locate) for each in tgt.layouts]
    for name, rules in decisions.items():
        fields = [names[name] for names in sources if name in names]
        if not fields:
            known = [name for names in sources for name in names]
            yield unknown_column(root["fields"][name], name, known, on_key=True)
        for field in fields:
            for checker in checkers:
                for rule in rules:
                    yield from checker.rule(rule, field)
