"""Write a list of the rows that are most worth labelling, for the user to fill in."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from nidsmap.data.columns import KEEP
from nidsmap.data.files import DataFile, locate
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.data.writing import check_output, write_table
from nidsmap.errors import NidsmapError
from nidsmap.learn.rows import Index
from nidsmap.learn.tabular.picking import pick_rows
from nidsmap.progress import Progress, silent
from nidsmap.workflows.answers import file_hash
from nidsmap.workflows.features import choose_features, require_inputs
from nidsmap.workflows.inputs import open_target
from nidsmap.workflows.loading import labelled_files, load_rows
from nidsmap.workflows.workspace import Workspace

_OFFERED = 4_000  # rows that are clustered, unless the list is long
_OFFERED_A_PICK = 10
_OUR_COLUMNS = ("file", "row", "label", "share", "file_hash", "synthetic")


@dataclass(frozen=True)
class Picked:
    tgt: str
    rows: int
    rows_read: int
    out: str
    synthetic: bool
    warnings: list[str]


def pick(
    workspace: Workspace,
    tgt: str,
    out: Path,
    count: int,
    *,
    tgt_data: Path | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Picked:
    if out.exists():
        raise NidsmapError(f"{out} exists, and may hold labels.", "Write to another file.")
    pairing = workspace.catalog.pairing(tgt, tgt)
    inputs = [locate(pairing.tgt, workspace.data, tgt_data)]
    check_output(out, inputs)
    labelled = labelled_files(open_target(workspace, pairing, tgt_data), unlabelled_too=True)
    features = choose_features(labelled.plans, leaks=False, wanted=(), own=True)
    require_inputs(pairing.tgt.name, features)
    loaded = load_rows(labelled, features, seed=seed, labels=False, progress=progress)
    data = loaded.data

    progress("Clustering rows", 0, None)
    most = max(_OFFERED, _OFFERED_A_PICK * count)
    offered = np.random.default_rng(seed).permutation(len(loaded.rows))[:most]
    picked, sizes = pick_rows(loaded.rows, offered, count, seed)
    parts = []
    for number in np.unique(loaded.file[picked]):
        file, here = labelled.files[number].file, loaded.file[picked] == number
        positions = loaded.position[picked[here]]
        ours = pl.DataFrame({"row": positions + 1, "share": sizes[here] / len(offered)}).select(
            pl.lit(file.name).alias("file"),
            "row",
            pl.lit(None, pl.String).alias("label"),
            pl.col("share").round(5),
            pl.lit(file_hash(labelled.digests[number])).alias("file_hash"),
            *([pl.lit(True).alias("synthetic")] if data.synthetic else []),
        )
        parts.append(ours.hstack(_cells(file, positions)))
    listed = pl.concat(parts, how="diagonal")
    rows = write_table([listed], out, inputs=inputs, synthetic=data.synthetic)
    warnings = data.named_warnings
    if rows < count:
        warnings.append(f"Found only {rows:,} different rows to list.")
    return Picked(data.dataset, rows, data.rows_read, str(out), data.synthetic, warnings)


def _cells(file: DataFile, positions: Index) -> list[pl.Series]:
    """These rows as the file words them, so that the user can judge them."""
    names = [name for name in file.layout.fields if name in file.present]
    found, count = [], 0
    for batch in read_batches(file, (), Tally(), keep=names, labels=False):
        found.append(batch.filter(np.isin(np.arange(count, count + batch.height), positions)))
        count += batch.height
    cells = pl.concat(found)
    return [
        cells[KEEP + name].alias(f"tgt.{name}" if name.lower() in _OUR_COLUMNS else name)
        for name in names
    ]
