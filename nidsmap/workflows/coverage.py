"""What the catalogue holds, and how well its datasets cover each other."""

from dataclasses import dataclass
from pathlib import Path

from nidsmap.mapping.coverage import count_states, filled_share
from nidsmap.mapping.model import Dataset
from nidsmap.mapping.plan import Plan
from nidsmap.workflows.workspace import Workspace


@dataclass(frozen=True)
class Listed:
    name: str
    row: str
    layouts: list[str]
    fields: int
    unreviewed: int
    mapping: str
    data: str | None
    about: str
    credit: str
    get: str


def list_datasets(workspace: Workspace) -> list[Listed]:
    catalog = workspace.catalog
    return [_listed(workspace, catalog.dataset(name)) for name in catalog.names()]


def pair_plans(
    workspace: Workspace, src: str, tgt: str, tgt_data: Path | None = None
) -> list[Plan]:
    """The plan for a complete copy of the target, or those for the files at `tgt_data`."""
    pairing = workspace.catalog.pairing(src, tgt)
    if tgt_data is None:
        return [pairing.plan(workspace.catalog.layout(tgt))]
    from nidsmap.workflows.inputs import distinct_plans, open_target

    return distinct_plans(open_target(workspace, pairing, tgt_data))


def coverage_matrix(workspace: Workspace) -> dict[str, dict[str, float]]:
    """By source, then target: the share of the source's fields that are filled."""
    catalog, names = workspace.catalog, workspace.catalog.names()
    return {
        src: {
            tgt: filled_share(count_states(catalog.pairing(src, tgt).plan().fields))
            for tgt in names
        }
        for src in names
    }


def _listed(workspace: Workspace, dataset: Dataset) -> Listed:
    fields = {field.name: field for layout in dataset.layouts for field in layout.features}
    folder = workspace.data_folder(dataset.name)
    return Listed(
        name=dataset.name,
        row=dataset.layouts[0].row,
        layouts=[layout.name for layout in dataset.layouts],
        fields=len(dataset.layouts[0].features),
        unreviewed=sum(not field.reviewed for field in fields.values()),
        mapping=dataset.at.file,
        data=str(folder) if folder else None,
        about=dataset.about,
        credit=dataset.credit,
        get=dataset.get,
    )
