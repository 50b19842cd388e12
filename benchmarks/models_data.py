"""Inputs of any size for `models.py`: the demo's traffic, repeated with other durations."""

import shutil
from pathlib import Path

import numpy as np
import polars as pl

from nidsmap.data.demo import write_dataset

DATASET = "UNSW-NB15"  # in its raw layout, which is in time order, so windows hold real history
GENERATED = 20_000
_DURATION, _CLOCKS = 6, (28, 29)


def flows(work: Path, rows: int, seed: int) -> Path:
    """A folder with one file. Hardly any row repeats, so skipping repeats gains nothing."""
    first, folder = work / f"generated-{seed}", work / f"flows-{seed}-{rows}"
    if folder.exists():
        return folder
    if not first.exists():
        write_dataset(DATASET, "raw", first, seed, GENERATED)
    draft = work / "draft"
    shutil.copytree(first, draft, dirs_exist_ok=True)
    (path,) = draft.glob("*.csv")
    cells = pl.read_csv(path, has_header=False, infer_schema=False)
    duration, clocks = pl.nth(_DURATION).cast(pl.Float64), pl.nth(_CLOCKS).cast(pl.Int64)
    span = int(np.ptp(cells.select(clocks).to_numpy())) + 1
    random = np.random.default_rng(seed)
    with path.open("wb") as file:
        for turn, start in enumerate(range(0, rows, GENERATED)):
            longer = (duration + random.uniform(0, 0.01, GENERATED)).round(6)
            copy = cells.with_columns(longer, clocks + turn * span)
            copy.head(rows - start).write_csv(file, include_header=False)
    return draft.rename(folder)
