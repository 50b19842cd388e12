"""The rows that a model finds most suspicious. Only those are kept, however long the data."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nidsmap.data.columns import KEEP
from nidsmap.data.files import DataFile
from nidsmap.progress import Progress, silent
from nidsmap.workflows.scoring import Scoring, Verdicts
from nidsmap.workflows.scoring_file import ScoredBatch
from nidsmap.workflows.workspace import Workspace

MOST_SUSPECTS = 200


@dataclass(frozen=True)
class Suspect:
    file: str
    row: int  # as `predict` numbers it
    score: float
    attack: bool  # the model's verdict
    label: str  # as the file words it, so one that the mapping does not list is no error
    cells: dict[str, str]  # by field name, as text; without the missing ones


@dataclass(frozen=True)
class Suspects:
    verdicts: Verdicts
    identifiers: tuple[str, ...]  # those that some top row has; addresses and ports first
    top: tuple[Suspect, ...]  # highest score first; of equals, the earlier row


def find_suspects(
    workspace: Workspace,
    model: str | Path,
    tgt: str | None = None,
    tgt_data: Path | None = None,
    *,
    most: int = MOST_SUSPECTS,
    progress: Progress = silent,
) -> Suspects:
    """`progress` may raise to stop the work: nothing is written."""
    scoring = Scoring(workspace, model, tgt, tgt_data, "auto")
    top: list[Suspect] = []
    for batch in scoring.batches(lambda file: _fields(file) + _label_columns(file), progress):
        floor = top[-1].score if len(top) == most else -np.inf
        top = sorted([*top, *_highest(batch, most, floor)], key=lambda row: -row.score)[:most]
    filled = [name for name in scoring.identifiers() if any(name in row.cells for row in top)]
    fields = {name: field for file in scoring.files for name, field in file.layout.fields.items()}
    filled.sort(key=lambda name: (not fields[name].concept, fields[name].kind != "time"))
    return Suspects(scoring.verdicts(), tuple(filled), tuple(top))


def _highest(batch: ScoredBatch, most: int, floor: float) -> Iterator[Suspect]:
    best = np.argsort(-batch.scores, kind="stable")[:most]
    file, fields = batch.file, _fields(batch.file)
    for at in best[batch.scores[best] > floor].tolist():
        row = batch.cells.row(at, named=True)
        label = " ".join(row[KEEP + name] or "" for name in _label_columns(file))
        yield Suspect(
            file=file.name,
            row=batch.first_row + at,
            score=float(batch.scores[at]),
            attack=bool(batch.flagged[at]),
            label=file.name_label or label.strip(),
            cells={
                name: cell
                for name in fields
                if (cell := row[KEEP + name]) and cell not in file.layout.fields[name].missing
            },
        )


def _fields(file: DataFile) -> list[str]:
    return [name for name in file.layout.fields if name in file.positions]


def _label_columns(file: DataFile) -> list[str]:
    return [file.headings[at] for at in file.label_positions]
