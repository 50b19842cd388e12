"""The saved models, each under the backbone that it was made from. No numerical library loads."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from nidsmap.errors import NidsmapError
from nidsmap.workflows.records import ModelCard, ModelRef
from nidsmap.workflows.store import Saved, Store
from nidsmap.workflows.transfer_records import LABELS_ALONE, TransferRun


@dataclass(frozen=True)
class Score:
    """On test rows, in the run that made the model."""

    dataset: str
    f1: float  # of the attack class
    mcc: float
    fpr: float
    caution: str | None = None


@dataclass(frozen=True)
class Entry:
    saved: Saved
    size: int  # bytes, without those shared with its backbone
    shared: int
    score: Score | None
    backbone: ModelRef | None  # by its name today, if it is still here

    def brief(self) -> dict[str, Any]:
        card = self.saved.card
        return {
            "name": self.saved.name,
            "model": str(self.saved.folder.resolve()),
            "kind": card.kind,
            "src": card.src,
            "fitted_on": card.data.dataset,
            "backbone": self.backbone.name if self.backbone else None,
            "bytes": self.size,
            "shared_bytes": self.shared,
            "score": self.score,
            "synthetic": card.synthetic,
            "created": card.created,
        }

    def as_dict(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self.saved.card)) | self.brief()


@dataclass(frozen=True)
class Inventory:
    entries: list[Entry]  # oldest first
    unreadable: dict[str, str]  # why, by folder name

    def made_from(self, key: str) -> list[Entry]:
        made = (entry for entry in self.entries if entry.backbone and entry.backbone.key == key)
        return sorted(made, key=lambda entry: entry.saved.name)  # so trees follow their adapter

    def families(self) -> Iterator[tuple[Entry | ModelRef, list[Entry]]]:
        """Each model that stands alone, with those made from it. A `ModelRef` is no longer here."""
        served = set()
        for entry in self.entries:
            if not entry.backbone:
                key = entry.saved.card.key
                yield entry, [] if key in served else self.made_from(key)
                served.add(key)
        gone = {e.backbone.key: e.backbone for e in self.entries if e.backbone}
        yield from ((ref, self.made_from(key)) for key, ref in gone.items() if key not in served)

    def as_dict(self) -> dict[str, Any]:
        return {"models": [entry.brief() for entry in self.entries], "unreadable": self.unreadable}


def take_inventory(store: Store) -> Inventory:
    cards = store.model_folders().items()
    unreadable = {folder.name: str(why) for folder, why in cards if isinstance(why, NidsmapError)}
    models, scores = store.models(), _scores(store)
    return Inventory([_entry(saved, models, scores) for saved in models], unreadable)


def inspect_model(store: Store, model: str | Path) -> tuple[Entry, list[str]]:
    """A model, which may lie elsewhere, and the names of those here that were made from it."""
    saved, models = store.resolve(model), store.models()
    served = [m.name for m in models if m.card.source and m.card.source.key == saved.card.key]
    return _entry(saved, models, _scores(store)), served


def _entry(saved: Saved, models: list[Saved], scores: dict[str, Score]) -> Entry:
    backbone = _backbone(saved.card, models)
    sources = [model for model in models if backbone and model.card.key == backbone.key]
    theirs = {file for source in sources for file in _files(source.folder)}
    files = _files(saved.folder)
    shared = sum(size for file, size in files.items() if file in theirs)
    backbone = sources[0].ref if sources else backbone
    return Entry(saved, sum(files.values()) - shared, shared, scores.get(saved.card.key), backbone)


def _backbone(card: ModelCard, models: list[Saved]) -> ModelRef | None:
    """Target-only trees have none, but belong beside the adapter that they were made to test."""
    cards = (model.card for model in models)
    return card.source or next(
        (c.source for c in cards if c.trees and c.trees.key == card.key), None
    )


def _files(folder: Path) -> dict[tuple[int, int], int]:
    """Sizes, by what hard links have in common."""
    stats = (path.stat() for path in folder.rglob("*") if path.is_file())
    return {(stat.st_dev, stat.st_ino): stat.st_size for stat in stats}


def _scores(store: Store) -> dict[str, Score]:
    scores: dict[str, Score] = {}
    for run in store.runs().values():
        dataset = run.data.dataset
        if isinstance(run, TransferRun):
            advised = run.result.recommendation.model
            made = [(ref, run.result.scores.get(name)) for name, ref in run.models.items()]
            made.append((run.model, run.result.scores.get(advised)))
            if run.labels_alone and (alone := run.methods.get(LABELS_ALONE)):
                made.append((run.labels_alone, alone.scores.get(alone.recommendation.model)))
            scores |= {ref.key: Score(dataset, c.attack_f1, c.mcc, c.fpr) for ref, c in made if c}
        elif run.job != "evaluate":
            cards = run.comparison.scores
            pairs = (
                (run.model, next(iter(cards.values()), None)),
                (run.trees, cards.get("target_only")),
            )
            for ref, card in pairs:
                if ref and card:
                    caution = card.confusion.caution
                    scores[ref.key] = Score(dataset, card.f1, card.mcc, card.fpr, caution)
    return scores
