"""Write a small table, and draft its mapping."""

import csv

from nidsmap.mapping.catalog import Catalog
from nidsmap.workflows.init import init
from nidsmap.workflows.workspace import Workspace


def write_table(path, columns, header=True):
    """`columns` are names with their cells, as a dict or as pairs."""
    names, cells = zip(*(columns.items() if isinstance(columns, dict) else columns), strict=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([names] * header + list(zip(*cells, strict=True)))
    return path


def drafted(folder, data, **options):
    """The result, and the layout that the written file compiles to."""
    if isinstance(data, dict):
        data = write_table(folder / "rows.csv", data)
    result = init(Workspace(mappings=folder / "mappings"), data, "New", **options)
    return result, Catalog(folder / "mappings").layout("New")


def noise(rows):
    return [at * at * 37 % 101 for at in range(rows)]
