"""`study zero-shot`: the paper's recipe on its own targets, and then ours on the same rows."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.evaluation.multiclass import class_counts
from nidsmap.learn.rows import UNLABELLED, Rows
from nidsmap.learn.tabular.settings import MODELS, TransferSettings
from nidsmap.progress import Progress
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.studies.zero_shot_paper import (
    DEFAULT,
    PAPER,
    WITH_LABELS,
    Experiment,
    Measured,
    Target,
    cell_name,
    read_experiment,
)
from nidsmap.workflows.studies.zero_shot_tables import tables
from nidsmap.workflows.study import Cell, Study, Terms
from nidsmap.workflows.transfer_arena import set_arena
from nidsmap.workflows.transfer_methods import count_rows, limit_notes, methods_asked, run_method
from nidsmap.workflows.transfer_rows import Pair, load_pair


def design(terms: Terms, experiment: Experiment | None = None) -> Study[Measured]:
    """Every dataset is opened here, so that a missing one stops the study before it starts."""
    experiment = experiment or read_experiment()
    cells: list[Cell[Measured]] = []
    synthetic = False
    for target in experiment.targets:
        pairs = {
            recipe: load_pair(
                terms.workspace,
                experiment.source,
                target.dataset,
                recipe=recipe,
                own=True,
                seed=terms.seed,
                row_budget=max(terms.row_budget, ROW_BUDGET),  # thinned later, class by class
            )
            for recipe in ("paper", "default")
        }
        synthetic |= pairs["default"].synthetic
        for name, method, settings, labels in _runs(target, experiment.labels, terms.seed):
            pair = pairs[settings.recipe]
            inputs = pair.inputs, target.classes, target.merge, target.balance, settings, labels
            cells.append(
                Cell(
                    name,
                    inputs,
                    partial(_measure, pair, target, terms.row_budget, method, settings, labels),
                )
            )
    tabulate = partial(tables, experiment)
    return Study(experiment.title, Measured, cells, tabulate, synthetic, _warnings)


def _runs(
    target: Target, per_class: int, seed: int
) -> Iterator[tuple[str, str, TransferSettings, Budget | None]]:
    """The paper's models are slow, so each is a cell of its own."""
    for model in MODELS:
        settings = TransferSettings(recipe="paper", models=(model,), seed=seed)
        yield cell_name(target, PAPER, model), methods_asked(settings, False)[0], settings, None
    for run, labels in ((DEFAULT, None), (WITH_LABELS, Budget(per_class=per_class))):
        settings = TransferSettings(seed=seed, unlabelled=labels is None)
        for method in reversed(methods_asked(settings, labels is not None)):
            yield cell_name(target, run, method), method, settings, labels


def _measure(
    pair: Pair,
    target: Target,
    row_budget: int,
    method: str,
    settings: TransferSettings,
    labels: Budget | None,
    progress: Progress,
) -> Measured:
    source, whole = (_merged(side.rows, target.merge) for side in (pair.source, pair.target))
    for dataset, rows in ((pair.source.data.dataset, source), (target.dataset, whole)):
        if absent := [name for name in target.classes if name not in class_counts(rows)]:
            raise NidsmapError(
                f"The study needs {dataset} rows of {', '.join(absent)}, and there are none.",
                "Add files that hold them.",
            )
    most = row_budget // len(target.classes)
    taught = _choose(source, target.classes, most, settings.seed)
    if target.balance:
        most = min(most, target.balance, *(class_counts(whole)[name] for name in target.classes))
    chosen = _choose(whole, target.classes, most, settings.seed)
    arena = set_arena(taught, chosen, settings, labels, keep=target.classes)
    kept = np.flatnonzero(chosen.label != UNLABELLED)
    arena = replace(arena, pool=np.intersect1d(arena.pool, kept), watched=kept)
    sides = pair.source.data, pair.target.data
    return Measured(
        result=run_method(method, arena, settings, pair.concepts, progress)[1],
        rows=count_rows(arena, settings),
        fields=len(pair.features.aligned),
        source_left_out=_less(class_counts(source), class_counts(taught)),
        target_left_out=_less(class_counts(whole), class_counts(chosen)),
        limits=list(limit_notes(arena, settings)),
        notes=[
            f"{data.dataset}: {data.rows_used:,} of {data.rows_read:,} rows were drawn."
            for data in sides
            if data.row_budget
        ],
        warnings=[warning for data in sides for warning in data.named_warnings],
    )


def _merged(rows: Rows, merge: Mapping[str, str]) -> Rows:
    return replace(rows, classes=rows.classes.replace(merge))


def _choose(rows: Rows, wanted: list[str], most: int, seed: int) -> Rows:
    """At most `most` rows of each wanted class. The rest stay, without their labels."""
    names = rows.classes.fill_null("").to_numpy()
    rng, chosen = np.random.default_rng(seed), np.zeros(len(rows), dtype=np.bool_)
    for name in wanted:
        chosen[rng.permutation(np.flatnonzero(names == name))[:most]] = True
    attack, classes = (
        pl.select(pl.when(pl.Series(chosen)).then(words)).to_series()
        for words in (rows.attack, rows.classes)
    )
    label = np.where(chosen, rows.label, UNLABELLED).astype(np.int8)
    return replace(rows, label=label, attack=attack, classes=classes)


def _less(whole: Mapping[str, int], kept: Mapping[str, int]) -> dict[str, int]:
    return {name: lost for name, count in whole.items() if (lost := count - kept.get(name, 0))}


def _warnings(values: Mapping[str, Measured]) -> list[str]:
    return list(dict.fromkeys(text for value in values.values() for text in value.warnings))
