"""Trees, kernel machines and networks as plain arrays, which need only NumPy to answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from nidsmap.learn.tabular.encoding import Matrix
from nidsmap.learn.tabular.forest import Forest, checked_forest

Floats = NDArray[np.float64]
Arrays = Mapping[str, NDArray[Any]]
Form = Literal["trees", "kernel", "network"]
Link = Literal["shares", "softmax", "duels"]
"""What the outputs are: each class's share, its log-odds, or a margin for each pair of classes."""

_CELLS = 1_000_000  # rows times centres, or times units, in one batch
_LARGEST = 1e30


@dataclass(frozen=True)
class Kernel:
    """A weighted sum of radial basis functions around some training rows."""

    centres: Floats  # (centres, width)
    gamma: Floats  # (1,)
    weights: Floats  # (centres, outputs)
    bias: Floats  # (outputs,)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return dict(vars(self))

    def outputs(self, matrix: Matrix) -> Floats:
        lengths = np.square(self.centres).sum(axis=1)
        return _in_batches(lambda rows: self._sum(rows, lengths), matrix, len(self.weights))

    def _sum(self, rows: Floats, lengths: Floats) -> Floats:
        cells = rows @ (-2 * self.centres.T)
        cells += lengths
        cells += np.square(rows).sum(axis=1, keepdims=True)
        cells *= -self.gamma
        # Below -700 the exponential is 0 for every purpose, and much slower to take.
        return np.exp(cells.clip(-700, 0, out=cells), out=cells) @ self.weights + self.bias


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectified units."""

    hidden: Floats  # (width, units)
    hidden_bias: Floats  # (units,)
    weights: Floats  # (units, outputs)
    bias: Floats  # (outputs,)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return dict(vars(self))

    def outputs(self, matrix: Matrix) -> Floats:
        return _in_batches(self._forward, matrix, len(self.weights))

    def _forward(self, rows: Floats) -> Floats:
        units: Floats = np.maximum(rows @ self.hidden + self.hidden_bias, 0)
        return units @ self.weights + self.bias


@dataclass(frozen=True)
class Predictor:
    body: Forest | Kernel | Network
    link: Link
    classes: int

    @property
    def form(self) -> Form:
        if isinstance(self.body, Forest):
            return "trees"
        return "kernel" if isinstance(self.body, Kernel) else "network"

    def probabilities(self, matrix: Matrix) -> NDArray[np.float32]:
        """Shaped (rows, classes)."""
        outputs = self.body.outputs(matrix)
        if self.link == "duels":
            outputs = _standings(outputs, self.classes)
        if self.link == "shares":
            outputs = outputs.clip(np.finfo(np.float64).tiny)
        else:
            outputs = np.exp(outputs - outputs.max(axis=1, keepdims=True))
        return np.asarray(outputs / outputs.sum(axis=1, keepdims=True), dtype=np.float32)


def _in_batches(answer: Callable[[Floats], Floats], matrix: Matrix, inner: int) -> Floats:
    batches = np.array_split(matrix, 1 + len(matrix) * inner // _CELLS)
    return np.concatenate([answer(rows.astype(np.float64)) for rows in batches])


def _standings(margins: Floats, classes: int) -> Floats:
    """Each class's wins. As in libsvm, the earlier class takes a tie, whatever the margins."""
    wins = np.zeros((len(margins), classes))
    for margin, (first, second) in zip(margins.T, combinations(range(classes), 2), strict=True):
        wins[:, first] += margin > 0
        wins[:, second] += margin <= 0
    # The closer the closest duel, the less sure the answer: this grades scores and moves no rank.
    sureness: Floats = 0.01 + np.abs(margins).min(axis=1, keepdims=True)
    return wins * sureness


def checked_predictor(
    arrays: Arrays, form: Form, link: Link, width: int, classes: int
) -> Predictor:
    """A predictor from untrusted arrays, whose answers are all finite. Raises ValueError."""
    outputs = classes * (classes - 1) // 2 if link == "duels" else classes
    if form == "trees":
        return Predictor(checked_forest(arrays, width, outputs), link, classes)
    inner = np.size(arrays.get("weights", ())) // outputs
    shapes: dict[str, tuple[int, ...]] = {"weights": (inner, outputs), "bias": (outputs,)}
    if form == "kernel":
        shapes |= {"centres": (inner, width), "gamma": (1,)}
    else:
        shapes |= {"hidden": (width, inner), "hidden_bias": (inner,)}
    found = {name: (array.dtype.name, array.shape) for name, array in arrays.items()}
    if not inner or found != {name: ("float64", shape) for name, shape in shapes.items()}:
        raise ValueError(f"its arrays do not have the names, types and shapes of a {form}")
    if not all((np.abs(array) <= _LARGEST).all() for array in arrays.values()):
        raise ValueError("it holds a number that is too large or not finite")
    return Predictor(Kernel(**arrays) if form == "kernel" else Network(**arrays), link, classes)
