"""Adapt a source model to a target, training it first if need be, and score it fairly."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import msgspec

from nidsmap.errors import NidsmapError
from nidsmap.formats import FORMAT
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.sequence import adaptation
from nidsmap.learn.sequence.models import AdaptedModel
from nidsmap.learn.sequence.network import pick_device
from nidsmap.learn.sequence.saving import load_adapted, load_source
from nidsmap.learn.sequence.settings import (
    AdaptSettings,
    TrainSettings,
    adapt_settings,
    train_settings,
)
from nidsmap.learn.tabular.baseline import fit_target_trees
from nidsmap.learn.tabular.model import TreeModel, load_trees
from nidsmap.mapping.coverage import summary
from nidsmap.mapping.model import Layout
from nidsmap.mapping.names import dataset_key
from nidsmap.progress import Progress, silent
from nidsmap.workflows.contents import WEIGHTS, load_plans
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.features import order_notes
from nidsmap.workflows.inputs import open_target
from nidsmap.workflows.lesson import Lesson
from nidsmap.workflows.outcome import Outcome
from nidsmap.workflows.partly_labelled import target_files
from nidsmap.workflows.records import Run, now, versions
from nidsmap.workflows.store import Saved, Store, default_name
from nidsmap.workflows.train import fit_source, source_lesson
from nidsmap.workflows.workspace import Workspace


def adapt(
    workspace: Workspace,
    src: str | None,
    tgt: str,
    *,
    src_data: Path | None = None,
    tgt_data: Path | None = None,
    model: str | Path | None = None,
    settings: AdaptSettings | None = None,
    source_settings: TrainSettings | None = None,
    labels: Budget | None = None,
    name: str | None = None,
    device: str = "auto",
    row_budget: int = ROW_BUDGET,
    progress: Progress = silent,
) -> Outcome:
    """`model` names a source model; without it, `src` and `source_settings` find or train one."""
    store = Store(workspace.home)
    settings = settings or adapt_settings()
    pick_device(device)

    def target_lesson(layout: Layout, wanted: Collection[str], seen: Collection[str]) -> Lesson:
        pairing = workspace.catalog.pairing_from(layout, tgt)
        files, recipe = open_target(workspace, pairing, tgt_data), settings.recipe
        labelled, features = target_files(files, leaks=recipe == "paper", wanted=wanted)
        labelled.refuse(seen)
        _require_inputs(pairing.tgt.name, features.own)
        return Lesson(
            pairing, labelled, features, recipe, settings.seed, row_budget, progress, labels
        )

    if model is not None:
        source = _given_source(store, model, src)
        card, layout = source.card, load_plans(source).pairing.src
        lesson = target_lesson(layout, card.features.aligned, card.data.digests)
        name = _name(store, lesson, card.key, settings, name)
        return replace(_fit(store, lesson, source, settings, name, device), source_reused=True)
    if src is None:
        raise NidsmapError("No source is named.", "Give --src DATASET, or --model MODEL.")

    training = source_settings or train_settings(settings.recipe, seed=settings.seed)
    first = source_lesson(workspace, src, src_data, training, row_budget, progress)
    lesson = target_lesson(first.pairing.src, first.features.aligned, first.labelled.digests)
    source_key = first.key(training)
    name = _name(store, lesson, source_key, settings, name)
    _ = lesson.split  # a fault in the target's rows should not wait for the source's training
    known = store.find(source_key)
    source = known or fit_source(store, first, training, None, device).model
    outcome = _fit(store, lesson, source, settings, name, device)
    return replace(outcome, source_reused=known is not None)


def _given_source(store: Store, model: str | Path, src: str | None) -> Saved:
    source = store.resolve(model)
    if source.card.kind != "source":
        why = f"it was fitted on {source.card.data.dataset} as a target"
        if source.card.kind == "classifier":
            why = "it is a classifier made by `transfer`"
        raise NidsmapError(
            f"`{source.name}` is not a source model: {why}.",
            "Give a model made by `nidsmap train`, or leave out --model.",
        )
    if src and dataset_key(src.partition(":")[0]) != dataset_key(source.card.src):
        raise NidsmapError(
            f"`{source.name}` was trained on {source.card.src}, not {src}.",
            "Leave out --src or --model.",
        )
    return source


def _require_inputs(tgt: str, own: Collection[str]) -> None:
    if not own:
        raise NidsmapError(
            f"No column of the {tgt} data may feed a model.",
            "Identifiers, clocks, leaks and unreviewed fields do not: review its mapping, and "
            "give files that share their columns.",
        )


def _name(
    store: Store, lesson: Lesson, source_key: str, settings: AdaptSettings, name: str | None
) -> str:
    """Settle the name, and that it is free, before any long work."""
    key, pairing = lesson.key(source_key, settings), lesson.pairing
    if name is None:
        known = store.find(key)
        name = (
            known.name if known else default_name(key, pairing.src.dataset, "to", pairing.tgt.name)
        )
    store.claim(name, key)
    store.claim(f"{name}-trees", lesson.key("trees"))
    return name


def _fit(
    store: Store, lesson: Lesson, source: Saved, settings: AdaptSettings, name: str, device: str
) -> Outcome:
    rows, split, progress = lesson.rows, lesson.split, lesson.progress
    key, trees_key = lesson.key(source.card.key, settings), lesson.key("trees")
    if known := store.claim(name, key) or store.find(key):
        adapted = load_adapted(known.folder / WEIGHTS, device)
    else:
        backbone = load_source(source.folder / WEIGHTS, device)
        adapted = adaptation.adapt(
            backbone, rows, split, settings, device=device, progress=progress
        )
    if known_trees := store.claim(f"{name}-trees", trees_key):
        trees = load_trees(known_trees.folder / WEIGHTS)
    else:
        trees = fit_target_trees(rows, split, settings.seed, progress=progress)
    comparison = lesson.compare(
        {"adapted": adapted, "source_only": adapted.source, "target_only": trees}
    )
    validation = comparison.validation_f1 or _cross_validated_f1(adapted, trees)

    saved_trees = lesson.save(store, f"{name}-trees", trees_key, trees, {"trees": trees.name})
    used = msgspec.to_builtins(settings) | {"source": source.card.settings}
    saved = lesson.save(store, name, key, adapted, used, source, saved_trees)
    plan = lesson.labelled.main_plan(lesson.loaded.data)
    run = Run(
        format=FORMAT,
        job="adapt",
        created=now(),
        synthetic=saved.card.synthetic,
        model=saved.ref,
        src=source.card.src,
        recipe=settings.recipe,
        seed=settings.seed,
        labels=saved.card.labels,
        settings=used,
        parameters=adapted.parameters(),
        curve=adapted.curve,
        comparison=msgspec.structs.replace(comparison, validation_f1=validation),
        features=lesson.features,
        coverage=summary(plan),
        data=lesson.loaded.data,
        source=source.ref,
        source_data=source.card.data,
        source_features=source.card.features,
        trees=saved_trees.ref,
        trees_win=bool(validation) and validation["target_only"] > validation["adapted"],
        notes=order_notes(lesson.labelled.files),
        versions=versions(),
    )
    return Outcome(run, store.record(run), saved, plan, known is not None, trees=saved_trees)


def _cross_validated_f1(adapted: AdaptedModel, trees: TreeModel) -> dict[str, float]:
    """With too few labels to spare validation rows, each model was judged on folds of them."""
    best = next((epoch["validation_f1"] for epoch in adapted.curve if epoch["kept"]), None)
    if best is None or trees.validation_f1 is None:
        return {}
    return {"adapted": best, "target_only": trees.validation_f1}
