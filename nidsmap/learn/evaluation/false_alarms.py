"""Holding a detector to a false-positive rate, by its scores for benign validation rows."""

import math
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.detector import Detector, Probabilities
from nidsmap.learn.evaluation.repeats import model_inputs
from nidsmap.learn.rows import Index, Rows, Split

_SLACK = 1e-9  # 0.29 * 100 is a hair under 29
_WOBBLE = 1e-4  # in logits: a network's score moves by less with the batch that its row is in


@dataclass(frozen=True)
class BenignScores:
    levels: Probabilities  # each score once, highest first
    counts: NDArray[np.int32]  # the rows at each level

    @classmethod
    def of(cls, detector: Detector, rows: Rows, split: Split) -> "BenignScores":
        index = _benign(rows, split)
        scores = detector.score(rows, index, split.block) if len(index) else np.empty(0, np.float32)
        levels, counts = np.unique(scores, return_counts=True)
        return cls(levels[::-1].copy(), counts[::-1].astype(np.int32))

    def threshold(self, rate: float) -> float:
        """The lowest that keeps these rows, and on average new ones like them, within `rate`.

        A new row tops the k-th highest of n with a chance of k / (n + 1). Tied rows pass together.
        """
        place = max(1, math.floor(rate * (int(self.counts.sum()) + 1) + _SLACK))
        passed = self.levels[
            min(int(np.searchsorted(self.counts.cumsum(), place)), len(self.levels) - 1)
        ]
        return float(passed + max(np.spacing(passed), np.float32(_WOBBLE) * passed * (1 - passed)))


def distinct_benign(rows: Rows, split: Split) -> int:
    """Benign validation rows, without repeats: a thousand copies of a row tell what one does."""
    return model_inputs(rows).hash_rows().gather(_benign(rows, split)).n_unique()


def require_resolvable(rate: float, distinct: int) -> None:
    if not 1e-300 < rate < 1:
        raise NidsmapError(
            f"--max-fpr {rate:g} is not a false-positive rate.",
            "Give a share above 0 and below 1, such as 0.01 for 1%.",
        )
    needed = math.ceil(1 / rate - _SLACK)
    if distinct < needed:
        remedy = f"Fit on more labelled benign rows, about {math.ceil(needed / 0.16):,} distinct"
        if distinct > 1:
            unit = 10 ** (math.floor(math.log10(1 / distinct)) - 1)
            remedy += f", or give --max-fpr {math.ceil(1 / distinct / unit) * unit:.2g} or more"
        raise NidsmapError(
            f"Too few validation rows to resolve --max-fpr {rate:g}: it takes {needed:,} distinct "
            f"benign ones, and there are {distinct:,}.",
            f"{remedy}.",
        )


def at_threshold(detector: Detector, threshold: float | None) -> Detector:
    return detector if threshold is None else cast(Detector, _AtThreshold(detector, threshold))


@dataclass(frozen=True)
class _AtThreshold:
    detector: Detector
    threshold: float

    def __getattr__(self, name: str) -> Any:
        return getattr(self.detector, name)


def _benign(rows: Rows, split: Split) -> Index:
    return split.validation.compress(rows.label[split.validation] == 0)
