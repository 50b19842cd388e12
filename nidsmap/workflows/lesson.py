"""What `train` and `adapt` share: labelled files become a split, and a detector a saved model."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from nidsmap.formats import FORMAT, key_of
from nidsmap.learn.detector import Detector
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.evaluation.false_alarms import (
    BenignScores,
    at_threshold,
    distinct_benign,
    require_resolvable,
)
from nidsmap.learn.evaluation.results import Comparison
from nidsmap.learn.evaluation.scoring import compare
from nidsmap.learn.evaluation.splitting import make_split
from nidsmap.learn.rows import Rows, Split
from nidsmap.mapping.planner import Pairing
from nidsmap.progress import Progress
from nidsmap.workflows.calibration import MODEL, UNADAPTED, write_benign_scores
from nidsmap.workflows.contents import Plans, save_model, share_weights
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
    max_fpr: float | None = None
    _benign: dict[int, tuple[Detector, BenignScores]] = field(default_factory=dict, init=False)

    @cached_property
    def loaded(self) -> Loaded:
        loaded = load_rows(
            self.labelled,
            self.features,
            seed=self.seed,
            budget=self.row_budget,
            even=self.recipe == "paper",
            progress=self.progress,
        )
        return without_repeats(loaded) if self.recipe == "paper" else loaded

    @property
    def rows(self) -> Rows:
        return self.loaded.rows

    @cached_property
    def split(self) -> Split:
        rate = self.max_fpr
        split = make_split(self.rows, self.seed, budget=self.labels, must_validate=rate is not None)
        if rate is not None:
            require_resolvable(rate, distinct_benign(self.rows, split))
        return split

    @property
    def unforced_split(self) -> Split:
        """As if no rate were asked for, which takes validation rows from even a few labels."""
        if self.max_fpr is None:
            return self.split
        return make_split(self.rows, self.seed, budget=self.labels)

    def key(self, *more: object) -> str:
        """Changes with the data's content, its plans, the split, the code, or `more`."""
        files = self.labelled.files
        return key_of(
            versions()["code"],
            self.pairing.fingerprint(),
            self.labelled.digests,
            [(each.plan.fingerprint(), each.file.synthetic, each.answers) for each in files],
            (self.features, self.recipe, self.seed, self.row_budget, self.labels, self.max_fpr),
            more,
        )

    def compare(self, detectors: dict[str, Detector]) -> Comparison:
        unconfirmed = self.labelled.order_unconfirmed
        detectors = {name: self._at_max_fpr(each) for name, each in detectors.items()}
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
        if saved := store.claim(name, key):
            return saved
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
            threshold=self._at_max_fpr(detector).threshold,
            max_fpr=self.max_fpr,
            benign_validation=distinct_benign(self.rows, self.split),
            parameters=getattr(detector, "parameters", dict)(),
            versions=versions(),
        )
        plans = Plans.of(self.pairing, (planned.plan for planned in self.labelled.files))
        scored = {MODEL: detector, UNADAPTED: getattr(detector, "source", None)}
        benign = {whose: self._benign_scores(each) for whose, each in scored.items() if each}

        def add(folder: Path) -> None:
            write_benign_scores(folder, benign)
            if source:
                share_weights(folder, source)

        return save_model(store, name, card, detector, plans, self.loaded, self.split, add)

    def _at_max_fpr(self, detector: Detector) -> Detector:
        if self.max_fpr is None:
            return detector
        return at_threshold(detector, self._benign_scores(detector).threshold(self.max_fpr))

    def _benign_scores(self, detector: Detector) -> BenignScores:
        if id(detector) not in self._benign:  # it is kept there, so its id stays its own
            self._benign[id(detector)] = detector, BenignScores.of(detector, self.rows, self.split)
        return self._benign[id(detector)][1]
