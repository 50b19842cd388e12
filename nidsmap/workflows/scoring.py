"""One pass of a saved model over files that need no labels, a batch at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.data.files import DataFile
from nidsmap.data.tally import Tally
from nidsmap.learn.detector import Detector, Probabilities
from nidsmap.learn.evaluation.drift import Watch
from nidsmap.learn.evaluation.false_alarms import at_threshold
from nidsmap.learn.evaluation.multiclass import Classifying, named_answers
from nidsmap.progress import Progress
from nidsmap.workflows.applying import absent_note, fit_files, pairing_for, zero_filled_note
from nidsmap.workflows.calibration import threshold_for
from nidsmap.workflows.contents import load_detector, load_plans
from nidsmap.workflows.drift import load_watch
from nidsmap.workflows.empty_columns import EmptyColumns
from nidsmap.workflows.features import order_notes
from nidsmap.workflows.inputs import open_target
from nidsmap.workflows.loading import as_rows, input_batches
from nidsmap.workflows.records import Features
from nidsmap.workflows.reliance import drift_warning, threshold_warnings
from nidsmap.workflows.store import Store
from nidsmap.workflows.workspace import Workspace


@dataclass(frozen=True)
class Verdicts:
    """What a model made of some data."""

    model: str
    tgt: str
    rows: int
    attacks: int
    classes: dict[str, int]  # rows by answer, commonest first; empty unless it is a classifier
    threshold: float
    max_fpr: float | None
    drift: dict[str, float]  # fields far from what the model was fitted on
    synthetic: bool
    counts: dict[str, Any]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class ScoredBatch:
    file: DataFile
    first_row: int  # within the file, from 1
    cells: pl.DataFrame  # has the kept columns, under `KEEP`
    scores: Probabilities
    flagged: NDArray[np.bool_]
    classes: pl.Series | None


class Scoring:
    """One pass of a saved model over a dataset's files."""

    def __init__(
        self,
        workspace: Workspace,
        model: str | Path,
        tgt: str | None,
        tgt_data: Path | None,
        device: str,
        max_fpr: float | None = None,
    ) -> None:
        self._saved = saved = Store(workspace.home).resolve(model)
        self._rate = saved.card.max_fpr if max_fpr is None else max_fpr
        threshold = threshold_for(saved, self._rate)
        stored = load_plans(saved)
        self.tgt = (pairing := pairing_for(workspace, saved, stored, tgt)).tgt
        planned = open_target(workspace, pairing, tgt_data)
        self.files = [each.file for each in planned]
        # Each file is fitted alone, so that its scores do not depend on its companions.
        self._fitted = [fit_files(saved, stored, saved.card.features, [each]) for each in planned]
        self.synthetic = saved.card.synthetic or any(file.synthetic for file in self.files)
        self._detector = at_threshold(load_detector(saved, device), threshold)
        self._watch = load_watch(saved.folder)
        self._tally, self._attacks = Tally(), 0
        self._classes: Counter[str] = Counter()

    def batches(
        self, keep: Callable[[DataFile], Sequence[str]], progress: Progress
    ) -> Iterator[ScoredBatch]:
        """Every row in order, with the columns that `keep` names for its file."""
        progress("Scoring rows", 0, None)
        for (planned,), features in self._fitted:
            file, first_row = planned.file, 1
            inputs = input_batches(planned, features, self._tally, keep=keep(file), labels=False)
            empty = EmptyColumns(self._saved, file, self._watch.always_filled)
            scored = _scored(self._detector, inputs, features, (self._watch, empty))
            for cells, scores, classes in scored:
                flagged = scores >= self._detector.threshold
                self._attacks += int(flagged.sum())
                if classes is not None:
                    self._classes.update(dict(classes.value_counts().iter_rows()))
                yield ScoredBatch(file, first_row, cells, scores, flagged, classes)
                first_row += cells.height
                progress("Scoring rows", self._tally.read, None)
            empty.refuse()

    def verdicts(self) -> Verdicts:
        """The totals, once `batches` has ended."""
        wanted = self._saved.card.features
        notes: list[str] = []
        for (each,), given in self._fitted:
            if zero_filled := zero_filled_note(wanted, given):
                notes += zero_filled + absent_note(each)
        if wanted.ordered and self._detector.history:
            notes += [note for planned, _ in self._fitted for note in order_notes(planned)]
        threshold, drift = float(self._detector.threshold), self._watch.drifted()
        notes += self._tally.warnings()
        fitted_on = self._saved.card.data.dataset
        notes += threshold_warnings(fitted_on, self._rate, self.tgt.name, threshold)
        notes += drift_warning(drift)
        return Verdicts(
            model=str(self._saved.folder.resolve()),
            tgt=self.tgt.name,
            rows=self._tally.read,
            attacks=self._attacks,
            classes=dict(sorted(self._classes.items(), key=lambda pair: (-pair[1], pair[0]))),
            threshold=threshold,
            max_fpr=self._rate,
            drift=drift,
            synthetic=self.synthetic,
            counts=self._tally.as_dict(),
            warnings=tuple(dict.fromkeys(notes)),
        )

    def identifiers(self) -> list[str]:
        """The identifiers and clocks that some file has, and the port that they lead to."""
        names = (
            name
            for file in self.files
            for name, field in file.layout.fields.items()
            if name in file.present
            if not field.is_feature or (field.concept, field.match) == ("dst.port", "exact")
        )
        return list(dict.fromkeys(names))


def _scored(
    detector: Detector,
    batches: Iterator[pl.DataFrame],
    features: Features,
    watches: Sequence[Watch | EmptyColumns],
) -> Iterator[tuple[pl.DataFrame, Probabilities, pl.Series | None]]:
    """One file's batches with their scores. The tail of each is the history of the next."""
    tail = None
    for batch in batches:
        frame = batch if tail is None else pl.concat([tail, batch])
        whole = np.zeros(frame.height, dtype=np.int32)
        index = np.arange(frame.height - batch.height, frame.height)
        rows = as_rows(frame, features, whole)
        for watch in watches:
            watch.add(rows, index)
        named = named_answers(detector, rows, index) if isinstance(detector, Classifying) else None
        yield batch, detector.score(rows, index, whole), named
        tail = frame.tail(detector.history)
