"""A pair as one version of its mapping files has it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.coverage import UNREVIEWED, state
from nidsmap.mapping.model import Field
from nidsmap.mapping.plan import Plan, PlannedField
from nidsmap.mapping.planner import Pairing
from nidsmap.workflows.review_edits import Side, Step
from nidsmap.workflows.workspace import Workspace

IDENTIFIER = "identifier"

Shape = tuple[str, frozenset[str], bool]  # a layout, the fields that the data has, and its order


@dataclass(frozen=True)
class Entry:
    """One row of the table."""

    side: Side
    field: Field
    state: str  # one of coverage.STATES, or IDENTIFIER
    planned: PlannedField | None  # None for an identifier, or a column that the data lacks
    idle: bool  # a source field left empty, or a target field left unused


@dataclass(frozen=True, eq=False)
class Version:
    """Never changed once made, so undo is a step back and a worker may hold one."""

    workspace: Workspace
    src: str
    tgt: str
    texts: dict[Path, str] = field(default_factory=dict)  # of the files edited since loading
    steps: tuple[Step, ...] = ()
    _plans: dict[Shape | None, Plan] = field(default_factory=dict, init=False)

    def after(self, step: Step, texts: dict[Path, str]) -> "Version":
        workspace = holding(self.workspace, self.workspace.catalog.with_drafts(texts))
        return replace(
            self, workspace=workspace, texts=self.texts | texts, steps=(*self.steps, step)
        )

    @cached_property
    def pairing(self) -> Pairing:
        return self.workspace.catalog.pairing(self.src, self.tgt)

    def plan(self, shape: Shape | None) -> Plan:
        if shape not in self._plans:
            name, present, ordered = shape or ("", None, None)
            layout = next((each for each in self.pairing.tgt.layouts if each.name == name), None)
            self._plans[shape] = (
                self.pairing.plan(layout, present, ordered)
                if layout
                else self.pairing.plan(self.workspace.catalog.layout(self.tgt))
            )
        return self._plans[shape]


def holding(workspace: Workspace, catalog: Catalog) -> Workspace:
    """A copy of the workspace whose catalogue is this one."""
    copy = replace(workspace)
    vars(copy)["catalog"] = catalog  # where cached_property keeps it
    return copy


def entries_of(pairing: Pairing, plan: Plan, side: Side) -> list[Entry]:
    """Unreviewed first, and otherwise in the file's order."""
    entries = []
    if side == "source":
        filled = {planned.name: planned for planned in plan.fields}
        for each in pairing.src.fields.values():
            made = filled.get(each.column) if each.is_feature else None
            empty = made is not None and made.expr is None
            entries.append(Entry(side, each, state(made) if made else IDENTIFIER, made, empty))
    else:
        own, unused = {p.name: p for p in plan.own}, {p.name for p in plan.unused}
        for each in plan.tgt.fields.values():
            match = (each.match or UNREVIEWED) if each.is_feature else IDENTIFIER
            entries.append(Entry(side, each, match, own.get(each.name), each.name in unused))
    return sorted(entries, key=lambda entry: entry.state != UNREVIEWED)
