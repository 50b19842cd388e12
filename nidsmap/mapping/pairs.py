"""Read and check the decisions that hold for one pair only."""

from collections.abc import Iterator, Sequence

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Locate, Node
from nidsmap.mapping.model import Dataset, Layout, Rule, Vocabulary
from nidsmap.mapping.names import did_you_mean
from nidsmap.mapping.rules import read_rules
from nidsmap.mapping.salvage import broken_fields
from nidsmap.mapping.scopes import field_names
from nidsmap.mapping.semantics import FormulaChecker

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
    known: Sequence[Diagnostic] = (),
) -> Iterator[Diagnostic]:
    """`known` are the problems of the two datasets, whose echoes are left out."""
    sources = [field_names({f.name: f for f in layout.features}) for layout in src.layouts]
    broken = broken_fields(src, locate, known) | broken_fields(tgt, locate, known)
    checkers = [
        FormulaChecker.for_layout(each, tgt, vocabulary, locate, broken) for each in tgt.layouts
    ]
    for name, rules in decisions.items():
        fields = [names[name] for names in sources if name in names]
        if not fields:
            features = [name for names in sources for name in names]
            hint = did_you_mean(
                name, features, "Keys are the source's features; rules read the target."
            )
            message = f"`{name}` is not a feature field of {src.name}."
            yield root["fields"][name].problem("unknown-column", message, hint, on_key=True)
        for field in fields:
            for checker in checkers:
                for rule in rules:
                    yield from checker.rule(rule, field)
