"""Draw runs of rows from a dataset's files, in bounded time and memory however many there are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from nidsmap.data.batches import read_cells
from nidsmap.data.files import DataFile, is_prose
from nidsmap.data.inspection import inspect
from nidsmap.data.reading import common_codes, kept_rows
from nidsmap.data.recognition import recognise
from nidsmap.data.sources import Source, find_sources
from nidsmap.data.tables import sniff
from nidsmap.data.tally import Tally
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Dataset
from nidsmap.mapping.names import dataset_key
from nidsmap.workflows.sampling_rows import Part, Rows

MOST_FILES = 24
MOST_TRIED = 200
KEPT_ROWS = 12_000
KEPT_CELLS = 1_500_000
SCANNED_BATCHES = 48  # over all files; past its share, a file's sample is of its beginning
BATCH_BYTES = 1 << 20
ORDERED_RUN, UNORDERED_RUN = 1_000, 20  # only groups need a row's predecessors
_ROW, _LOT = "\0row", "\0lot"


def draw(path: Path, dataset: Dataset, layout: str = "") -> tuple[Rows | None, str]:
    """Rows of the commonest layout, or of the one named, and the first fault that was met."""
    faults: list[str] = []
    sources = list(find_sources(path))
    files = list(_open(sources, path, dataset, faults))
    files = [f for f in files if dataset_key(f.layout.name) == dataset_key(layout)] or files
    shapes = Counter((file.layout.name, file.present, file.ordered) for file in files)
    if not shapes:
        return None, next(iter(faults), f"There are no data files in {path}.")
    name, present, ordered = shapes.most_common(1)[0][0]
    files = [file for file in files if file.layout.name == name]
    parts: list[Part] = []
    labels: Counter[str] = Counter()
    rows = min(KEPT_ROWS, KEPT_CELLS // max(1, len(present)))
    for file in files:
        try:
            parts += _runs(file, rows // len(files), SCANNED_BATCHES // len(files), labels)
        except NidsmapError as error:
            faults.append(error.cause)
    if not parts:
        return None, next(iter(faults), f"{path} has no rows.")
    if files[0].name_label:  # a file that was not opened still has a label to be listed
        for source in sources:
            if _suffixes(source) == _suffixes(files[0].table.source):
                labels[
                    replace(files[0], table=replace(files[0].table, source=source)).name_label
                ] += 0
    parts = [replace(part, cells=_only(part.cells, present)) for part in parts]
    return Rows(files[0].layout, present, ordered, parts, labels), next(iter(faults), "")


def _suffixes(source: Source) -> str:
    return Path(source.base_name).suffix.lower()


def _only(cells: pl.DataFrame, names: frozenset[str]) -> pl.DataFrame:
    blank = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
    return pl.DataFrame({name: cells.get_column(name, default=blank) for name in sorted(names)})


def _open(
    sources: Sequence[Source], path: Path, dataset: Dataset, faults: list[str]
) -> Iterator[DataFile]:
    """Files spread evenly through the folder; others stand in for those that cannot be read."""
    spread = (np.linspace(0, len(sources) - 1, n).round() for n in (MOST_FILES, MOST_TRIED))
    opened = 0
    for at in dict.fromkeys(int(at) for places in spread for at in places) if sources else ():
        source, is_log = sources[at], False
        try:
            if (source.path != path or source.member) and is_prose(source):
                continue
            table, head = sniff(source)
            is_log = table.is_log
            yield inspect(recognise(table, head, dataset), head)
        except NidsmapError as error:
            if not is_log or len(sources) == 1:  # a sensor keeps many kinds of log in one folder
                faults.append(error.cause)
            continue
        if (opened := opened + 1) == MOST_FILES:
            return


def _runs(file: DataFile, quota: int, batches: int, labels: Counter[str]) -> list[Part]:
    """Whole runs, drawn evenly from the rows that were scanned."""
    length = max(1, min(quota, ORDERED_RUN if file.ordered else UNORDERED_RUN))
    only = {
        file.positions[n]: values for n, values in file.layout.only.items() if n in file.present
    }
    columns = {*file.positions.values(), *file.label_positions}
    dice, lots, seen = np.random.default_rng(0), np.empty(0), 0
    kept: list[pl.DataFrame] = []
    with closing(read_cells(file.table, columns, Tally(), size=BATCH_BYTES)) as found:  # type: ignore[type-var]
        for _, cells in zip(range(max(1, batches)), found, strict=False):
            cells = kept_rows(cells, only, Tally())
            labels.update(_label_texts(file, cells))
            rows = np.arange(seen, seen := seen + cells.height)
            lots = np.append(lots, dice.random(-(-seen // length) - len(lots)))
            cells = cells.with_columns(pl.Series(_ROW, rows), pl.Series(_LOT, lots[rows // length]))
            # One run is spare, since the file's last may be short.
            best = np.sort(lots)[: quota // length + 1].max(initial=0)
            kept = [pl.concat([*kept, cells]).filter(pl.col(_LOT) <= best)]
    if not seen:
        return []
    sample = kept[0]
    breaks = np.flatnonzero((np.diff(sample[_ROW].to_numpy()) != 1) & file.ordered) + 1
    sample = pl.DataFrame({name: sample[str(at)] for name, at in file.positions.items()})
    spans = zip([0, *breaks], [*breaks, sample.height], strict=True)
    return [Part(sample[int(start) : int(stop)], file.decimal_marks) for start, stop in spans]


def _label_texts(file: DataFile, cells: pl.DataFrame) -> Counter[str]:
    if not file.label_positions:
        return Counter({file.name_label: cells.height} if file.name_label else {})
    counts: Counter[str] = Counter()
    codes = {"", *common_codes(file.layout)}
    for *texts, rows in cells.group_by([str(at) for at in file.label_positions]).len().iter_rows():
        words = ((text or "").strip() for text in texts)
        counts[" ".join(word for word in words if word not in codes)] += rows
    return counts
