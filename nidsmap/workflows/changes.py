"""What has changed in a plan since it was saved."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from nidsmap.errors import NidsmapError
from nidsmap.formats import read_stored
from nidsmap.mapping.coverage import summary
from nidsmap.mapping.names import dataset_key
from nidsmap.mapping.plan import Plan
from nidsmap.workflows.workspace import Workspace


class SavedField(msgspec.Struct, frozen=True):
    name: str
    match: str
    reviewed: bool
    formula: str
    conversion: str
    why: str
    leaks: str
    digest: str

    @property
    def effect(self) -> object:
        return self.match, self.reviewed, bool(self.leaks), self.digest


class SavedPlan(msgspec.Struct, frozen=True):
    """The part of an exported plan that comparing needs."""

    src: str
    tgt: str
    fields: list[SavedField]


@dataclass(frozen=True)
class Change:
    name: str
    before: SavedField | None
    after: SavedField | None


def changes_since(workspace: Workspace, saved: str, plan: Plan) -> list[Change]:
    """`saved` is a JSON file that `coverage` exported, or a model. Rewording is no change."""
    old, new = _load(workspace, saved), msgspec.convert(summary(plan), SavedPlan)
    if [*map(dataset_key, (old.src, old.tgt))] != [*map(dataset_key, (new.src, new.tgt))]:
        raise NidsmapError(
            f"{saved} holds a plan for another pair.", f"Use --src {old.src} --tgt {old.tgt}."
        )
    before, after = ({field.name: field for field in each.fields} for each in (old, new))
    return [
        Change(name, before.get(name), after.get(name))
        for name in after | before
        if name not in before or name not in after or before[name].effect != after[name].effect
    ]


def _load(workspace: Workspace, saved: str) -> SavedPlan:
    if saved.lower().endswith(".json") or Path(saved).is_file():
        return read_stored(Path(saved), SavedPlan)
    from nidsmap.workflows.contents import load_plans
    from nidsmap.workflows.store import Store

    plans = load_plans(Store(workspace.home).resolve(saved)).plans
    return msgspec.convert(summary(plans[0]), SavedPlan)
