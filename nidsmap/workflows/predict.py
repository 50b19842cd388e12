"""Write a score for every row of files that need no labels."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import polars as pl

from nidsmap.data.columns import KEEP
from nidsmap.data.files import locate
from nidsmap.data.writing import write_table
from nidsmap.mapping.names import column_key
from nidsmap.progress import Progress, silent
from nidsmap.workflows.inputs import PlannedFile
from nidsmap.workflows.per_file import all_tables, open_runner
from nidsmap.workflows.records import Features
from nidsmap.workflows.scoring import Scoring, Verdicts
from nidsmap.workflows.scoring_file import ScoredBatch, Scorer, Seen
from nidsmap.workflows.store import CARD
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
    cluster: str | None = None,
    progress: Progress = silent,
) -> Prediction:
    """With `cluster`, the address of a Dask scheduler, its workers score the files."""
    with open_runner(cluster) as runner:
        # The device is the workers' business: this machine may have no GPU.
        scoring = Scoring(workspace, model, tgt, tgt_data, "cpu" if cluster else device, max_fpr)
        saved = replace(scoring.scorer.saved, folder=scoring.scorer.saved.folder.absolute())
        scorer = replace(scoring.scorer, saved=saved, device=device)
        kept, keep = set(map(column_key, keep)), tuple(dict.fromkeys(keep))
        identifiers = tuple(name for name in scoring.identifiers() if column_key(name) not in kept)
        tasks = [
            _PredictFile(planned, features, scorer, identifiers, keep, scoring.synthetic)
            for planned, features in scoring.fitted
        ]
        root = locate(scoring.tgt, workspace.data, tgt_data)
        inputs = [*(file.path for file in scoring.files), root]
        report = partial(progress, "Scoring")
        with all_tables(runner, tasks, out, scoring.seen.add, report) as tables:
            write_table(tables, out, inputs=inputs, synthetic=scoring.synthetic)
    return Prediction(**vars(scoring.verdicts()), out=str(out))


@dataclass(frozen=True)
class _PredictFile:
    planned: PlannedFile
    features: Features
    scorer: Scorer
    identifiers: tuple[str, ...]  # those of all files, so that every table has the same columns
    keep: tuple[str, ...]
    synthetic: bool

    @property
    def also_reads(self) -> tuple[Path, ...]:
        return (self.scorer.saved.folder / CARD,)

    def tables(self) -> Generator[pl.DataFrame, None, Seen]:
        present = [name for name in self.identifiers if name in self.planned.file.present]
        seen = self.scorer.nothing_seen()
        for batch in self.scorer.batches(self.planned, self.features, [*present, *self.keep], seen):
            yield self._table(batch)
        return seen

    def _table(self, batch: ScoredBatch) -> pl.DataFrame:
        cells, flagged = batch.cells, pl.Series(batch.flagged)
        return cells.select(
            pl.lit(batch.file.name).alias("file"),
            pl.int_range(batch.first_row, batch.first_row + cells.height).alias("row"),
            *(_carried(cells, name) for name in self.identifiers),
            pl.Series("score", batch.scores),
            pl.when(flagged).then(pl.lit("attack")).otherwise(pl.lit("benign")).alias("verdict"),
            *([] if batch.classes is None else [batch.classes.alias("class")]),
            *(_carried(cells, name) for name in self.keep),
            *([pl.lit(True).alias("synthetic")] if self.synthetic else []),
        )


def _carried(batch: pl.DataFrame, name: str) -> pl.Expr:
    cells = pl.col(KEEP + name) if KEEP + name in batch else pl.lit(None, pl.String)
    return cells.alias(f"tgt.{name}" if name.lower() in _OUR_COLUMNS else name)
