"""Score every row of files that need no labels, a batch at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from nidsmap.data.columns import KEEP
from nidsmap.data.files import locate
from nidsmap.data.tally import Tally
from nidsmap.data.writing import write_table
from nidsmap.learn.detector import Detector, Probabilities
from nidsmap.mapping.names import column_key
from nidsmap.progress import Progress, silent
from nidsmap.workflows.applying import fit_files, pairing_for, zero_filled_note
from nidsmap.workflows.contents import load_detector, load_plans
from nidsmap.workflows.features import order_notes
from nidsmap.workflows.inputs import PlannedFile, open_target
from nidsmap.workflows.loading import as_rows, input_batches
from nidsmap.workflows.records import Features
from nidsmap.workflows.store import Store
from nidsmap.workflows.workspace import Workspace

_OUR_COLUMNS = ("file", "row", "score", "verdict", "synthetic")


@dataclass(frozen=True)
class Prediction:
    model: str
    tgt: str
    out: str
    rows: int
    attacks: int
    threshold: float
    synthetic: bool
    counts: dict[str, Any]
    warnings: tuple[str, ...]


def predict(
    workspace: Workspace,
    model: str | Path,
    tgt: str | None,
    out: Path,
    *,
    tgt_data: Path | None = None,
    keep: Sequence[str] = (),
    device: str = "auto",
    progress: Progress = silent,
) -> Prediction:
    saved = Store(workspace.home).resolve(model)
    stored, wanted = load_plans(saved), saved.card.features
    pairing = pairing_for(workspace, saved, stored, tgt)
    files = open_target(workspace, pairing, tgt_data)
    # Each file is fitted alone, so that its scores do not depend on its companions.
    fitted = [fit_files(saved, stored, wanted, [planned]) for planned in files]
    synthetic = saved.card.synthetic or any(planned.file.synthetic for planned in files)
    identifiers = _identifiers(files, keep)
    detector, tally, verdicts = load_detector(saved, device), Tally(), Counter[str]()

    def batches() -> Iterator[pl.DataFrame]:
        for (planned,), features in fitted:
            carried = [name for name in identifiers if name in planned.file.present]
            inputs = input_batches(planned, features, tally, keep=[*carried, *keep], labels=False)
            done = 0
            for batch, scores in _scored(detector, inputs, features):
                flagged = pl.Series(scores >= detector.threshold)
                verdicts["attack"] += int(flagged.sum())
                yield batch.select(
                    pl.lit(planned.file.name).alias("file"),
                    pl.int_range(done + 1, (done := done + batch.height) + 1).alias("row"),
                    *(_carried(batch, name) for name in identifiers),
                    pl.Series("score", scores),
                    pl.when(flagged)
                    .then(pl.lit("attack"))
                    .otherwise(pl.lit("benign"))
                    .alias("verdict"),
                    *(_carried(batch, name) for name in dict.fromkeys(keep)),
                    *([pl.lit(True).alias("synthetic")] if synthetic else []),
                )
                progress("Scoring rows", tally.read, None)

    inputs = [
        *(planned.file.path for planned in files),
        locate(pairing.tgt, workspace.data, tgt_data),
    ]
    rows = write_table(batches(), out, inputs=inputs, synthetic=synthetic)
    notes = [note for _, given in fitted for note in zero_filled_note(wanted, given)]
    if wanted.ordered and detector.history:
        notes += [note for planned in files for note in order_notes([planned])]
    return Prediction(
        model=str(saved.folder.resolve()),
        tgt=pairing.tgt.name,
        out=str(out),
        rows=rows,
        attacks=verdicts["attack"],
        threshold=float(detector.threshold),
        synthetic=synthetic,
        counts=tally.as_dict(),
        warnings=(*dict.fromkeys(notes), *tally.warnings()),
    )


def _scored(
    detector: Detector, batches: Iterator[pl.DataFrame], features: Features
) -> Iterator[tuple[pl.DataFrame, Probabilities]]:
    """One file's batches with their scores. The tail of each is the history of the next."""
    tail = None
    for batch in batches:
        frame = batch if tail is None else pl.concat([tail, batch])
        whole = np.zeros(frame.height, dtype=np.int32)
        index = np.arange(frame.height - batch.height, frame.height)
        yield batch, detector.score(as_rows(frame, features, whole), index, whole)
        tail = frame.tail(detector.history)


def _identifiers(files: Sequence[PlannedFile], keep: Sequence[str]) -> list[str]:
    """The identifiers and clocks that some file has."""
    kept = set(map(column_key, keep))
    names = (
        name
        for planned in files
        for name, field in planned.file.layout.fields.items()
        if not field.is_feature and name in planned.file.present and column_key(name) not in kept
    )
    return list(dict.fromkeys(names))


def _carried(batch: pl.DataFrame, name: str) -> pl.Expr:
    cells = pl.col(KEEP + name) if KEEP + name in batch else pl.lit(None, pl.String)
    return cells.alias(f"tgt.{name}" if name.lower() in _OUR_COLUMNS else name)
