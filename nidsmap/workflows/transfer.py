"""Train classifiers on a source, carry them to a target, and say how they fare there."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from nidsmap.errors import NidsmapError
from nidsmap.formats import FORMAT
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.tabular.settings import TransferSettings
from nidsmap.mapping.coverage import summary
from nidsmap.progress import Progress, silent
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.records import now, versions
from nidsmap.workflows.reliance import run_warnings
from nidsmap.workflows.store import Saved, Store
from nidsmap.workflows.transfer_arena import set_arena
from nidsmap.workflows.transfer_methods import count_rows, limit_notes, methods_asked, run_method
from nidsmap.workflows.transfer_records import LABELS_ALONE, TransferRun
from nidsmap.workflows.transfer_rows import Pair, load_pair
from nidsmap.workflows.transfer_saving import Shelf
from nidsmap.workflows.workspace import Workspace


@dataclass(frozen=True)
class TransferOutcome:
    run: TransferRun
    path: Path  # of the saved run
    models: dict[str, Saved]
    labels_alone: Saved | None

    @property
    def model(self) -> Saved:
        """The recommended one."""
        return self.models[self.run.result.recommendation.model]

    @property
    def warnings(self) -> list[str]:
        return run_warnings(self.run)

    def as_dict(self) -> dict[str, Any]:
        """The run with its own method's results at the top, and with paths that work as MODEL."""
        run: dict[str, Any] = msgspec.to_builtins(self.run)
        return {
            **run["methods"][self.run.method],
            **run,
            "model": str(self.model.folder.resolve()),
            "name": self.model.name,
            "models": {name: str(saved.folder.resolve()) for name, saved in self.models.items()},
            "labels_alone": self.labels_alone and str(self.labels_alone.folder.resolve()),
            "run": str(self.path.resolve()),
        }


def transfer(
    workspace: Workspace,
    src: str,
    tgt: str,
    *,
    src_data: Path | None = None,
    tgt_data: Path | None = None,
    settings: TransferSettings | None = None,
    labels: Budget | None = None,
    name: str | None = None,
    row_budget: int = ROW_BUDGET,
    progress: Progress = silent,
) -> TransferOutcome:
    settings, store = settings or TransferSettings(), Store(workspace.home)
    pair = load_pair(
        workspace,
        src,
        tgt,
        src_data=src_data,
        tgt_data=tgt_data,
        recipe=settings.recipe,
        own=labels is not None,
        seed=settings.seed,
        row_budget=row_budget,
        progress=progress,
    )
    main, *beside = methods_asked(settings, labels is not None)
    _require_shared_fields(pair, by_statistics_alone=settings.recipe == "paper" and not beside)
    shelf = Shelf.claim(store, pair, settings, labels, name)
    arena = set_arena(pair.source.rows, pair.target.rows, settings, labels)

    fitted, methods = {}, {}
    for method in (main, *beside):
        fitted[method], methods[method] = run_method(
            method, arena, settings, pair.concepts, progress
        )
    best = {method: result.recommendation.model for method, result in methods.items()}
    saved = {
        model: shelf.save("" if model == best[main] else model, classifier, arena)
        for model, classifier in fitted[main].items()
    }
    alone = None
    if labels:
        alone = shelf.save(LABELS_ALONE, fitted[LABELS_ALONE][best[LABELS_ALONE]], arena)
    run = TransferRun(
        format=FORMAT,
        job="transfer",
        created=now(),
        synthetic=pair.synthetic,
        model=saved[best[main]].ref,
        models={model: each.ref for model, each in saved.items()},
        labels_alone=alone.ref if alone else None,
        src=pair.pairing.src.dataset,
        recipe=settings.recipe,
        seed=settings.seed,
        labels=str(labels) if labels else None,
        settings=msgspec.to_builtins(settings),
        method=main,
        methods=methods,
        classes=arena.classes if len(arena.test) else (),
        rows=count_rows(arena, settings),
        features=pair.features,
        coverage=summary(pair.plan),
        data=pair.target.data,
        source_data=pair.source.data,
        source_features=pair.source_features,
        notes=(*arena.notes, *limit_notes(arena, settings)),
        versions=versions(),
    )
    return TransferOutcome(run, store.record(run), saved, alone)


def _require_shared_fields(pair: Pair, by_statistics_alone: bool) -> None:
    """Only the paper's zero-shot method can do with the statistics of each side's own columns."""
    if not (pair.features.aligned or (by_statistics_alone and pair.features.own)):
        src, tgt = pair.pairing.src.dataset, pair.pairing.tgt.name
        shared = "column name" if pair.pairing.by_name else "field that may feed a model"
        raise NidsmapError(
            f"The {src} and {tgt} data share no {shared}.",
            f"See why with `nidsmap coverage --src {src} --tgt {tgt}`, or learn from the target's "
            "own labels with `nidsmap adapt`.",
        )
