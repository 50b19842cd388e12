"""Train one method's classifiers in an arena, and judge them."""

from collections.abc import Iterator, Mapping
from time import perf_counter

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.learn.evaluation.multiclass import (
    class_counts,
    constant_answers,
    named_answers,
    score_classes,
)
from nidsmap.learn.evaluation.multiclass_conduct import agreement, answer_shares, fault, recommend
from nidsmap.learn.evaluation.multiclass_results import ClassCard, Conduct
from nidsmap.learn.evaluation.results import CONSTANT
from nidsmap.learn.rows import Index
from nidsmap.learn.tabular.classifiers import Classifier, fit_classifiers
from nidsmap.learn.tabular.settings import TransferSettings
from nidsmap.learn.tabular.shift_lesson import MOST_TARGET_ROWS, SOURCE_ROWS_A_CLASS
from nidsmap.progress import Progress
from nidsmap.workflows.ledger import marks
from nidsmap.workflows.records import Features
from nidsmap.workflows.transfer_arena import Arena, cap_notes
from nidsmap.workflows.transfer_records import (
    FEW_SHOT,
    LABELS_ALONE,
    METHOD_TITLES,
    UNLABELLED_ROWS,
    ZERO_SHOT,
    MethodResult,
    TransferRows,
)


def methods_asked(settings: TransferSettings, labelled: bool) -> list[str]:
    """The method that the options ask for, and then those that it must be seen beside."""
    few = [FEW_SHOT, LABELS_ALONE] if labelled else []
    return [*few, *([UNLABELLED_ROWS] if settings.unlabelled else []), ZERO_SHOT]


def run_method(
    method: str,
    arena: Arena,
    settings: TransferSettings,
    concepts: Mapping[str, str],
    progress: Progress,
) -> tuple[dict[str, Classifier], MethodResult]:
    def named(task: str, done: int, total: int | None) -> None:
        progress(f"{task} ({METHOD_TITLES[method]})", done, total)

    classifiers = _fit(method, arena, settings, concepts, named)
    return classifiers, _judge(classifiers, arena, settings.seed, named)


def count_rows(arena: Arena, settings: TransferSettings) -> TransferRows:
    taught = class_counts(arena.source, arena.learn)
    return TransferRows(
        source={name: min(count, settings.class_cap) for name, count in taught.items()},
        labelled=class_counts(arena.target, arena.labelled),
        test=class_counts(arena.target, arena.test),
        unlabelled=_pooled(arena, settings),
        repeated=int(_repeats(arena).sum()),
    )


def limit_notes(arena: Arena, settings: TransferSettings) -> Iterator[str]:
    """The rows that methods with target rows go without, beyond those that all of them do."""
    taught = class_counts(arena.source, arena.learn)
    if (settings.unlabelled or len(arena.labelled)) and max(taught.values()) > SOURCE_ROWS_A_CLASS:
        yield f"Only zero-shot uses more than {SOURCE_ROWS_A_CLASS:,} source rows of a class."
    if 0 < (pooled := _pooled(arena, settings)) < len(arena.pool):
        yield f"Of {len(arena.pool):,} target rows to use without labels, {pooled:,} were drawn."
    yield from cap_notes("Labelled target", class_counts(arena.target, arena.labelled), settings)


def _pooled(arena: Arena, settings: TransferSettings) -> int:
    room = max(0, MOST_TARGET_ROWS - len(arena.labelled))
    return min(len(arena.pool), room) if settings.unlabelled or len(arena.labelled) else 0


def _fit(
    method: str,
    arena: Arena,
    settings: TransferSettings,
    concepts: Mapping[str, str],
    progress: Progress,
) -> dict[str, Classifier]:
    return fit_classifiers(
        arena.source,
        arena.learn,
        settings,
        concepts=concepts,
        unlabelled=(arena.target, arena.pool) if method in (UNLABELLED_ROWS, FEW_SHOT) else None,
        labelled=(arena.target, arena.labelled) if method in (FEW_SHOT, LABELS_ALONE) else None,
        progress=progress,
    )


def _judge(
    classifiers: Mapping[str, Classifier], arena: Arena, seed: int, progress: Progress
) -> MethodResult:
    target, answers, latency = arena.target, {}, {}
    for done, (name, classifier) in enumerate(classifiers.items()):
        progress("Classifying the target", done, len(classifiers))
        started = perf_counter()
        answers[name] = named_answers(classifier, target, np.arange(len(target)))
        latency[name] = 1000 * (perf_counter() - started) / len(target)
    watched = {name: series.gather(arena.watched) for name, series in answers.items()}
    conduct = {
        name: Conduct(
            answers=(shares := answer_shares(watched[name])),
            agreement=agreement(name, watched),
            fault=fault(shares),
            validation_f1=classifier.validation_f1 or None,
            training_seconds=classifier.seconds,
            latency_ms=latency[name],
            importance=classifier.importance,
        )
        for name, classifier in classifiers.items()
    }
    repeats = _repeats(arena)
    return MethodResult(
        scores=_cards(answers, arena, arena.test, seed),
        unseen=_cards(answers, arena, arena.test[~repeats], seed) if repeats.any() else {},
        conduct=conduct,
        recommendation=recommend(conduct),
    )


def _cards(
    answers: Mapping[str, pl.Series], arena: Arena, index: Index, seed: int
) -> dict[str, ClassCard]:
    if not len(index):
        return {}
    given = {name: series.gather(index) for name, series in answers.items()}
    given[CONSTANT] = constant_answers(arena.target, index, arena.classes)
    return {
        name: score_classes(arena.target, index, series, arena.classes, arena.block, seed)
        for name, series in given.items()
    }


def _repeats(arena: Arena) -> NDArray[np.bool_]:
    """For each test row, whether the method that was asked for learnt a row with its inputs."""
    target, few_shot = arena.target, bool(len(arena.labelled))
    read = Features(tuple(target.aligned.columns), tuple(target.own.columns) if few_shot else ())
    if not read.aligned:
        return np.zeros(len(arena.test), dtype=np.bool_)
    mark = marks(target, read)
    learnt = mark[arena.labelled] if few_shot else marks(arena.source, read)[arena.learn]
    return np.isin(mark[arena.test], learnt)
