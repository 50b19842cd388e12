"""Write a score for every row of files that need no labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from nidsmap.data.columns import KEEP
from nidsmap.data.files import DataFile, locate
from nidsmap.data.writing import write_table
from nidsmap.mapping.names import column_key
from nidsmap.progress import Progress, silent
from nidsmap.workflows.scoring import ScoredBatch, Scoring, Verdicts
from nidsmap.workflows.workspace import Workspace

_OUR_COLUMNS = ("file", "row", "score", "verdict", "class", "synthetic")


@dataclass(frozen=True)
class Prediction(Verdicts):
    out: str


def predict(
    workspace: Workspace,
    model: str | Path,
    tgt: str | None,
    out: Path,
    *,
    tgt_data: Path | None = None,
    keep: Sequence[str] = (),
    max_fpr: float | None = None,
    device: str = "auto",
    progress: Progress = silent,
) -> Prediction:
    scoring = Scoring(workspace, model, tgt, tgt_data, device, max_fpr)
    kept = set(map(column_key, keep))
    identifiers = [name for name in scoring.identifiers() if column_key(name) not in kept]

    def carried(file: DataFile) -> list[str]:
        return [*(name for name in identifiers if name in file.present), *keep]

    def table(batch: ScoredBatch) -> pl.DataFrame:
        cells, flagged = batch.cells, pl.Series(batch.flagged)
        return cells.select(
            pl.lit(batch.file.name).alias("file"),
            pl.int_range(batch.first_row, batch.first_row + cells.height).alias("row"),
            *(_carried(cells, name) for name in identifiers),
            pl.Series("score", batch.scores),
            pl.when(flagged).then(pl.lit("attack")).otherwise(pl.lit("benign")).alias("verdict"),
            *([] if batch.classes is None else [batch.classes.alias("class")]),
            *(_carried(cells, name) for name in dict.fromkeys(keep)),
            *([pl.lit(True).alias("synthetic")] if scoring.synthetic else []),
        )

    inputs = [*(file.path for file in scoring.files), locate(scoring.tgt, workspace.data, tgt_data)]
    tables = map(table, scoring.batches(carried, progress))
    write_table(tables, out, inputs=inputs, synthetic=scoring.synthetic)
    return Prediction(**vars(scoring.verdicts()), out=str(out))


def _carried(batch: pl.DataFrame, name: str) -> pl.Expr:
    cells = pl.col(KEEP + name) if KEEP + name in batch else pl.lit(None, pl.String)
    return cells.alias(f"tgt.{name}" if name.lower() in _OUR_COLUMNS else name)
