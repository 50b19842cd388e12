"""Small mappings and shortcuts that many tests share."""

import textwrap

import polars as pl

from nidsmap.data.cells import type_cells
from nidsmap.data.transform import apply_plan
from nidsmap.mapping.catalog import Catalog


def write_mappings(folder, **files):
    """Write each keyword as NAME.yaml under a version line, and return their catalogue."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.yaml").write_text("nidsmap: 1\n" + textwrap.dedent(text).lstrip("\n"))
    return Catalog(folder)


def planned(catalog, src, tgt, **data):
    """A pair's planned fields by name."""
    plan = catalog.pairing(src, tgt).plan(catalog.layout(tgt), **data)
    return {field.name: field for field in plan.fields}


def aligned(catalog, src, tgt, **columns):
    """Align cells that are given by the target's field names."""
    layout = catalog.layout(tgt)
    plan = catalog.pairing(src, tgt).plan(layout, present=columns)
    cells = {name: [v if v is None else str(v) for v in values] for name, values in columns.items()}
    frame = pl.DataFrame(cells, schema=dict.fromkeys(cells, pl.String))
    return apply_plan(plan, type_cells(frame, layout, columns)).to_dict(as_series=False)
