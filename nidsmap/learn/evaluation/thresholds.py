"""Choosing the score at which a row counts as an attack."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

UNINFORMED = 0.5
HALF_TRUSTED = 50  # labels of the rarer class


def best_threshold(scores: NDArray[np.floating[Any]], labels: NDArray[np.integer[Any]]) -> float:
    """The threshold with the best attack F1, halfway between the scores on either side of it.

    Among equally good thresholds the widest gap wins. Labels of one class give 0.5.
    """
    attack = labels == 1
    if attack.all() or not attack.any():
        return UNINFORMED
    levels, level = np.unique(scores, return_inverse=True)
    flagged = np.bincount(level)[::-1].cumsum()[::-1]
    caught = np.bincount(level, weights=attack)[::-1].cumsum()[::-1]
    f1 = 2 * caught / (flagged + caught[0])
    below = np.insert(levels[:-1], 0, min(levels[0], 0))
    best = np.argmax(np.where(f1 == f1.max(), levels - below, -1))
    # Kept in the scores' own precision, where neighbouring values may have nothing between them.
    middle = (below[best] + levels[best]) / 2
    return float(middle if middle > below[best] else levels[best])


def cautious_threshold(
    scores: NDArray[np.floating[Any]], labels: NDArray[np.integer[Any]]
) -> float:
    """A few labels place a threshold badly, so they move it only part of the way from 0.5."""
    rarer = int(np.bincount(labels).min())
    moved = best_threshold(scores, labels) - UNINFORMED
    return UNINFORMED + moved * rarer / (rarer + HALF_TRUSTED)
