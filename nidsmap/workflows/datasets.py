"""What the catalogue holds."""

from dataclasses import dataclass

from nidsmap.mapping.model import Dataset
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
