"""Turning one detector's scores into a scorecard."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.detector import Probabilities
from nidsmap.learn.evaluation.metrics import Counts, Figures, f1, mcc, outcomes, ratio
from nidsmap.learn.evaluation.results import (
    FEW_TEST_ROWS,
    AttackRecall,
    Confusion,
    Interval,
    Scorecard,
    Weighted,
)
from nidsmap.learn.rows import UNLABELLED, Index, Rows

_RESAMPLES = 1_000
_MOST_BLOCKS = 1_000  # neighbours beyond this are pooled, which bounds the work


def score_rows(
    rows: Rows,
    index: Index,
    scores: Probabilities,
    threshold: float,
    block: NDArray[np.int32],
    seed: int,
) -> Scorecard:
    """Judge `scores`, one for each row in `index`; `block` covers all rows.

    Unlabelled rows are left out.
    """
    labelled = rows.label[index] != UNLABELLED
    index, scores = index[labelled], scores[labelled]
    if not len(index):
        raise NidsmapError(
            "There are no labelled rows to score.",
            "Give data with labels, or use `nidsmap predict` for data without them.",
        )
    if broken := np.count_nonzero(np.isnan(scores)):
        raise NidsmapError(
            f"The model gave no score to {broken:,} of {len(index):,} rows.",
            "Its weights are damaged or its training diverged: train it again.",
        )
    labels, flagged = rows.label[index], scores >= threshold
    outcome = outcomes(labels, flagged)
    counts = np.bincount(outcome, minlength=4)
    tn, fp, fn, tp = counts.tolist()
    draws = [_resample_blocks(outcome, block[index], seed)]
    if 0 < min(tn + fp, fn + tp) < FEW_TEST_ROWS and np.ptp(scores):
        draws.append(_plausible_counts(counts, seed))
    return Scorecard(
        accuracy=(tn + tp) / len(index),
        precision=float(ratio(tp, tp + fp)),
        recall=float(ratio(tp, tp + fn)),
        f1=float(f1(counts)),
        mcc=float(mcc(counts)),
        fpr=float(ratio(fp, fp + tn)),
        fnr=float(ratio(fn, fn + tp)),
        weighted=_weighted(counts),
        confusion=Confusion(tn, fp, fn, tp),
        attacks=_recall_by_attack(rows.attack.gather(index[labels == 1]), flagged[labels == 1]),
        f1_interval=_interval([f1(drawn) for drawn in draws]),
        mcc_interval=_interval([mcc(drawn) for drawn in draws]),
        threshold=float(threshold),
    )


def _weighted(counts: Counts) -> Weighted:
    matrix = counts.reshape(2, 2)
    right, actual, called = matrix.diagonal(), matrix.sum(axis=1), matrix.sum(axis=0)
    return Weighted(
        precision=float(np.average(ratio(right, called), weights=actual)),
        recall=float(right.sum() / actual.sum()),
        f1=float(np.average(ratio(2 * right, actual + called), weights=actual)),
    )


def _recall_by_attack(names: pl.Series, flagged: NDArray[np.bool_]) -> list[AttackRecall]:
    recalls = (
        pl.DataFrame({"name": names.cast(pl.String).fill_null(""), "flagged": flagged})
        .group_by("name")
        .agg(count=pl.len(), recall=pl.col("flagged").mean())
        .sort("count", "name", descending=[True, False])
    )
    return [AttackRecall(*row) for row in recalls.iter_rows()]


def _resample_blocks(outcome: Index, block: NDArray[np.int32], seed: int) -> Counts:
    """Confusion counts of resamples that draw whole blocks, since neighbours err together."""
    present, unit = np.unique(block, return_inverse=True)
    units = min(len(present), _MOST_BLOCKS)
    unit = unit * units // len(present)
    counts = np.bincount(outcome * units + unit, minlength=4 * units).reshape(4, units)
    drawn = np.random.default_rng(seed).integers(units, size=(_RESAMPLES, units))
    resampled = np.stack([cell[drawn].sum(axis=1) for cell in counts])
    # A resample that lost a whole class has no F1 or MCC; counting it as 0 would be wrong.
    classes = (resampled.reshape(2, 2, -1).sum(axis=1) > 0).sum(axis=0)
    return resampled.compress(classes == classes.max(), axis=1)


def _plausible_counts(counts: Counts, seed: int) -> Counts:
    """Resampling four right answers never makes an error, so draw error rates that allow them."""
    rng, (tn, fp, fn, tp) = np.random.default_rng(seed), counts
    alarms, misses = (
        rng.binomial(wrong + right, rng.beta(wrong + 0.5, right + 0.5, _RESAMPLES))
        for wrong, right in ((fp, tn), (fn, tp))
    )
    return np.stack([tn + fp - alarms, alarms, misses, fn + tp - misses])


def _interval(draws: list[Figures]) -> Interval:
    ends = np.array([np.quantile(figures, [0.025, 0.975]) for figures in draws])
    return Interval(float(ends.min()), float(ends.max()))
