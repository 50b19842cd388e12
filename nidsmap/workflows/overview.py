"""Every dataset and pair at a glance, the broken ones included."""

from dataclasses import dataclass

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.coverage import count_families
from nidsmap.mapping.diagnostics import Diagnostic, MappingError
from nidsmap.mapping.planner import supply_of

Families = dict[str, dict[str, int]]  # counts of fields by family, then state


@dataclass(frozen=True)
class Standing:
    name: str  # a file's name, if it cannot say which dataset it describes
    about: str = ""
    fields: int = 0
    unreviewed: int = 0
    error: Diagnostic | None = None


def standings(catalog: Catalog) -> list[Standing]:
    unnamed = [
        Standing(file.name, error=next(iter(catalog.diagnose(file)), None))
        for file in catalog.files
        if not file.subject and file.kind != "vocabulary"
    ]
    return unnamed + [_standing(catalog, name) for name in catalog.names()]


def column(catalog: Catalog, sources: list[str], tgt: str) -> dict[str, Families | Diagnostic]:
    """How one target fills each source, or the error that stands in the way."""
    supply = supply_of(catalog.vocabulary, catalog.layout(tgt))
    cells: dict[str, Families | Diagnostic] = {}
    for src in sources:
        try:
            cells[src] = count_families(catalog.pairing(src, tgt).fields(supply))
        except MappingError as error:
            cells[src] = error.diagnostics[0]
    return cells


def _standing(catalog: Catalog, name: str) -> Standing:
    try:
        dataset = catalog.dataset(name)
    except MappingError as error:
        return Standing(name, error=error.diagnostics[0])
    fields = {field.name: field for layout in dataset.layouts for field in layout.features}
    unreviewed = sum(not field.reviewed for field in fields.values())
    return Standing(name, dataset.about, len(fields), unreviewed)
