"""Scoring detectors side by side on the same test rows."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from nidsmap.learn.detector import Detector, Probabilities
from nidsmap.learn.evaluation.metrics import attack_f1
from nidsmap.learn.evaluation.repeats import model_inputs, seen_before
from nidsmap.learn.evaluation.results import CONSTANT, Comparison, RowCounts, Scorecard, Telltale
from nidsmap.learn.evaluation.scorecard import score_rows
from nidsmap.learn.evaluation.telltales import telltale_fields
from nidsmap.learn.evaluation.thresholds import UNINFORMED
from nidsmap.learn.rows import UNLABELLED, Index, Rows, Split

__all__ = ["compare", "score_rows", "telltale_fields"]


def compare(
    detectors: Mapping[str, Detector],
    rows: Rows,
    split: Split,
    seed: int,
    *,
    without_history: bool = False,
) -> Comparison:
    """Score each detector, and a constant answer, on `split.test`.

    The first detector is the one under study: its inputs decide which test rows are repeats.
    """
    test, validation = split.test, split.validation
    learnt = np.concatenate([split.train, validation])
    known = rows.label[split.train if len(split.train) else test]
    majority = np.count_nonzero(known == 1) > np.count_nonzero(known == 0)

    def card(index: Index, scores: Probabilities, threshold: float) -> Scorecard:
        return score_rows(rows, index, scores, threshold, split.block, seed)

    answers = {
        name: (detector.score(rows, test, split.block), detector.threshold)
        for name, detector in detectors.items()
    }
    answers[CONSTANT] = (np.full(len(test), majority, dtype=np.float32), UNINFORMED)
    scores = {name: card(test, *answer) for name, answer in answers.items()}

    labelled = rows.label[test] != UNLABELLED
    fresh = labelled.copy()
    if len(learnt) and detectors:
        studied = next(iter(detectors.values()))
        inputs = model_inputs(rows, studied.aligned_inputs, studied.own_inputs)
        fresh &= ~seen_before(inputs, learnt, test)
    unseen = {
        name: scores[name] if fresh.all() else card(test[fresh], answer[fresh], threshold)
        for name, (answer, threshold) in answers.items()
        if fresh.any()
    }

    alone = replace(rows, ordered=np.zeros_like(rows.ordered))
    return Comparison(
        scores=scores,
        unseen=unseen,
        without_history={
            name: card(test, detector.score(alone, test, split.block), detector.threshold)
            for name, detector in detectors.items()
            if without_history and detector.history and rows.ordered[test].any()
        },
        validation_f1={
            name: attack_f1(
                rows.label[validation],
                detector.score(rows, validation, split.block) >= detector.threshold,
            )
            for name, detector in detectors.items()
            if len(validation)
        },
        rows=RowCounts(
            train=len(split.train),
            validation=len(validation),
            test=int(labelled.sum()),
            repeated=int((labelled & ~fresh).sum()),
        ),
        telltales=_telltales(detectors, rows, split.train),
    )


def _telltales(detectors: Mapping[str, Detector], rows: Rows, train: Index) -> list[Telltale]:
    """Judge the columns that some detector reads, on training rows."""
    labels = np.full_like(rows.label, UNLABELLED)
    labels[train] = rows.label[train]
    own = {name for detector in detectors.values() for name in detector.own_inputs}
    aligned = {name for detector in detectors.values() for name in detector.aligned_inputs}
    found: list[Telltale] = []
    for frame, read in ((rows.own, own), (rows.aligned, aligned)):
        used = pl.DataFrame([column for column in frame if column.name in read])
        # An aligned field is often an own column in other units, and then scores exactly alike.
        named = {telltale.field for telltale in found}
        scored = {telltale.balanced_accuracy for telltale in found}
        found += [
            telltale
            for telltale in telltale_fields(used, labels)
            if telltale.field not in named and telltale.balanced_accuracy not in scored
        ]
    return sorted(found, key=lambda telltale: -telltale.balanced_accuracy)
