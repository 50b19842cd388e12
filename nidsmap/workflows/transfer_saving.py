"""Naming and saving the classifiers of one `transfer`."""

from dataclasses import dataclass

import msgspec
import numpy as np
from msgspec.structs import replace

from nidsmap.formats import FORMAT, key_of
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.rows import Split
from nidsmap.learn.tabular.classifiers import Classifier
from nidsmap.learn.tabular.settings import TransferSettings
from nidsmap.workflows.contents import Plans, save_model
from nidsmap.workflows.records import ModelCard, now, versions
from nidsmap.workflows.store import Saved, Store, default_name
from nidsmap.workflows.transfer_arena import Arena
from nidsmap.workflows.transfer_records import LABELS_ALONE
from nidsmap.workflows.transfer_rows import Pair


@dataclass(frozen=True)
class Shelf:
    """The recommended classifier takes the plain name, and each other one adds a suffix."""

    store: Store
    pair: Pair
    settings: TransferSettings
    labels: Budget | None
    name: str
    key: str

    @classmethod
    def claim(
        cls,
        store: Store,
        pair: Pair,
        settings: TransferSettings,
        labels: Budget | None,
        name: str | None,
    ) -> "Shelf":
        """Settle the names, and that they are free, before any long work."""
        key, pairing = key_of(versions(), pair.inputs, settings, labels), pair.pairing
        if name is None:
            name = default_name(key, pairing.src.dataset, "to", pairing.tgt.name)
        shelf = cls(store, pair, settings, labels, name, key)
        for suffix in ("", *settings.models, *([LABELS_ALONE] if labels else [])):
            store.claim(*shelf._place(suffix))
        return shelf

    def save(self, suffix: str, classifier: Classifier, arena: Arena) -> Saved:
        pair, settings = self.pair, self.settings
        zero_shot = not (self.labels or settings.unlabelled)
        fitted, split = (pair.source, _taught(arena)) if zero_shot else (pair.target, arena.split)
        classifier = classifier.reading_own(pair.features.own)
        aligned = tuple(n for n in pair.features.aligned if n in classifier.aligned_inputs)
        features = replace(pair.features, aligned=aligned, own=classifier.own_inputs)
        name, key = self._place(suffix)
        card = ModelCard(
            format=FORMAT,
            kind=classifier.kind,
            key=key,
            created=now(),
            synthetic=pair.synthetic,
            src=pair.pairing.src.dataset,
            recipe=settings.recipe,
            seed=settings.seed,
            labels=str(self.labels) if self.labels else None,
            settings=msgspec.to_builtins(settings) | {"model": classifier.name},
            features=features,
            data=fitted.data,
            source_data=None if zero_shot else pair.source.data,
            threshold=classifier.threshold,
            versions=versions(),
        )
        plans = Plans.of(pair.pairing, pair.target_files.plans)
        return save_model(self.store, name, card, classifier, plans, fitted, split)

    def _place(self, suffix: str) -> tuple[str, str]:
        """A model's name and key."""
        return f"{self.name}-{suffix}" if suffix else self.name, key_of(self.key, suffix)


def _taught(arena: Arena) -> Split:
    """Any source row that was offered may have been learnt, so none of them can test."""
    count, none = len(arena.source), arena.learn[:0]
    return Split(arena.learn, none, none, np.zeros(count, np.int32), np.zeros(count, np.bool_))
