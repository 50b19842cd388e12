"""Which rows a model was fitted on, so that they are never passed off as test rows."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from nidsmap.formats import damaged, stored_bytes, write_packed
from nidsmap.learn.evaluation.repeats import model_inputs
from nidsmap.learn.rows import UNLABELLED, Index, Rows, Split
from nidsmap.workflows.loading import Loaded
from nidsmap.workflows.records import Features

UNUSED, TRAIN, VALIDATION, TEST = range(4)


@dataclass(frozen=True)
class Ledger:
    """One entry for each row that was loaded when the model was fitted."""

    file: NDArray[np.int32]  # an index into the card's files
    position: Index
    block: NDArray[np.int32]
    part: NDArray[np.uint8]
    mark: NDArray[np.uint64]

    @classmethod
    def of(cls, loaded: Loaded, split: Split, features: Features) -> "Ledger":
        part = np.full(len(loaded.rows), UNUSED, dtype=np.uint8)
        part[split.held_out & (loaded.rows.label == UNLABELLED)] = TEST  # if labelled later
        part[split.train], part[split.validation], part[split.test] = TRAIN, VALIDATION, TEST
        return cls(loaded.file, loaded.position, split.block, part, marks(loaded.rows, features))

    @classmethod
    def read(cls, path: Path) -> "Ledger":
        try:
            ledger = cls(**load(stored_bytes(path)))
        except (SafetensorError, KeyError, TypeError) as error:
            raise damaged(path, error) from None
        if any(array.shape != (ledger.part.size,) for array in vars(ledger).values()):
            raise damaged(path, "its arrays differ in length")
        if any(array.dtype.kind not in "iu" for array in vars(ledger).values()):
            raise damaged(path, "its arrays do not hold whole numbers")
        return ledger

    def write(self, path: Path) -> None:
        arrays = {name: np.ascontiguousarray(array) for name, array in vars(self).items()}
        write_packed(path, save(arrays))

    @property
    def learnt_marks(self) -> NDArray[np.uint64]:
        return self.mark[np.isin(self.part, (TRAIN, VALIDATION))]


def marks(rows: Rows, features: Features) -> NDArray[np.uint64]:
    """A hash of each row's model inputs. Unlike Polars' own, it is the same in every release."""
    mark = np.zeros(len(rows), dtype=np.uint64)
    for column in model_inputs(rows, features.aligned, features.own).iter_columns():
        mark = (mark ^ _bits(column)) * np.uint64(0x9E3779B97F4A7C15)
        mark ^= mark >> np.uint64(29)
    return mark


def _bits(column: pl.Series) -> NDArray[np.uint64]:
    if column.dtype == pl.String:
        texts = column.fill_null("")
        codes = {
            text: int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
            for text in texts.unique()
        }
        return texts.replace_strict(codes, return_dtype=pl.UInt64).to_numpy()
    # Models see single precision, and a copy saved by another program may differ below it.
    single: NDArray[np.float32] = column.cast(pl.Float32).fill_nan(None).fill_null(
        np.inf
    ).to_numpy() + np.float32(0)
    return single.view(np.uint32).astype(np.uint64)
