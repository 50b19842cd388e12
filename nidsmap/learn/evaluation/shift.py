"""How a target's rows differ from a source's, judged without the target's labels."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from msgspec.structs import replace
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import pairwise_distances_argmin_min, roc_auc_score

from nidsmap.learn.evaluation.drift import shift
from nidsmap.learn.tabular.encoding import Matrix, Number, encode, fit_inputs

Flags = NDArray[np.bool_]

_NEAR_SHARE = 0.95  # of a class's held-out rows, which sets how far "near" reaches
_LEAST_REACH = 0.2  # standard deviations; without it, rows that repeat would make the reach 0
_LEAST_ROWS_FOR_REACH = 20  # distinct and held out; with fewer, the share above is one outlier
_TIE = 1e-4
_MOST_ROWS_TOLD_APART = 1_000
_LEAST_ROWS_TOLD_APART = 20


def field_shift(source: pl.Series, target: pl.Series) -> float:
    """From 0 (spread alike) to 1 (no value in common), with missing as a value of its own.

    The Kolmogorov-Smirnov distance for numbers, and the total variation distance for categories.
    """
    codes = pl.concat([source, target]).rank("dense").fill_null(0).to_numpy()
    ours, theirs = (
        np.bincount(side, minlength=codes.max() + 1) / len(side)
        for side in np.split(codes, [len(source)])
    )
    return shift(ours, theirs, ordered=source.dtype != pl.String)


def as_points(
    source: pl.DataFrame, target: pl.DataFrame, importance: Mapping[str, float]
) -> tuple[Matrix, Matrix]:
    """Both sides in the source's standard deviations, each field weighted by its importance."""
    inputs = [
        # Trees hold a value to the source's range, which would hide how far outside it lies.
        replace(ours, low=both.low, high=both.high)
        if isinstance(ours, Number) and isinstance(both, Number)
        else ours
        for ours, both in zip(
            fit_inputs(source), fit_inputs(pl.concat([source, target])), strict=True
        )
    ]
    sides = [encode(inputs, frame, frame.height) for frame in (source, target)]
    centre, spread = sides[0].mean(axis=0, dtype=float), sides[0].std(axis=0, dtype=float)
    weight = np.repeat([importance.get(i.name, 0) for i in inputs], [i.width for i in inputs])
    # The columns of one category share a unit, or a rare value would lie far from everything.
    for column, stop in zip(inputs, np.cumsum([i.width for i in inputs]), strict=True):
        own = slice(stop - column.width, stop)
        spread[own] = np.linalg.norm(spread[own])
    scale = np.sqrt(weight) / np.where(spread > 1e-6, spread, 1)
    ours, theirs = (((side - centre) * scale).astype(np.float32) for side in sides)
    return ours, theirs


def separability(source: Matrix, target: Matrix, seed: int) -> float | None:
    """The AUC of a forest that guesses a row's dataset: 0.5 is chance, 1 is never wrong."""
    count = min(len(source), len(target), _MOST_ROWS_TOLD_APART)
    if count < _LEAST_ROWS_TOLD_APART:
        return None
    rng = np.random.default_rng(seed)
    rows = np.stack([rng.choice(side, count, replace=False) for side in (source, target)], axis=1)
    learn, test = np.split(rows.reshape(2 * count, -1), 2)
    side = np.arange(2 * count) % 2
    forest = RandomForestClassifier(20, min_samples_leaf=3, random_state=seed)
    guesses = forest.fit(learn, side[:count]).predict_proba(test)[:, 1]
    return float(roc_auc_score(side[count:], guesses))


@dataclass(frozen=True)
class Doubts:
    """Why a model's answer for each row may not be trusted."""

    far: Flags  # no source row with that answer lies near
    disputed: Flags  # the nearest source row has the other answer

    @property
    def either(self) -> Flags:
        return self.far | self.disputed


class Neighbours:
    """A second opinion, from the source's nearest benign row and nearest attack.

    Each row is compared with the class that it was called, so the class mix has no effect.
    """

    def __init__(
        self, points: Matrix, attack: Flags, classes: NDArray[np.integer], held_out: Flags
    ) -> None:
        # Each class has its own reach, since floods are far more alike than scans or exploits.
        self._known, reaches, answers = [], [], []
        for code in np.unique(classes[~held_out]):
            members = classes == code
            known, tried = (
                np.unique(points[members & part], axis=0) for part in (~held_out, held_out)
            )
            enough = len(tried) >= _LEAST_ROWS_FOR_REACH
            reaches.append(np.quantile(_gaps(tried, known), _NEAR_SHARE) if enough else 0)
            answers.append(attack[members][0])
            self._known.append(known)
        self._reach, self._attack = np.maximum(reaches, _LEAST_REACH), np.array(answers)

    def doubts(self, points: Matrix, flagged: Flags) -> Doubts:
        gaps = np.column_stack([_gaps(points, known) for known in self._known])
        alike = flagged[:, None] == self._attack
        same, other = (gaps.min(axis=1, where=side, initial=np.inf) for side in (alike, ~alike))
        near = (alike & (gaps <= self._reach)).any(axis=1)
        return Doubts(far=~near, disputed=same > other + _TIE)


def _gaps(points: Matrix, known: Matrix) -> NDArray[np.float64]:
    """Each point's distance from the nearest known one."""
    gaps: NDArray[np.float64] = pairwise_distances_argmin_min(points, known)[1]
    return gaps
