"""A saved model's pass over one file, which depends on no other file."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.data.files import DataFile
from nidsmap.data.tally import Tally
from nidsmap.learn.detector import Detector, Probabilities
from nidsmap.learn.evaluation.drift import Watch
from nidsmap.learn.evaluation.false_alarms import at_threshold
from nidsmap.learn.evaluation.multiclass import Classifying, named_answers
from nidsmap.workflows.contents import load_detector
from nidsmap.workflows.drift import load_watch
from nidsmap.workflows.empty_columns import EmptyColumns
from nidsmap.workflows.inputs import PlannedFile
from nidsmap.workflows.loading import as_rows, input_batches
from nidsmap.workflows.records import Features
from nidsmap.workflows.store import Saved

_LOADING = Lock()


@dataclass(frozen=True)
class ScoredBatch:
    file: DataFile
    first_row: int  # within the file, from 1
    cells: pl.DataFrame  # has the kept columns, under `KEEP`
    scores: Probabilities
    flagged: NDArray[np.bool_]
    classes: pl.Series | None


@dataclass
class Seen:
    """What was counted while scoring one file, or several."""

    watch: Watch
    tally: Tally = field(default_factory=Tally)
    attacks: int = 0
    classes: Counter[str] = field(default_factory=Counter)

    def add(self, later: "Seen") -> None:
        self.watch.merge(later.watch)
        self.tally.add(later.tally)
        self.attacks += later.attacks
        self.classes.update(later.classes)


@dataclass(frozen=True)
class Scorer:
    """Names a model without holding it. Its copies in one process share one loading."""

    saved: Saved = field(compare=False)
    threshold: float | None
    device: str
    run: str = field(default_factory=secrets.token_hex)  # the next may find another model there

    @property
    def detector(self) -> Detector:
        with _LOADING:
            return _load(self)[0]

    def nothing_seen(self) -> Seen:
        with _LOADING:
            return Seen(_load(self)[1].fresh())

    def batches(
        self, planned: PlannedFile, features: Features, keep: Sequence[str], seen: Seen
    ) -> Iterator[ScoredBatch]:
        """Every row in order. The tail of each batch is the history of the next."""
        detector, first_row, tail = self.detector, 1, None
        empty = EmptyColumns(self.saved, planned.file, seen.watch.always_filled)
        for batch in input_batches(planned, features, seen.tally, keep=keep, labels=False):
            frame = batch if tail is None else pl.concat([tail, batch])
            whole = np.zeros(frame.height, dtype=np.int32)
            index = np.arange(frame.height - batch.height, frame.height)
            rows = as_rows(frame, features, whole)
            seen.watch.add(rows, index)
            empty.add(rows, index)
            classes = None
            if isinstance(detector, Classifying):
                classes = named_answers(detector, rows, index)
                seen.classes.update(dict(classes.value_counts().iter_rows()))
            scores = detector.score(rows, index, whole)
            flagged = scores >= detector.threshold
            seen.attacks += int(flagged.sum())
            yield ScoredBatch(planned.file, first_row, batch, scores, flagged, classes)
            first_row += batch.height
            tail = frame.tail(detector.history)
        empty.refuse()


@lru_cache(maxsize=2)  # two runs may share a worker
def _load(scorer: Scorer) -> tuple[Detector, Watch]:
    detector = at_threshold(load_detector(scorer.saved, scorer.device), scorer.threshold)
    return detector, load_watch(scorer.saved.folder)
