"""Naming and saving the classifiers of one `transfer`."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
import numpy as np

from nidsmap.formats import FORMAT, key_of
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.rows import Split
from nidsmap.learn.tabular.classifiers import Classifier
from nidsmap.learn.tabular.settings import TransferSettings
from nidsmap.workflows.contents import Plans, save_model
from nidsmap.workflows.ledger import Ledger
from nidsmap.workflows.records import ModelCard, now, versions
from nidsmap.workflows.store import Saved, Store, default_name
from nidsmap.workflows.transfer_arena import Arena
from nidsmap.workflows.transfer_rows import Pair


@dataclass(frozen=True)
class Shelf:
    """The recommended classifier takes the plain name, and each other one adds its own."""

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
        store.claim(name, key)
        for model in settings.models:
            store.claim(f"{name}-{model}", key_of(key, model))
        return cls(store, pair, settings, labels, name, key)

    def save(
        self, classifiers: Mapping[str, Classifier], best: str, arena: Arena
    ) -> dict[str, Saved]:
        pair, settings = self.pair, self.settings
        zero_shot = not (self.labels or settings.unlabelled)
        fitted, split = (
            (pair.source, _all_taught(arena)) if zero_shot else (pair.target, arena.split)
        )
        plans = Plans.of(pair.pairing, pair.target_files.plans)
        saved = {}
        for model, classifier in classifiers.items():
            classifier = classifier.reading_own(pair.features.own)
            aligned = tuple(n for n in pair.features.aligned if n in classifier.aligned_inputs)
            own = classifier.own_inputs
            features = msgspec.structs.replace(pair.features, aligned=aligned, own=own)
            card = ModelCard(
                format=FORMAT,
                kind=classifier.kind,
                key=self.key if model == best else key_of(self.key, model),
                created=now(),
                synthetic=pair.synthetic,
                src=pair.pairing.src.dataset,
                recipe=settings.recipe,
                seed=settings.seed,
                labels=str(self.labels) if self.labels else None,
                settings=msgspec.to_builtins(settings) | {"model": model},
                features=features,
                data=fitted.data,
                source_data=None if zero_shot else pair.source.data,
                versions=versions(),
            )
            name = self.name if model == best else f"{self.name}-{model}"
            ledger = Ledger.of(fitted, split, features)
            saved[model] = save_model(self.store, name, card, classifier, plans, ledger)
        return saved


def _all_taught(arena: Arena) -> Split:
    """Any source row that was offered may have been learnt, so none of them can test."""
    count, none = len(arena.source), arena.learn[:0]
    return Split(arena.learn, none, none, np.zeros(count, np.int32), np.zeros(count, np.bool_))
