"""`study few-labels`: what `adapt` does with few labels, beside trees on the same labels."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from nidsmap.learn.detector import Detector
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.evaluation.metrics import mcc, outcomes
from nidsmap.learn.evaluation.splitting import make_split
from nidsmap.learn.rows import UNLABELLED, Index, Rows, Split
from nidsmap.learn.sequence.saving import load_source
from nidsmap.learn.sequence.settings import train_settings
from nidsmap.learn.tabular.baseline import fit_target_trees
from nidsmap.learn.tabular.model import TreeModel
from nidsmap.learn.tabular.picking import pick_rows
from nidsmap.learn.tabular.weighed import fit_weighed_trees, unlabelled_rows
from nidsmap.progress import Progress, silent
from nidsmap.workflows.contents import WEIGHTS
from nidsmap.workflows.inputs import open_target
from nidsmap.workflows.lesson import Lesson
from nidsmap.workflows.partly_labelled import target_files
from nidsmap.workflows.store import Store
from nidsmap.workflows.studies.few_labels_tables import Draw, Measured, Pair, tables
from nidsmap.workflows.study import Cell, Study, Terms
from nidsmap.workflows.train import fit_source, source_lesson

Fit = Callable[[Rows, Split, int], TreeModel]

_COLUMNS_A_COPY = 15

# No source is a relative of its target, and no target has a relative in the other half.
PAIRS = (
    Pair("CICIDS2017", "UNSW-NB15", "tuning"),
    Pair("CICIDS2017", "AWID3", "tuning"),
    Pair("UNSW-NB15", "KDD99", "tuning"),
    Pair("KDD99", "AWID2", "tuning"),
    Pair("UNSW-NB15", "CICIDS2017", "held out"),
    Pair("KDD99", "CSE-CIC-IDS2018", "held out"),
    Pair("CICIDS2017", "IoT-23", "held out"),
    Pair("UNSW-NB15", "CICIoT2023", "held out"),
)


def design(
    terms: Terms, pairs: Sequence[Pair] = PAIRS, budgets: Sequence[int] = (10, 50), draws: int = 10
) -> Study[Measured]:
    """Every dataset is opened here, so that a missing one stops the study before it starts."""
    workspace, cells, synthetic = terms.workspace, [], False
    settings = train_settings(seed=terms.seed, epochs=terms.epochs)
    for pair in pairs:
        source = source_lesson(workspace, pair.source, None, settings, terms.row_budget, silent)
        pairing = workspace.catalog.pairing_from(source.pairing.src, pair.target)
        files = open_target(workspace, pairing, None)
        labelled, features = target_files(files, leaks=False, wanted=source.features.aligned)
        labelled.refuse(source.labelled.digests)
        target = replace(source, pairing=pairing, labelled=labelled, features=features)
        synthetic |= any(f.file.synthetic for f in (*source.labelled.files, *labelled.files))
        inputs = target.key(source.key(settings)), draws
        cells += [
            Cell(pair.cell(n), inputs, partial(_measure, terms, source, target, n, draws))
            for n in budgets
        ]
    title = "Adapting with few labels"
    return Study(title, Measured, cells, partial(tables, pairs, budgets), synthetic, _warnings)


def _measure(
    terms: Terms, source: Lesson, target: Lesson, per_class: int, draws: int, progress: Progress
) -> Measured:
    store = Store(terms.workspace.home)
    settings = train_settings(seed=terms.seed, epochs=terms.epochs)
    source, target = (replace(lesson, progress=progress) for lesson in (source, target))
    saved = store.find(source.key(settings))
    saved = saved or fit_source(store, source, settings, None, terms.device).model
    model, measured = load_source(saved.folder / WEIGHTS, terms.device), []
    for number in range(draws):
        measured.append(_draw(target.rows, model, per_class, terms.seed + number))
        progress(f"Drawing {per_class} labels a class", number + 1, draws)
    return Measured(measured, target.loaded.data.named_warnings)


def _draw(rows: Rows, source: Detector, per_class: int, seed: int) -> Draw:
    """Every method is scored on the same test rows, which change from draw to draw."""
    split = make_split(rows, seed, budget=Budget(per_class=per_class))

    def measure(train: Index, fit: Fit = fit_weighed_trees, rows: Rows = rows) -> float:
        if len(np.unique(rows.label[train])) < 2:
            return 0.0  # that of a constant answer
        model = fit(rows, replace(split, train=train), seed)
        flagged = model.score(rows, split.test, split.block) >= model.threshold
        return float(mcc(np.bincount(outcomes(rows.label[split.test], flagged), minlength=4)))

    offered = unlabelled_rows(split, seed)
    offered = offered[rows.label[offered] != UNLABELLED]  # the data must be able to answer
    picked, _ = pick_rows(rows, offered, len(split.train), seed)
    at_random = np.sort(np.random.default_rng(seed).permutation(offered)[: len(split.train)])
    return Draw(
        default=measure(split.train),
        with_source=measure(split.train, rows=_with_source(rows, split, source)),
        trees=measure(split.train, fit_target_trees),
        picked=measure(picked),
        picked_trees=measure(picked, fit_target_trees),
        at_random=measure(at_random),
    )


def _with_source(rows: Rows, split: Split, source: Detector) -> Rows:
    """The source model's score becomes a column, repeated so that cuts often get to try it."""
    scores = pl.Series(source.score(rows, np.arange(len(rows)), split.block), dtype=pl.Float64)
    copies = range(1 + rows.own.width // _COLUMNS_A_COPY)
    return replace(rows, own=rows.own.hstack([scores.alias(f"$source{n}") for n in copies]))


def _warnings(values: Mapping[str, Measured]) -> list[str]:
    return list(dict.fromkeys(text for value in values.values() for text in value.warnings))
