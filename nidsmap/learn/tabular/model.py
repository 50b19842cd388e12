"""A trained forest as a detector, and its saved form."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from nidsmap.formats import FORMAT, damaged, pretty_json, read_stored, stored_bytes
from nidsmap.learn.detector import Probabilities
from nidsmap.learn.evaluation.repeats import distinct, take
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.tabular.encoding import Input, encode, matrix_width, select_inputs
from nidsmap.learn.tabular.forest import Forest, checked_forest

DESCRIPTION_FILE = "trees.json"
NODES_FILE = "trees.safetensors"

_BATCH = 100_000  # rows encoded at a time

Link = Literal["identity", "logistic"]


class Description(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    name: str
    link: Link  # from the forest's output to a score
    threshold: float
    validation_f1: float | None
    inputs: list[Input]


@dataclass(frozen=True)
class TreeModel:
    """Trees over the target's own columns. They read no history and no source field."""

    description: Description
    forest: Forest

    kind = "trees"
    history = 0

    @property
    def name(self) -> str:
        return self.description.name

    @property
    def threshold(self) -> float:
        return self.description.threshold

    @property
    def validation_f1(self) -> float | None:
        """Attack F1 on validation rows or folds; None when a class had only one label."""
        return self.description.validation_f1

    @property
    def aligned_inputs(self) -> tuple[str, ...]:
        return ()

    @property
    def own_inputs(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.description.inputs)

    def score(self, rows: Rows, index: Index, block: NDArray[np.int32]) -> Probabilities:
        frame = select_inputs(self.description.inputs, rows.own)
        batches = np.array_split(index, 1 + len(index) // _BATCH)
        output = np.concatenate([self._outputs(frame, batch) for batch in batches])
        if self.description.link == "logistic":
            output = np.exp(-np.logaddexp(0, -output))
        return np.asarray(np.clip(output, 0, 1), dtype=np.float32)

    def _outputs(self, frame: pl.DataFrame, index: Index) -> NDArray[np.float64]:
        frame = take(frame, index)
        first, copy_of = distinct(frame, np.zeros(len(index), dtype=np.int8))
        matrix = encode(self.description.inputs, take(frame, first), len(first))
        return self.forest.outputs(matrix)[:, 0].take(copy_of)

    def save(self, folder: Path) -> None:
        (folder / DESCRIPTION_FILE).write_bytes(pretty_json(self.description))
        (folder / NODES_FILE).write_bytes(save(self.forest.arrays()))


def load_trees(folder: Path) -> TreeModel:
    """Read what `TreeModel.save` wrote, trusting none of it."""
    description, path = read_stored(folder / DESCRIPTION_FILE, Description), folder / NODES_FILE
    try:
        forest = checked_forest(
            load(stored_bytes(path)), matrix_width(description.inputs), outputs=1
        )
    except (KeyError, ValueError, TypeError, SafetensorError) as error:
        raise damaged(path, error) from None
    return TreeModel(description, forest)
