"""What a plan does to real rows: how many each match fills, and how one row got its value."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl
from msgspec.structs import replace

from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.data.transform import apply_plan, run_plan
from nidsmap.errors import NidsmapError
from nidsmap.mapping.plan import Plan
from nidsmap.mapping.planner import Pairing, concept_layout
from nidsmap.progress import Progress, silent
from nidsmap.workflows.inputs import PlannedFile, plan_files

Cell = float | int | str | None


@dataclass(frozen=True)
class RowTrace:
    file: str
    row: int  # within that file, from 1
    cells: dict[str, Cell]  # the target's, as read
    concepts: dict[str, Cell]  # in the vocabulary's units
    value: Cell
    grouped: bool  # earlier rows count too


def filled_rows(
    pairing: Pairing, files: Sequence[PlannedFile], tally: Tally, progress: Progress = silent
) -> dict[str, float]:
    """The share of rows in which each field gets a value. A code for "undefined" is not one."""
    fields = {name: replace(field, undefined=None) for name, field in pairing.src.fields.items()}
    bare = replace(pairing, src=replace(pairing.src, fields=fields))
    filled = Counter[str]()
    for done, planned in enumerate(plan_files(bare, (each.file for each in files))):
        progress("Reading", done, len(files))
        matched = [field.name for field in planned.plan.fields if field.expr]
        for batch in run_plan(planned.plan, planned.file, tally, labels=False):
            filled.update({name: batch[name].count() for name in matched})
    return {f.column: filled[f.column] / max(1, tally.read) for f in pairing.src.features}


def trace_row(
    pairing: Pairing, files: Sequence[PlannedFile], name: str, row: int
) -> tuple[Plan, RowTrace]:
    """`row` counts from 1 across all files, as in what `align` writes."""
    before = 0
    for planned in files:
        plan, file = planned.plan, planned.file
        field = next(field for field in plan.fields if field.name == name)
        names = [
            step.makes for step in field.steps[1:] if step.makes in pairing.vocabulary.concepts
        ]
        chain = replace(
            pairing, src=concept_layout(pairing.vocabulary, names, plan.tgt), decisions={}
        )
        beneath = chain.plan(file.layout, file.present, file.ordered)
        reads = {read for each in (field, *beneath.fields) for read in each.reads}
        batches = list(read_batches(file, reads, Tally(), labels=False))
        height = sum(batch.height for batch in batches)
        if row > before + height:
            before += height
            continue
        cells, at = pl.concat(batches) if reads else pl.DataFrame(height=height), row - before - 1
        return plan, RowTrace(
            file=file.name,
            row=at + 1,
            cells={plan.tgt.fields[read].column: cells[read][at] for read in field.reads},
            concepts={each.name: each[at] for each in apply_plan(beneath, cells)},
            value=apply_plan(replace(plan, fields=(field,)), cells)[name][at],
            grouped=field.grouped,
        )
    raise NidsmapError(f"There is no row {row:,}.", f"The data has {before:,} rows.")
