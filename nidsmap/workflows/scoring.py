"""One pass of a saved model over files that need no labels, a batch at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nidsmap.data.files import DataFile
from nidsmap.progress import Progress
from nidsmap.workflows.applying import absent_note, fit_files, pairing_for, zero_filled_note
from nidsmap.workflows.calibration import threshold_for
from nidsmap.workflows.contents import load_plans
from nidsmap.workflows.features import order_notes
from nidsmap.workflows.inputs import open_target
from nidsmap.workflows.reliance import drift_warning, threshold_warnings
from nidsmap.workflows.scoring_file import ScoredBatch, Scorer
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
        fitted = (fit_files(saved, stored, saved.card.features, [each]) for each in planned)
        self.fitted = [(each, features) for (each,), features in fitted]
        self.synthetic = saved.card.synthetic or any(file.synthetic for file in self.files)
        self.scorer = Scorer(saved, threshold, device)
        self._detector, self.seen = self.scorer.detector, self.scorer.nothing_seen()

    def batches(
        self, keep: Callable[[DataFile], Sequence[str]], progress: Progress
    ) -> Iterator[ScoredBatch]:
        """Every row in order, with the columns that `keep` names for its file."""
        progress("Scoring rows", 0, None)
        for planned, features in self.fitted:
            seen = self.scorer.nothing_seen()
            for batch in self.scorer.batches(planned, features, keep(planned.file), seen):
                yield batch
                progress("Scoring rows", self.seen.tally.read + seen.tally.read, None)
            self.seen.add(seen)

    def verdicts(self) -> Verdicts:
        """The totals, once every file's counts are in `seen`."""
        wanted, seen = self._saved.card.features, self.seen
        notes: list[str] = []
        for each, given in self.fitted:
            if zero_filled := zero_filled_note(wanted, given):
                notes += zero_filled + absent_note(each)
        if wanted.ordered and self._detector.history:
            notes += [note for each, _ in self.fitted for note in order_notes([each])]
        threshold, drift = float(self._detector.threshold), seen.watch.drifted()
        notes += seen.tally.warnings()
        fitted_on = self._saved.card.data.dataset
        notes += threshold_warnings(fitted_on, self._rate, self.tgt.name, threshold)
        notes += drift_warning(drift)
        return Verdicts(
            model=str(self._saved.folder.resolve()),
            tgt=self.tgt.name,
            rows=seen.tally.read,
            attacks=seen.attacks,
            classes=dict(sorted(seen.classes.items(), key=lambda pair: (-pair[1], pair[0]))),
            threshold=threshold,
            max_fpr=self._rate,
            drift=drift,
            synthetic=self.synthetic,
            counts=seen.tally.as_dict(labels=False),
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
