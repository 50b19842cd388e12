"""Open a dataset's files, each with the plan for the columns and order that it really has."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nidsmap.data.files import DataFile, locate, open_files
from nidsmap.errors import NidsmapError
from nidsmap.mapping.plan import Plan
from nidsmap.mapping.planner import Pairing
from nidsmap.workflows.workspace import Workspace


@dataclass(frozen=True)
class PlannedFile:
    file: DataFile
    plan: Plan
    answers: tuple[tuple[int, int], ...] = ()  # labels given apart: a row's position, and 0 or 1

    @property
    def labelled(self) -> bool:
        return self.file.labelled or bool(self.answers)


def open_target(
    workspace: Workspace, pairing: Pairing, path: Path | None
) -> tuple[PlannedFile, ...]:
    return plan_files(pairing, open_files(locate(pairing.tgt, workspace.data, path), pairing.tgt))


def open_source(
    workspace: Workspace, name: str, path: Path | None
) -> tuple[Pairing, tuple[PlannedFile, ...]]:
    """A dataset paired with itself: in the layout that `NAME:layout` names, else in its data's."""
    pairing = workspace.catalog.pairing(name, name)
    files = open_files(locate(pairing.tgt, workspace.data, path), pairing.tgt)
    if ":" not in name:
        found = {file.layout.name for file in files}
        layout = next(layout for layout in pairing.tgt.layouts if layout.name in found)
        pairing = workspace.catalog.pairing_from(layout, name)
    return pairing, plan_files(pairing, files)


def plan_files(pairing: Pairing, files: Iterable[DataFile]) -> tuple[PlannedFile, ...]:
    if not pairing.src.features:
        raise NidsmapError(
            f"{pairing.src.dataset} has no feature fields.", "Declare some in its mapping."
        )
    plans: dict[object, Plan] = {}
    planned = []
    for file in files:
        shape = (file.layout.name, file.present, file.ordered)
        if shape not in plans:
            plans[shape] = pairing.plan(file.layout, file.present, file.ordered)
        planned.append(PlannedFile(file, plans[shape]))
    return tuple(planned)


def distinct_plans(files: Iterable[PlannedFile]) -> list[Plan]:
    return list({id(each.plan): each.plan for each in files}.values())
