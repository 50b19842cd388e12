"""What `train` and `adapt` share: labelled files become a split, and a detector a saved model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from nidsmap.formats import FORMAT, key_of
from nidsmap.learn.detector import Detector
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.evaluation.results import Comparison
from nidsmap.learn.evaluation.scoring import compare
from nidsmap.learn.evaluation.splitting import make_split
from nidsmap.learn.rows import Rows, Split
from nidsmap.mapping.planner import Pairing
from nidsmap.progress import Progress
from nidsmap.workflows.contents import Plans, save_model
from nidsmap.workflows.ledger import Ledger
from nidsmap.workflows.loading import Labelled, Loaded, load_rows, without_repeats
from nidsmap.workflows.records import Features, ModelCard, now, versions
from nidsmap.workflows.store import Saved, Store


@dataclass(frozen=True)
class Lesson:
    """Labelled data to fit a model on. No row is read until one is needed."""

    pairing: Pairing
    labelled: Labelled
    features: Features
    recipe: str
    seed: int
    row_budget: int
    progress: Progress
    labels: Budget | None = None

    @cached_property
    def loaded(self) -> Loaded:
        loaded = load_rows(
            self.labelled,
            self.features,
            seed=self.seed,
            budget=self.row_budget,
            progress=self.progress,
        )
        return without_repeats(loaded) if self.recipe == "paper" else loaded

    @property
    def rows(self) -> Rows:
        return self.loaded.rows

    @cached_property
    def split(self) -> Split:
        return make_split(self.rows, self.seed, budget=self.labels)

    def key(self, *more: object) -> str:
        """Changes with the data's content, its plans, the split, the release, or `more`."""
        files = self.labelled.files
        return key_of(
            versions().get("nidsmap"),
            self.pairing.src.dataset,
            self.pairing.tgt.name,
            self.labelled.digests,
            [(planned.plan.fingerprint(), planned.file.synthetic) for planned in files],
            (self.features, self.recipe, self.seed, self.row_budget, self.labels),
            more,
        )

    def compare(self, detectors: dict[str, Detector]) -> Comparison:
        unconfirmed = self.labelled.order_unconfirmed
        return compare(detectors, self.rows, self.split, self.seed, without_history=unconfirmed)

    def save(
        self,
        store: Store,
        name: str,
        key: str,
        detector: Detector,
        settings: dict[str, Any],
        source: Saved | None = None,
        trees: Saved | None = None,
    ) -> Saved:
        features = msgspec.structs.replace(
            self.features,
            aligned=tuple(n for n in self.features.aligned if n in detector.aligned_inputs),
            own=tuple(n for n in self.features.own if n in detector.own_inputs),
        )
        card = ModelCard(
            format=FORMAT,
            kind=detector.kind,
            key=key,
            created=now(),
            synthetic=self.loaded.data.synthetic or bool(source and source.card.synthetic),
            src=self.pairing.src.dataset,
            recipe=self.recipe,
            seed=self.seed,
            labels=str(self.labels) if self.labels else None,
            settings=settings,
            features=features,
            data=self.loaded.data,
            source=source.ref if source else None,
            source_data=source.card.data if source else None,
            trees=trees.ref if trees else None,
            versions=versions(),
        )
        plans = Plans.of(self.pairing, (planned.plan for planned in self.labelled.files))
        ledger = Ledger.of(self.loaded, self.split, features)
        return save_model(store, name, card, detector, plans, ledger)
