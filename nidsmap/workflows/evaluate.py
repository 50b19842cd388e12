"""Score a saved model on labelled rows that it did not learn from."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.formats import FORMAT
from nidsmap.learn.detector import Detector, Probabilities
from nidsmap.learn.evaluation.false_alarms import at_threshold
from nidsmap.learn.evaluation.multiclass import (
    Classifying,
    class_counts,
    named_answers,
    score_classes,
    scored_classes,
)
from nidsmap.learn.evaluation.multiclass_results import ClassCard
from nidsmap.learn.evaluation.results import Comparison
from nidsmap.learn.evaluation.scoring import compare
from nidsmap.learn.rows import Index, Rows
from nidsmap.mapping.coverage import summary
from nidsmap.progress import Progress, silent
from nidsmap.workflows.applying import fit_files, pairing_for, zero_filled_note
from nidsmap.workflows.calibration import UNADAPTED, threshold_for
from nidsmap.workflows.contents import load_detector, load_ledger, load_plans
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.drift import load_watch
from nidsmap.workflows.empty_columns import EmptyColumns
from nidsmap.workflows.exam import Exam, set_exam
from nidsmap.workflows.features import order_notes
from nidsmap.workflows.inputs import PlannedFile, open_target
from nidsmap.workflows.loading import Loaded, labelled_files
from nidsmap.workflows.outcome import Outcome
from nidsmap.workflows.records import Run, now, versions
from nidsmap.workflows.store import Saved, Store
from nidsmap.workflows.workspace import Workspace

_SCORED_AS = {"trees": "target_only", "few-label": "adapted"}


def evaluate(
    workspace: Workspace,
    model: str | Path,
    tgt: str | None = None,
    *,
    tgt_data: Path | None = None,
    max_fpr: float | None = None,
    device: str = "auto",
    row_budget: int = ROW_BUDGET,
    progress: Progress = silent,
) -> Outcome:
    """Without `tgt`, the target is the dataset that the model was fitted on."""
    store = Store(workspace.home)
    saved = store.resolve(model)
    card, stored = saved.card, load_plans(saved)
    rate = card.max_fpr if max_fpr is None else max_fpr
    threshold = threshold_for(saved, rate)
    pairing = pairing_for(workspace, saved, stored, tgt)
    labelled = labelled_files(open_target(workspace, pairing, tgt_data))
    if card.source_data:
        labelled.refuse(card.source_data.digests)
    files, features = fit_files(saved, stored, card.features, labelled.files)
    notes = zero_filled_note(card.features, features)
    if trees := _saved_trees(saved):
        own = tuple(dict.fromkeys(card.features.own + trees.card.features.own))
        try:
            both = msgspec.structs.replace(card.features, own=own)
            files, features = fit_files(saved, stored, both, labelled.files)
        except NidsmapError:
            trees, notes = None, (*notes, "The saved trees need columns that this data lacks.")
    labelled = labelled.with_files(files)
    exam = set_exam(card, load_ledger(saved), labelled, features, row_budget, progress)
    drift = _drift(saved, files, exam.loaded)

    detector = load_detector(saved, device)
    detectors = {_SCORED_AS.get(card.kind, card.kind): at_threshold(detector, threshold)}
    if unadapted := getattr(detector, "source", None):
        detectors["source_only"] = at_threshold(unadapted, threshold_for(saved, rate, UNADAPTED))
    if trees:
        detectors["target_only"] = at_threshold(load_detector(trees), threshold_for(trees, rate))
    progress("Scoring", 0, None)
    comparison = _compare(detectors, exam, card.seed, labelled.order_unconfirmed)

    data = exam.loaded.data
    plan = labelled.main_plan(data)
    run = Run(
        format=FORMAT,
        job="evaluate",
        created=now(),
        synthetic=card.synthetic or data.synthetic,
        model=saved.ref,
        src=card.src,
        recipe=card.recipe,
        seed=card.seed,
        labels=card.labels,
        settings=card.settings,
        max_fpr=rate,
        curve=getattr(detector, "curve", []),
        comparison=comparison,
        classes=_by_class(detector, exam, card.seed),
        features=features,
        coverage=summary(plan),
        data=data,
        source=card.source,
        source_data=card.source_data,
        trees=trees.ref if trees else None,
        fitted_on=card.data.dataset,
        fitted_files=exam.fitted_files,
        repeats_checked=exam.repeats is not None,
        drift=drift,
        notes=notes + (order_notes(files) if detector.history else ()),
        versions=versions(),
    )
    return Outcome(run, store.record(run), saved, plan, trees=trees)


def _drift(saved: Saved, files: Sequence[PlannedFile], loaded: Loaded) -> dict[str, float]:
    watch = load_watch(saved.folder)
    for number, planned in enumerate(files):
        empty = EmptyColumns(saved, planned.file, watch.always_filled)
        empty.add(loaded.rows, np.flatnonzero(loaded.file == number))
        empty.refuse()
    watch.add(loaded.rows, np.arange(len(loaded.rows)))
    return watch.drifted()


def _by_class(detector: Detector, exam: Exam, seed: int) -> ClassCard | None:
    if not isinstance(detector, Classifying):
        return None
    rows, test = exam.loaded.rows, exam.split.test
    classes = scored_classes(detector.classes, class_counts(rows, test))
    answers = named_answers(detector, rows, test)
    return score_classes(rows, test, answers, classes, exam.split.block, seed)


def _saved_trees(saved: Saved) -> Saved | None:
    """The trees that `adapt` left beside the model, if they are still there."""
    if wanted := saved.card.trees:
        with suppress(NidsmapError):
            trees = Saved.at(saved.folder.resolve().parent / Path(wanted.name).name)
            return trees if trees.card.key == wanted.key else None
    return None


def _compare(
    detectors: dict[str, Detector], exam: Exam, seed: int, without_history: bool
) -> Comparison:
    rows, split = exam.loaded.rows, exam.split
    detectors = {name: cast(Detector, _Sitting(d, exam)) for name, d in detectors.items()}
    comparison = compare(detectors, rows, split, seed, without_history=without_history)
    if exam.repeats is None or exam.repeats.sum() == comparison.rows.repeated:
        return comparison
    # Some test rows repeat training rows that are not in this data, which only the ledger knows.
    fresh = replace(split, test=split.test[~exam.repeats])
    return msgspec.structs.replace(
        comparison,
        unseen=compare(detectors, rows, fresh, seed).scores if len(fresh.test) else {},
        rows=msgspec.structs.replace(comparison.rows, repeated=int(exam.repeats.sum())),
    )


class _Sitting:
    """A detector that scores each row once, with history as far as the exam's `reach`."""

    def __init__(self, detector: Detector, exam: Exam) -> None:
        self.detector, self._exam = detector, exam
        self._scores = np.full(len(exam.reach), np.nan, np.float32)

    def score(self, rows: Rows, index: Index, block: NDArray[np.int32]) -> Probabilities:
        if rows is not self._exam.loaded.rows:
            return self.detector.score(rows, index, self._exam.reach)
        if len(new := index[np.isnan(self._scores[index])]):
            self._scores[new] = self.detector.score(rows, new, self._exam.reach)
        return self._scores[index]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.detector, name)
