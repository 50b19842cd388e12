"""Fit a target's model and the trees that it has to beat, then score and save both."""

from dataclasses import dataclass
from typing import Any

import msgspec

from nidsmap.formats import FORMAT
from nidsmap.learn.rows import Split
from nidsmap.learn.sequence import adaptation
from nidsmap.learn.sequence.checkpoint import Checkpoint
from nidsmap.learn.sequence.models import AdaptedModel, SourceModel
from nidsmap.learn.sequence.saving import load_adapted, load_source
from nidsmap.learn.sequence.settings import (
    AdaptSettings,
)
from nidsmap.learn.tabular.baseline import fit_target_trees
from nidsmap.learn.tabular.model import TreeModel, load_trees
from nidsmap.learn.tabular.weighed import (
    WeighedTrees,
    fit_weighed_trees,
    labels_are_few,
    load_weighed,
    unlabelled_rows,
)
from nidsmap.mapping.coverage import summary
from nidsmap.workflows.contents import WEIGHTS
from nidsmap.workflows.features import order_notes
from nidsmap.workflows.lesson import Lesson
from nidsmap.workflows.outcome import Outcome
from nidsmap.workflows.records import Run, now, versions
from nidsmap.workflows.store import Saved, Store


@dataclass(frozen=True)
class Approach:
    settings: AdaptSettings
    adapter_only: bool  # even when labels are few

    def weighs_trees(self, split: Split) -> bool:
        return self.settings.recipe == "default" and not self.adapter_only and labels_are_few(split)


def fit_target(
    store: Store, lesson: Lesson, source: Saved, approach: Approach, name: str, device: str
) -> Outcome:
    rows, split, progress = lesson.rows, lesson.split, lesson.progress
    settings = approach.settings
    key, trees_key = lesson.key(source.card.key, approach), lesson.key("trees")
    known = store.claim(name, key) or store.find(key)
    if known_trees := store.claim(f"{name}-trees", trees_key):
        trees = load_trees(known_trees.folder / WEIGHTS)
    else:
        trees = fit_target_trees(rows, split, settings.seed, progress=progress)
    backbone = load_source(source.folder / WEIGHTS, device)
    adapted = _adapted(lesson, backbone, approach, known, device, Checkpoint(store.checkpoint(key)))
    adapter = adapted if isinstance(adapted, AdaptedModel) else None
    comparison = lesson.compare({"adapted": adapted, "source_only": backbone, "target_only": trees})
    # Folds of evenly drawn labels cannot judge weighed trees, which aim at the traffic's own mix.
    validation = comparison.validation_f1 or (
        _cross_validated_f1(adapter, trees) if adapter else {}
    )

    saved_trees = lesson.save(store, f"{name}-trees", trees_key, trees, {"trees": trees.name})
    used = _settings_used(adapted, lesson) | {"source": source.card.settings}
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
        parameters=adapter.parameters() if adapter else {},
        max_fpr=lesson.max_fpr,
        curve=adapter.curve if adapter else [],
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


def _adapted(
    lesson: Lesson,
    backbone: SourceModel,
    approach: Approach,
    known: Saved | None,
    device: str,
    checkpoint: Checkpoint,
) -> AdaptedModel | WeighedTrees:
    rows, split, progress = lesson.rows, lesson.split, lesson.progress
    if approach.weighs_trees(lesson.unforced_split):
        if known:
            return load_weighed(known.folder / WEIGHTS)
        return fit_weighed_trees(rows, split, lesson.seed, progress=progress)
    if known:
        return load_adapted(known.folder / WEIGHTS, device)
    return adaptation.adapt(
        backbone,
        rows,
        split,
        approach.settings,
        device=device,
        progress=progress,
        checkpoint=checkpoint,
    )


def _settings_used(adapted: AdaptedModel | WeighedTrees, lesson: Lesson) -> dict[str, Any]:
    if isinstance(adapted, AdaptedModel):
        return dict(msgspec.to_builtins(adapted.settings))
    seen = len(unlabelled_rows(lesson.split, lesson.seed))
    return {"method": adapted.name, "unlabelled_rows": seen}


def _cross_validated_f1(adapted: AdaptedModel, trees: TreeModel) -> dict[str, float]:
    """With too few labels to spare validation rows, each model was judged on folds of them."""
    best = next((epoch["validation_f1"] for epoch in adapted.curve if epoch["kept"]), None)
    if best is None or trees.validation_f1 is None:
        return {}
    return {"adapted": best, "target_only": trees.validation_f1}
