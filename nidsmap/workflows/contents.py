"""What a model's folder holds beside its card: weights, plans and the ledger of its rows."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from nidsmap.errors import NidsmapError
from nidsmap.formats import FORMAT, read_stored
from nidsmap.learn.detector import Detector
from nidsmap.mapping.plan import Plan
from nidsmap.mapping.planner import Pairing
from nidsmap.workflows.ledger import Ledger
from nidsmap.workflows.records import ModelCard
from nidsmap.workflows.store import Saved, Store

WEIGHTS = "weights"
_PLANS = "plans.json"
_LEDGER = "rows.safetensors"


class Plans(msgspec.Struct, frozen=True):
    """The mappings as they stood when a model was fitted."""

    format: int
    pairing: Pairing
    plans: tuple[Plan, ...]

    @classmethod
    def of(cls, pairing: Pairing, plans: Iterable[Plan]) -> "Plans":
        return cls(FORMAT, pairing, tuple({plan.fingerprint(): plan for plan in plans}.values()))


def save_model(
    store: Store, name: str, card: ModelCard, detector: Detector, plans: Plans, ledger: Ledger
) -> Saved:
    def write(folder: Path) -> None:
        (folder / WEIGHTS).mkdir()
        detector.save(folder / WEIGHTS)
        (folder / _PLANS).write_bytes(msgspec.json.encode(plans))
        ledger.write(folder / _LEDGER)

    return store.save(name, card, write)


def load_detector(saved: Saved, device: str = "auto") -> Detector:
    """Trees and classifiers load without torch."""
    weights = saved.folder / WEIGHTS
    match saved.card.kind:
        case "source":
            from nidsmap.learn.sequence.saving import load_source

            return load_source(weights, device)
        case "adapted":
            from nidsmap.learn.sequence.saving import load_adapted

            return load_adapted(weights, device)
        case "trees":
            from nidsmap.learn.tabular.model import load_trees

            return load_trees(weights)
        case "classifier":
            from nidsmap.learn.tabular.trained import load_classifier

            return load_classifier(weights)
    raise NidsmapError(
        f"{saved.folder} holds an unknown kind of model: {saved.card.kind!r}.",
        "Upgrade nidsmap.",
    )


def load_plans(saved: Saved) -> Plans:
    return read_stored(saved.folder / _PLANS, Plans)


def load_ledger(saved: Saved) -> Ledger:
    return Ledger.read(saved.folder / _LEDGER)
