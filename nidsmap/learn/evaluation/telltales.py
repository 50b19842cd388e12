"""Finding single fields that nearly predict the label, as a leak would."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.learn.evaluation.results import Telltale
from nidsmap.learn.rows import Index

NEARLY = 0.95  # balanced accuracy
_FEWEST = 20  # rows of each class; on fewer, some field looks perfect by chance
_MOST = 10_000  # rows of each class
_BINS = 64


def telltale_fields(frame: pl.DataFrame, labels: NDArray[np.int8]) -> list[Telltale]:
    """The fields whose value alone gives a balanced accuracy of 0.95 or more, strongest first.

    A lookup from value to label is learnt on half of the rows and judged on the other half, both
    ways round, so a field that merely differs in every row is not flagged.
    """
    rng = np.random.default_rng(0)
    benign, attack = (rng.permutation(np.flatnonzero(labels == value))[:_MOST] for value in (0, 1))
    if min(len(benign), len(attack)) < _FEWEST:
        return []
    sample = np.concatenate([benign, attack])
    cell = 2 * (np.arange(len(sample)) % 2) + labels[sample]  # the half, then the label
    found = []
    for column in frame.iter_columns():
        values = column.alias("value").gather(sample)  # Polars reads some names as patterns
        groupings = _groupings(values, len(benign))
        accuracy = max(_lookup_accuracy(groups, cell) for groups in groupings)
        if accuracy >= NEARLY:
            found.append(Telltale(column.name, accuracy))
    return sorted(found, key=lambda telltale: -telltale.balanced_accuracy)


def _groupings(values: pl.Series, benign: int) -> list[Index]:
    """Rows grouped by exact value and, for numbers, by ranges. Missing is a value of its own."""
    rank = values.rank("dense").fill_null(0).to_numpy().astype(np.int64)
    if not values.dtype.is_numeric():
        return [rank]
    # Ranges hold equal shares of the two classes together, so that a rare class is resolved too.
    mass = sum(
        np.bincount(part, minlength=rank.max() + 1) / (2 * len(part))
        for part in np.split(rank, [benign])
    )
    middle = (np.cumsum(mass) - mass / 2)[rank]
    return [rank] + [
        np.where(rank > 0, 1 + (middle * bins).astype(np.int64), 0) for bins in (2, 8, _BINS)
    ]


def _lookup_accuracy(groups: Index, cell: Index) -> float:
    counts = np.bincount(groups * 4 + cell, minlength=4 * (groups.max() + 1)).reshape(-1, 2, 2)
    shares = counts / counts.sum(axis=0)
    lean = shares[:, :, 1] - shares[:, :, 0]
    # Each half answers for the other. A value that it never met counts as a coin toss.
    return float(0.5 + (np.sign(lean[:, ::-1]) * lean).sum() / 8)
