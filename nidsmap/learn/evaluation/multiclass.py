"""Judging a classifier's answers class by class, and as benign against attack."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Protocol, runtime_checkable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.learn.evaluation.metrics import ratio
from nidsmap.learn.evaluation.multiclass_results import ClassCard, ClassScore
from nidsmap.learn.evaluation.scorecard import score_rows
from nidsmap.learn.evaluation.thresholds import UNINFORMED
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.tabular.settings import ATTACK
from nidsmap.mapping.model import BENIGN

BINARY = (BENIGN, ATTACK)


@runtime_checkable
class Classifying(Protocol):
    """A detector that also names each row's class."""

    @property
    def classes(self) -> tuple[str, ...]: ...

    def classify(self, rows: Rows, index: Index) -> NDArray[np.integer]: ...


def named_answers(classifier: Classifying, rows: Rows, index: Index) -> pl.Series:
    return pl.Series(classifier.classes).gather(classifier.classify(rows, index))


def in_order(classes: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(classes), key=lambda name: (name != BENIGN, name)))


def class_counts(rows: Rows, index: Index | None = None) -> dict[str, int]:
    """Of labelled rows, with Benign first."""
    classes = rows.classes if index is None else rows.classes.gather(index)
    counts = dict(classes.drop_nulls().value_counts().iter_rows())
    return {name: counts[name] for name in in_order(counts)}


def as_binary(classes: pl.Series) -> pl.Series:
    return (classes == BENIGN).replace_strict({True: BENIGN, False: ATTACK}, return_dtype=pl.String)


def scored_classes(known: Collection[str], present: Collection[str]) -> tuple[str, ...]:
    """Those of both a model and its test rows; benign and attack if no attack class is in both."""
    shared = in_order(set(known) & set(present))
    only_binary = set(known) <= set(BINARY) or set(shared) <= {BENIGN}
    return BINARY if only_binary else shared


def constant_answers(rows: Rows, index: Index, classes: Sequence[str]) -> pl.Series:
    """The commonest scored class of these very rows: no constant answer is more accurate."""
    truth = _as_scored(rows.classes.gather(index), classes)
    commonest = max(classes, key=lambda name: int((truth == name).sum()))
    return pl.repeat(commonest, len(index), eager=True)


def score_classes(
    rows: Rows,
    index: Index,
    answers: pl.Series,
    classes: Sequence[str],
    block: NDArray[np.int32],
    seed: int,
) -> ClassCard:
    """Judge `answers`, one for each of the labelled rows in `index`."""
    flagged = (answers != BENIGN).to_numpy().astype(np.float32)
    binary = score_rows(replace(rows, attack=rows.classes), index, flagged, UNINFORMED, block, seed)
    truth = rows.classes.gather(index)
    scored = _confusion(_as_scored(truth, classes), _as_scored(answers, classes))
    each = _class_scores({name: scored[name] for name in classes if name in scored})
    confusion = _confusion(truth, answers)
    unnamed = tuple(classes) == BINARY and answers.is_in(BINARY).all()

    def mean(figure: str, scores: Sequence[ClassScore] = each) -> float:
        return float(ratio(sum(getattr(score, figure) for score in scores), len(scores)))

    return ClassCard(
        accuracy=float(ratio(sum(c.recall * c.rows for c in each), sum(c.rows for c in each))),
        macro_f1=mean("f1"),
        macro_precision=mean("precision"),
        macro_recall=mean("recall"),
        macro_fpr=mean("fpr"),
        macro_fnr=mean("fnr"),
        classes=each,
        mcc=binary.mcc,
        fpr=binary.fpr,
        fnr=binary.fnr,
        attack_f1=binary.f1,
        mcc_interval=binary.mcc_interval,
        caught=binary.attacks,
        all_classes_f1=None if unnamed else mean("f1", _class_scores(confusion)),
        confusion=confusion,
    )


def _as_scored(names: pl.Series, classes: Sequence[str]) -> pl.Series:
    return as_binary(names) if tuple(classes) == BINARY else names


def _confusion(truth: pl.Series, answers: pl.Series) -> dict[str, dict[str, int]]:
    counts = pl.DataFrame({"true": truth, "answer": answers}).group_by("true", "answer").len()
    confusion: dict[str, dict[str, int]] = {name: {} for name in in_order(counts["true"])}
    for true, answer, count in sorted(counts.iter_rows()):
        confusion[true][answer] = count
    return confusion


def _class_scores(confusion: dict[str, dict[str, int]]) -> list[ClassScore]:
    total = sum(sum(answers.values()) for answers in confusion.values())
    scores = []
    for name, answers in confusion.items():
        right, rows = answers.get(name, 0), sum(answers.values())
        called = sum(other.get(name, 0) for other in confusion.values())
        scores.append(
            ClassScore(
                name=name,
                rows=rows,
                precision=float(ratio(right, called)),
                recall=right / rows,
                f1=2 * right / (rows + called),
                fpr=float(ratio(called - right, total - rows)),
                fnr=(rows - right) / rows,
            )
        )
    return scores
