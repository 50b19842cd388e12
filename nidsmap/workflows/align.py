"""Write a target's rows in a source's schema."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from nidsmap.data.columns import ATTACK, CLASS, KEEP, LABEL
from nidsmap.data.datafile import DataFile
from nidsmap.data.tally import Tally
from nidsmap.data.transform import run_plan
from nidsmap.data.writing import write_table
from nidsmap.mapping.coverage import summary
from nidsmap.mapping.model import Layout
from nidsmap.mapping.plan import Plan
from nidsmap.progress import Progress, silent
from nidsmap.workflows.inputs import distinct_plans, open_target
from nidsmap.workflows.workspace import Workspace


@dataclass(frozen=True)
class Aligned:
    out: Path
    rows: int
    files: int
    plans: list[Plan]
    tally: Tally
    warnings: list[str]
    synthetic: bool

    def as_dict(self) -> dict[str, Any]:
        return {
            "out": str(self.out),
            "rows": self.rows,
            "files": self.files,
            "synthetic": self.synthetic,
            "reading": self.tally.as_dict(),
            "warnings": self.warnings,
            "plans": [summary(plan) for plan in self.plans],
        }


def align(
    workspace: Workspace,
    src: str,
    tgt: str,
    out: Path,
    *,
    tgt_data: Path | None = None,
    keep: Sequence[str] = (),
    progress: Progress = silent,
) -> Aligned:
    pairing = workspace.catalog.pairing(src, tgt)
    planned = open_target(workspace, pairing, tgt_data)
    files, tally, keep = [each.file for each in planned], Tally(), list(dict.fromkeys(keep))

    def batches() -> Iterator[pl.DataFrame]:
        for done, each in enumerate(planned):
            progress("Aligning", done, len(planned) if planned[1:] else None)
            for batch in run_plan(each.plan, each.file, tally, keep=keep):
                yield as_written(batch, pairing.src, keep)

    synthetic = any(file.synthetic for file in files)
    rows = write_table(batches(), out, inputs=[file.root for file in files], synthetic=synthetic)
    warnings = reading_warnings(files, tally)
    return Aligned(out, rows, len(files), distinct_plans(planned), tally, warnings, synthetic)


def reading_warnings(files: Sequence[DataFile], tally: Tally) -> list[str]:
    warnings = [
        f"The rows are not taken as a sequence in time: {note}."
        for note in dict.fromkeys(file.order_note for file in files if file.order_note)
    ]
    if undeclared := dict.fromkeys(name for file in files for name in file.undeclared):
        warnings.append(f"The mapping does not declare these columns: {', '.join(undeclared)}.")
    return warnings + tally.warnings()


def as_written(batch: pl.DataFrame, src: Layout, keep: Sequence[str]) -> pl.DataFrame:
    """`label`, `class` and kept columns take their own names unless a source field has them."""
    taken = {field.column.casefold() for field in src.features}
    names = {LABEL: "label", CLASS: "class"} | {KEEP + name: name.strip() for name in keep}
    for column, name in names.items():
        while name.casefold() in taken:
            name = f"tgt.{name}"
        taken.add(name.casefold())
        names[column] = name
    return batch.drop(ATTACK, strict=False).rename(names, strict=False)
