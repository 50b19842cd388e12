"""Tell what still holds in a mapping with errors, so that checking can go on without echoes."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Locate, Node
from nidsmap.mapping.model import Dataset, Derivations, Layout, Rule

# After these, the declaration still means what its author meant.
_HARMLESS = ("missing-reason", "unquoted-comma")
_LOOKUPS = ("unknown-column", "unknown-name", "unknown-group", "unused-field", "no-clock")


@dataclass(frozen=True)
class Salvage:
    """A dataset that can be planned, provided that `broken` fields are taken as absent."""

    dataset: Dataset
    broken: set[str]  # origins of fields
    cut: bool  # some rules or groups were left out

    def sound(self, layout: Layout) -> list[str]:
        return [name for name, field in layout.fields.items() if field.origin not in self.broken]


def at_fault(node: Node, problems: Sequence[Diagnostic]) -> bool:
    return any(
        p.severity == "error" and p.code not in _HARMLESS and node.holds(p) for p in problems
    )


def broken_fields(dataset: Dataset, locate: Locate, problems: Sequence[Diagnostic]) -> set[str]:
    fields = (field for layout in dataset.layouts for field in layout.fields.values())
    return {field.origin for field in fields if problems and at_fault(locate(field.at), problems)}


def declares_all(roots: Sequence[Node]) -> bool:
    """Whether every part that gives names to columns and groups could be read."""
    layouts = [layout for root in roots for layout in root["layouts"].entries.values()]
    parts = ("fields", "label", "groups", "layouts", "columns", "extends", "row")
    labels = [level["label"] for level in (*roots, *layouts) if level["label"].value]
    return (
        all(root.value for root in roots)
        and not any(
            node.misshapen
            for level in (*roots, *layouts)
            for node in (level, *(level[part] for part in parts))
        )
        and not any(node.misshapen for label in labels for node in label["from"].walk())
        and not any(label["also"].misshapen for label in labels)
        and (not labels or any(label["from"].value for label in labels))
    )


def without_echoes(problems: list[Diagnostic], first: list[Diagnostic]) -> list[Diagnostic]:
    """A name may be unknown only because the part that declares it could not be read."""
    kept = [problem for problem in problems if problem.code not in _LOOKUPS]
    return kept if any(problem.severity == "error" for problem in (*kept, *first)) else problems


def salvage(dataset: Dataset, locate: Locate, problems: Sequence[Diagnostic]) -> Salvage:
    broken = broken_fields(dataset, locate, problems)
    layouts = tuple(_without_faults(layout, locate, problems) for layout in dataset.layouts)
    return Salvage(replace(dataset, layouts=layouts), broken, layouts != dataset.layouts)


def _without_faults(layout: Layout, locate: Locate, problems: Sequence[Diagnostic]) -> Layout:
    groups, derived = layout.derivations.groups, dict(layout.derivations.derived)
    for concept, rules in derived.items():
        if not rules or any(at_fault(locate(rule.at), problems) for rule in rules):
            derived[concept] = (Rule("zero_fill", "", layout.at),) if problems else rules
    node = locate(layout.at)
    timing = (node["time"], node["order"], *(locate(group.at) for group in groups.values()))
    if any(at_fault(part, problems) for part in timing):
        layout = replace(layout, order="arbitrary", time="")
    return replace(layout, derivations=Derivations(groups, derived))
