"""Write a target's rows in a source's schema."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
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
from nidsmap.workflows.inputs import PlannedFile, distinct_plans, open_target
from nidsmap.workflows.per_file import all_tables, open_runner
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
    cluster: str | None = None,
    progress: Progress = silent,
) -> Aligned:
    """With `cluster`, the address of a Dask scheduler, its workers align the files."""
    pairing, tally = workspace.catalog.pairing(src, tgt), Tally()
    with open_runner(cluster) as runner:
        planned = open_target(workspace, pairing, tgt_data)
        files = [each.file for each in planned]
        synthetic, inputs = any(file.synthetic for file in files), [file.root for file in files]
        tasks = [_AlignFile(each, pairing.src, tuple(dict.fromkeys(keep))) for each in planned]
        with all_tables(runner, tasks, out, tally.add, partial(progress, "Aligning")) as tables:
            rows = write_table(tables, out, inputs=inputs, synthetic=synthetic)
    warnings = reading_warnings(files, tally)
    return Aligned(out, rows, len(files), distinct_plans(planned), tally, warnings, synthetic)


@dataclass(frozen=True)
class _AlignFile:
    planned: PlannedFile
    src: Layout
    keep: tuple[str, ...]
    also_reads: tuple[Path, ...] = ()

    def tables(self) -> Generator[pl.DataFrame, None, Tally]:
        tally = Tally()
        for batch in run_plan(self.planned.plan, self.planned.file, tally, keep=self.keep):
            yield as_written(batch, self.src, self.keep)
        return tally


def reading_warnings(files: Sequence[DataFile], tally: Tally) -> list[str]:
    warnings = []
    for note in dict.fromkeys(file.order_note for file in files if file.order_note):
        first, *others = (file.name for file in files if file.order_note == note)
        more = f" The same holds for {len(others):,} more of the files." if others else ""
        warnings.append(f"{first} is not taken as a sequence in time: {note}.{more}")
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
