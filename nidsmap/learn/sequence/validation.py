"""What validation examples say about a model: its loss, its F1 and its best threshold."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SOFTNESS = 0.5  # in log-odds: how far an example blurs across a candidate threshold


@dataclass(frozen=True)
class Judged:
    margin: NDArray[np.float64]  # the log-odds of attack
    label: NDArray[np.int64]
    weight: NDArray[np.float32]

    @classmethod
    def pool(cls, parts: list["Judged"]) -> "Judged":
        return cls(
            np.concatenate([part.margin for part in parts]),
            np.concatenate([part.label for part in parts]),
            np.concatenate([part.weight for part in parts]),
        )

    def loss(self) -> float:
        wrong_way = np.where(self.label == 1, -self.margin, self.margin)
        return float(np.average(np.logaddexp(0, wrong_way), weights=self.weight))

    def f1(self) -> float:
        """Attack F1 at a threshold of 0.5."""
        return self._f1((self.margin >= 0).astype(np.float64))

    def best_threshold(self) -> float:
        """The threshold with the best F1 once the scores are blurred.

        Blurring puts it in the middle of a gap, and keeps a lucky example from placing it.
        """
        candidates = np.array(sorted(np.linspace(-8, 8, 161), key=abs))
        merits = [self._f1(_sigmoid((self.margin - at) / SOFTNESS)) for at in candidates]
        return float(_sigmoid(candidates)[np.argmax(np.round(merits, 6))])

    def _f1(self, alarm: NDArray[np.float64]) -> float:
        attacks = self.weight * self.label
        return float(2 * (alarm @ attacks) / max(alarm @ self.weight + attacks.sum(), 1e-12))


def _sigmoid(margin: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(margin / 2)
