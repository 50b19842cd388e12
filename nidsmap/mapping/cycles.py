"""Find concepts that a dataset derives from themselves."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Locate
from nidsmap.mapping.formula import FormulaError, names_in
from nidsmap.mapping.model import Layout, Rule
from nidsmap.mapping.scopes import Names


def check_cycles(layout: Layout, names: Names, locate: Locate) -> Iterator[Diagnostic]:
    """The vocabulary derives both ways on purpose; a dataset's own rules have no reason to."""
    groups = layout.derivations.groups

    def reads(rule: Rule) -> list[str]:
        group = groups.get(rule.over)
        keys = [key for end in (group.by, *group.between) for key in end] if group else []
        try:
            return [name for text in (rule.formula, rule.where, *keys) for name in names_in(text)]
        except FormulaError:
            return []

    graph = {
        concept: {name: rule for rule in rules for name in reads(rule) if name not in names}
        for concept, rules in layout.derivations.derived.items()
    }
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
        rule = graph[cycle[0]].pop(cycle[1])
        message = f"`{cycle[0]}` depends on itself: {' -> '.join(cycle)}."
        yield locate(rule.at)[rule.match].problem("cycle", message, "Derive one from columns.")
