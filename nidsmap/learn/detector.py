"""The one interface that every trained model offers."""

from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from nidsmap.learn.rows import Index, Rows

Probabilities = NDArray[np.float32]


class Detector(Protocol):
    @property
    def kind(self) -> str:
        """Names the loader that reads what `save` wrote."""

    @property
    def threshold(self) -> float:
        """A score at or above this is an attack."""

    @property
    def history(self) -> int:
        """How many earlier rows a score may depend on."""

    @property
    def aligned_inputs(self) -> tuple[str, ...]:
        """The source fields that it reads. Those that `Rows.aligned` lacks are zero-filled."""

    @property
    def own_inputs(self) -> tuple[str, ...]:
        """The target's own columns that it needs."""

    def score(self, rows: Rows, index: Index, block: NDArray[np.int32]) -> Probabilities:
        """The attack score of each row in `index`, with history only from the row's own block."""

    def save(self, folder: Path) -> None:
        """Write safetensors and JSON files into an existing folder."""
