"""Figures that follow from confusion counts, for one matrix or a stack of them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Figures = NDArray[np.float64]
Counts = NDArray[np.number[Any]]  # the first axis is tn, fp, fn, tp


def outcomes(labels: NDArray[np.int8], flagged: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Each row's cell of the confusion matrix, from 0 (tn) to 3 (tp)."""
    return 2 * labels.astype(np.int64) + flagged


def ratio(part: ArrayLike, whole: ArrayLike) -> Figures:
    """Divide, giving 0 where there is no whole."""
    result = np.zeros(np.shape(whole))
    np.divide(part, whole, out=result, where=np.not_equal(whole, 0))
    return result


def f1(counts: Counts) -> Figures:
    _, fp, fn, tp = counts
    return ratio(2 * tp, 2 * tp + fp + fn)


def mcc(counts: Counts) -> Figures:
    tn, fp, fn, tp = counts.astype(np.float64)  # the product overflows 64-bit integers
    return ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))


def attack_f1(labels: NDArray[np.int8], flagged: NDArray[np.bool_]) -> float:
    return float(f1(np.bincount(outcomes(labels, flagged), minlength=4)))
