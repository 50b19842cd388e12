"""What a model's folder holds beside its card: weights, plans and the ledger of its rows."""

import filecmp
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from nidsmap.errors import NidsmapError
from nidsmap.formats import FORMAT, read_stored, write_packed
from nidsmap.learn.detector import Detector
from nidsmap.learn.rows import Split
from nidsmap.mapping.plan import Plan
from nidsmap.mapping.planner import Pairing
from nidsmap.workflows.drift import Histograms
from nidsmap.workflows.ledger import Ledger
from nidsmap.workflows.loading import Loaded
from nidsmap.workflows.records import ModelCard
from nidsmap.workflows.store import Saved, Store
from nidsmap.workflows.trial import try_plans

WEIGHTS = "weights"
_PLANS = "plans.json.gz"
_LEDGER = "rows.safetensors.gz"


class Plans(msgspec.Struct, frozen=True):
    """The mappings as they stood when a model was fitted."""

    format: int
    pairing: Pairing
    plans: tuple[Plan, ...]

    @classmethod
    def of(cls, pairing: Pairing, plans: Iterable[Plan]) -> "Plans":
        return cls(FORMAT, pairing, tuple({plan.fingerprint(): plan for plan in plans}.values()))


def save_model(
    store: Store,
    name: str,
    card: ModelCard,
    detector: Detector,
    plans: Plans,
    fitted: Loaded,
    split: Split,
    add: Callable[[Path], None] = lambda folder: None,
) -> Saved:
    """`add` finishes the draft folder."""

    def write(folder: Path) -> None:
        (folder / WEIGHTS).mkdir()
        detector.save(folder / WEIGHTS)
        write_packed(folder / _PLANS, msgspec.json.encode(plans))
        Ledger.of(fitted, split, card.features).write(folder / _LEDGER)
        Histograms.of(fitted.rows, split, card.features).write(folder)
        add(folder)

    return store.save(name, card, write)


def share_weights(folder: Path, source: Saved) -> None:
    """Turn copies of the source's weights into hard links, which outlive the source's folder."""
    for ours in list((folder / WEIGHTS).glob("*.safetensors")):
        theirs, link = source.folder / WEIGHTS / ours.name, ours.with_suffix(".link")
        with suppress(OSError):  # across disks, or on one without links, the copy stays
            if filecmp.cmp(ours, theirs, shallow=False):
                link.hardlink_to(theirs.resolve())
                link.replace(ours)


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
        case "few-label":
            from nidsmap.learn.tabular.weighed import load_weighed

            return load_weighed(weights)
        case "classifier":
            from nidsmap.learn.tabular.trained import load_classifier

            return load_classifier(weights)
    raise NidsmapError(
        f"{saved.folder} holds an unknown kind of model: {saved.card.kind!r}.",
        "Upgrade nidsmap.",
    )


def load_plans(saved: Saved) -> Plans:
    stored = read_stored(path := saved.folder / _PLANS, Plans)
    try_plans(path, stored.pairing, stored.plans, saved.card.features)
    return stored


def load_ledger(saved: Saved) -> Ledger:
    return Ledger.read(saved.folder / _LEDGER)
