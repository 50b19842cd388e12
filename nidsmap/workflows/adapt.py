"""Adapt a source model to a target, training it first if need be, and score it fairly."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.sequence.network import pick_device
from nidsmap.learn.sequence.settings import (
    AdaptSettings,
    TrainSettings,
    adapt_settings,
    train_settings,
)
from nidsmap.mapping.model import Layout
from nidsmap.mapping.names import dataset_key
from nidsmap.progress import Progress, silent
from nidsmap.workflows.adapt_fitting import Approach, fit_target
from nidsmap.workflows.answers import with_answers
from nidsmap.workflows.contents import load_plans
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.features import require_inputs
from nidsmap.workflows.inputs import open_target
from nidsmap.workflows.lesson import Lesson
from nidsmap.workflows.outcome import Outcome
from nidsmap.workflows.partly_labelled import target_files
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
    answers: Path | None = None,
    adapter_only: bool = False,
    max_fpr: float | None = None,
    name: str | None = None,
    device: str = "auto",
    row_budget: int = ROW_BUDGET,
    progress: Progress = silent,
) -> Outcome:
    """`model` names a source model; without it, `src` and `source_settings` find or train one.

    Few labels give weighed trees in place of an adapter, unless `adapter_only`.
    `answers` is a list from `pick`, filled in.
    """
    store = Store(workspace.home)
    settings = settings or adapt_settings()
    approach = Approach(settings, adapter_only)
    pick_device(device)

    def target_lesson(layout: Layout, wanted: Collection[str], seen: Collection[str]) -> Lesson:
        pairing = workspace.catalog.pairing_from(layout, tgt)
        files, recipe = open_target(workspace, pairing, tgt_data), settings.recipe
        given = with_answers(files, answers) if answers else files
        labelled, features = target_files(given, leaks=recipe == "paper", wanted=wanted)
        labelled.refuse(seen)
        require_inputs(pairing.tgt.name, features)
        return Lesson(
            pairing,
            labelled,
            features,
            recipe,
            settings.seed,
            row_budget,
            progress,
            labels,
            max_fpr,
        )

    if model is not None:
        source = _given_source(store, model, src)
        card, layout = source.card, load_plans(source).pairing.src
        lesson = target_lesson(layout, card.features.aligned, card.data.digests)
        name = _name(store, lesson, card.key, approach, name)
        outcome = fit_target(store, lesson, source, approach, name, device)
        return replace(outcome, source_reused=True)
    if src is None:
        raise NidsmapError("No source is named.", "Give --src DATASET, or --model MODEL.")

    training = source_settings or train_settings(settings.recipe, seed=settings.seed)
    first = source_lesson(workspace, src, src_data, training, row_budget, progress)
    lesson = target_lesson(first.pairing.src, first.features.aligned, first.labelled.digests)
    source_key = first.key(training)
    name = _name(store, lesson, source_key, approach, name)
    _ = lesson.split  # a fault in the target's rows should not wait for the source's training
    known = store.find(source_key)
    source = known or fit_source(store, first, training, None, device).model
    outcome = fit_target(store, lesson, source, approach, name, device)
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


def _name(
    store: Store, lesson: Lesson, source_key: str, approach: Approach, name: str | None
) -> str:
    """Settle the name, and that it is free, before any long work."""
    key, pairing = lesson.key(source_key, approach), lesson.pairing
    if name is None:
        known = store.find(key)
        name = (
            known.name if known else default_name(key, pairing.src.dataset, "to", pairing.tgt.name)
        )
    store.claim(name, key)
    store.claim(f"{name}-trees", lesson.key("trees"))
    return name
