"""Train a source model, or find the one that the same data, plans and settings already made."""

from dataclasses import replace
from pathlib import Path

import msgspec

from nidsmap.formats import FORMAT
from nidsmap.learn.sequence.checkpoint import Checkpoint
from nidsmap.learn.sequence.models import SourceModel
from nidsmap.learn.sequence.network import pick_device
from nidsmap.learn.sequence.saving import load_source
from nidsmap.learn.sequence.settings import TrainSettings, train_settings
from nidsmap.learn.sequence.training import train_source
from nidsmap.progress import Progress, silent
from nidsmap.workflows.contents import WEIGHTS
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.features import choose_features, order_notes
from nidsmap.workflows.inputs import open_source
from nidsmap.workflows.lesson import Lesson
from nidsmap.workflows.loading import labelled_files
from nidsmap.workflows.outcome import Outcome
from nidsmap.workflows.records import Run, now, versions
from nidsmap.workflows.store import Store, default_name
from nidsmap.workflows.workspace import Workspace


def train(
    workspace: Workspace,
    src: str,
    *,
    src_data: Path | None = None,
    settings: TrainSettings | None = None,
    max_fpr: float | None = None,
    name: str | None = None,
    device: str = "auto",
    row_budget: int = ROW_BUDGET,
    progress: Progress = silent,
) -> Outcome:
    settings = settings or train_settings()
    pick_device(device)
    lesson = source_lesson(workspace, src, src_data, settings, row_budget, progress)
    lesson = replace(lesson, max_fpr=max_fpr)
    return fit_source(Store(workspace.home), lesson, settings, name, device)


def source_lesson(
    workspace: Workspace,
    src: str,
    path: Path | None,
    settings: TrainSettings,
    row_budget: int,
    progress: Progress,
) -> Lesson:
    pairing, files = open_source(workspace, src, path)
    labelled = labelled_files(files)
    features = choose_features(labelled.plans, leaks=settings.recipe == "paper")
    return Lesson(pairing, labelled, features, settings.recipe, settings.seed, row_budget, progress)


def fit_source(
    store: Store, lesson: Lesson, settings: TrainSettings, name: str | None, device: str
) -> Outcome:
    key = lesson.key(settings)
    src = lesson.pairing.src.dataset
    known = store.find(key)
    if name is None:
        name = known.name if known else default_name(key, src, settings.backbone)
    known = store.claim(name, key) or known
    model: SourceModel
    if known:
        model = load_source(known.folder / WEIGHTS, device)
    else:
        rows, progress, checkpoint = lesson.rows, lesson.progress, Checkpoint(store.checkpoint(key))
        model = train_source(
            rows, lesson.split, settings, device=device, progress=progress, checkpoint=checkpoint
        )
    comparison = lesson.compare({"source": model})
    saved = lesson.save(store, name, key, model, msgspec.to_builtins(settings))
    run = Run(
        format=FORMAT,
        job="train",
        created=now(),
        synthetic=saved.card.synthetic,
        model=saved.ref,
        src=src,
        recipe=settings.recipe,
        seed=settings.seed,
        settings=saved.card.settings,
        parameters=model.parameters(),
        max_fpr=lesson.max_fpr,
        curve=model.curve,
        comparison=comparison,
        features=lesson.features,
        data=lesson.loaded.data,
        notes=order_notes(lesson.labelled.files),
        versions=versions(),
    )
    plan = lesson.labelled.main_plan(run.data)
    return Outcome(run, store.record(run), saved, plan, reused=known is not None)
