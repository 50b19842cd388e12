"""Run the tests that a mapping carries."""

import math
from collections.abc import Iterator

import polars as pl

from nidsmap.data.cells import type_cells
from nidsmap.data.transform import apply_plan
from nidsmap.errors import NidsmapError
from nidsmap.mapping.datasets import unknown_column
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Node
from nidsmap.mapping.fields import find_concept
from nidsmap.mapping.model import Example, Vocabulary
from nidsmap.mapping.names import NUMBER, did_you_mean
from nidsmap.mapping.planner import Pairing, concept_layout
from nidsmap.mapping.salvage import Salvage
from nidsmap.mapping.scopes import field_names

TOLERANCE = 1e-6


def check_example(
    example: Example, node: Node, mapping: Salvage, vocabulary: Vocabulary
) -> Iterator[Diagnostic]:
    dataset = mapping.dataset
    layouts = [each for each in dataset.layouts if example.layout in ("", each.name)]
    if not layouts:
        known = [each.name for each in dataset.layouts]
        hint = did_you_mean(example.layout, known, f"The layouts are {', '.join(known)}.")
        yield node["layout"].problem("bad-value", f"`{example.layout}` is not a layout.", hint)
        return
    columns = {name for row in example.rows for name in row}
    layout = max(layouts, key=lambda each: len(columns & field_names(each.fields).keys()))
    names = field_names(layout.fields)
    if problems := _check_names(node, list(names), vocabulary):
        yield from problems
        return
    rows = [{names[name].name: cell for name, cell in row.items()} for row in example.rows]
    named = {name for row in rows for name in row}
    present = sorted(named.intersection(mapping.sound(layout)))
    damaged = mapping.cut or len(present) < len(named)
    if not present:
        return
    concepts = dict.fromkeys(name for row in example.expect for name in row)
    src = concept_layout(vocabulary, concepts, layout)
    plan = Pairing(vocabulary, src, dataset).plan(layout, present)
    try:
        cells = pl.DataFrame(rows, schema=dict.fromkeys(present, pl.String))
        aligned = apply_plan(plan, type_cells(cells, layout, present))
    except NidsmapError as error:
        yield node["rows"].problem("test-failed", error.cause, error.remedy)
        return
    for index, expected in enumerate(example.expect):
        for field in (field for field in plan.fields if field.name in expected):
            cell, wanted = node["expect"][index][field.name], expected[field.name]
            if damaged and (field.match not in ("exact", "aggregated") or wanted is None):
                continue  # what an error left out may be the reason
            if field.expr is None:
                message = f"These columns do not supply `{field.name}`."
                yield cell.problem("test-failed", message, "Add its inputs to `rows`.", on_key=True)
            elif not _agrees(found := aligned[field.name][index], wanted):
                message = f"`{field.name}` comes out as {_written(found)}, not {_written(wanted)}."
                unit = f" Expected values are in {field.unit}." if field.unit else ""
                yield cell.problem(
                    "test-failed", message, f"It is made from {field.formula}.{unit}"
                )


def _check_names(node: Node, columns: list[str], vocabulary: Vocabulary) -> list[Diagnostic]:
    problems = [
        unknown_column(cell, name, columns, on_key=True)
        for row in node["rows"].items
        for name, cell in row.entries.items()
        if name not in columns
    ]
    for row in node["expect"].items:
        for name, cell in row.entries.items():
            find_concept(name, cell, vocabulary, problems, on_key=True)
    if len(node["rows"].items) != len(node["expect"].items):
        message, hint = "`expect` needs one entry for each row.", "Write {} to skip a row."
        problems.append(node["expect"].problem("bad-value", message, hint))
    elif not any(row.entries for row in node["rows"].items):
        problems.append(node["rows"].problem("bad-value", "No row has a cell.", "Name a column."))
    return problems


def _written(value: float | str | None) -> str:
    return f"{value:.10g}" if isinstance(value, float) else "null" if value is None else value


def _agrees(found: float | str | None, wanted: str | None) -> bool:
    if isinstance(found, float) and wanted and NUMBER.fullmatch(wanted):
        return math.isclose(found, float(wanted), rel_tol=TOLERANCE, abs_tol=TOLERANCE**2)
    return found == wanted
