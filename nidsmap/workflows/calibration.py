"""What a saved model keeps of its validation rows, so that `--max-fpr` can be chosen later."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from nidsmap.errors import NidsmapError
from nidsmap.formats import damaged, stored_bytes, write_packed
from nidsmap.learn.evaluation.false_alarms import BenignScores, require_resolvable
from nidsmap.workflows.store import Saved

MODEL, UNADAPTED = "model", "unadapted"
_FILE = "validation.safetensors.gz"


def write_benign_scores(folder: Path, scores: Mapping[str, BenignScores]) -> None:
    arrays = {f"{whose}.{key}": a for whose in scores for key, a in vars(scores[whose]).items()}
    write_packed(folder / _FILE, save(arrays))


def threshold_for(saved: Saved, rate: float | None, whose: str = MODEL) -> float | None:
    """None without a rate: the model's own threshold then stands."""
    card = saved.card
    if rate is None:
        return None
    if card.kind == "classifier":
        raise NidsmapError(
            f"`{saved.name}` is a classifier made by `transfer`, which keeps no validation rows "
            "to set --max-fpr from.",
            "Leave out --max-fpr, or use a model made by `nidsmap adapt`.",
        )
    if not card.benign_validation and 0 < rate < 1:
        raise NidsmapError(
            f"`{saved.name}` had too few labels to spare validation rows, which --max-fpr needs.",
            "Fit it again with --max-fpr, which sets some aside.",
        )
    require_resolvable(rate, card.benign_validation)
    return _read(saved.folder / _FILE, whose).threshold(rate)


def _read(path: Path, whose: str) -> BenignScores:
    try:
        arrays = load(stored_bytes(path))
        levels, counts = arrays[f"{whose}.levels"], arrays[f"{whose}.counts"]
    except (SafetensorError, KeyError) as error:
        raise damaged(path, error) from None
    if not levels.size or not levels.shape == counts.shape == (levels.size,):
        raise damaged(path, "its arrays differ in length")
    return BenignScores(levels.astype(np.float32), counts)
