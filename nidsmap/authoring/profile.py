"""Sample a file or folder that no mapping describes yet."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl

from nidsmap.data.batches import read_cells
from nidsmap.data.files import is_prose
from nidsmap.data.headings import numbered_apart
from nidsmap.data.sources import find_sources
from nidsmap.data.tables import Row, Table, sniff
from nidsmap.data.tally import Tally
from nidsmap.errors import NidsmapError
from nidsmap.mapping.names import column_key
from nidsmap.progress import Progress, silent

SAMPLE_ROWS = 10_000
SCANNED_CELLS = 40_000_000  # over all files; past its share, a file's sample is of its beginning
MAX_COLUMNS = 2_000
_LEAST_ROWS = 20
_BATCH_BYTES = 4 << 20


@dataclass
class Form:
    """Files with the same columns. A column is known by its name's `column_key`."""

    names: Row
    head: list[Row]  # the first rows of the first table
    tables: list[Table] = field(default_factory=list)
    files: list[int] = field(default_factory=list)  # places in `Profile.samples`

    @property
    def positions(self) -> dict[str, int]:
        return {key: at for at, name in enumerate(self.names) if (key := column_key(name))}

    @property
    def headerless(self) -> bool:
        return not all(table.has_header for table in self.tables)


@dataclass(frozen=True)
class Profile:
    forms: list[Form]
    names: dict[str, str]  # by key
    cells: dict[str, pl.Series]  # by key: trimmed text, null where empty or not in the file
    samples: list[slice]  # each file's rows among the cells, in file order


def profile(path: Path, progress: Progress = silent) -> Profile:
    forms = _forms(path)
    names: dict[str, str] = {}
    for form in forms:
        for key, at in form.positions.items():
            names.setdefault(key, form.names[at])
    if len(names) > MAX_COLUMNS:
        raise NidsmapError(
            f"{path} has {len(names):,} columns, and the limit is {MAX_COLUMNS:,}.",
            "Check that rows and columns are not swapped, or keep fewer columns.",
        )
    numbers = {key: str(number) for number, key in enumerate(names)}
    count = sum(len(form.tables) for form in forms)
    frames: list[pl.DataFrame] = []
    samples: list[slice] = []
    for form in forms:
        renamed = [pl.col(str(at)).alias(numbers[key]) for key, at in form.positions.items()]
        for table in form.tables:
            progress("Sampling", len(frames), count)
            frames.append(_sample(table, count).select(renamed))
            start = samples[-1].stop if samples else 0
            form.files.append(len(samples))
            samples.append(slice(start, start + frames[-1].height))
    if not samples[-1].stop:
        raise NidsmapError(f"{path} has a header but no rows.", "Export or download it again.")
    rows = pl.concat(frames, how="diagonal").select(pl.all().str.strip_chars().replace("", None))
    return Profile(forms, names, {key: rows[n].rechunk() for key, n in numbers.items()}, samples)


def count_values(table: Table, positions: Sequence[int]) -> Counter[Row]:
    """How often these columns hold each combination of texts, over all rows."""
    counts: Counter[Row] = Counter()
    for batch in read_cells(table, positions, Tally()):
        grouped = batch.group_by([str(at) for at in positions], maintain_order=True).len()
        for *texts, rows in grouped.iter_rows():
            counts[tuple((text or "").strip() for text in texts)] += rows
    return counts


def _forms(path: Path) -> list[Form]:
    headed: dict[Row, Form] = {}
    bare: dict[int, list[tuple[Table, list[Row]]]] = defaultdict(list)
    for source in find_sources(path):
        if (source.path != path or source.member) and is_prose(source):
            continue
        table, head = sniff(source)
        if not table.has_header:
            bare[len(table.names)].append((table, head))
            continue
        names = tuple(numbered_apart(table.names))
        headed.setdefault(tuple(map(column_key, names)), Form(names, head)).tables.append(table)
    forms = list(headed.values())
    for width, found in bare.items():
        # Often only the first part of a split file has the header.
        twins = [
            form for form in headed.values() if len(form.names) == len(form.positions) == width
        ]
        if len(twins) != 1:
            stem = "column" if len(bare) == 1 else f"of{width}_column"
            twins = [Form(tuple(f"{stem}_{at + 1}" for at in range(width)), found[0][1])]
            forms += twins
        twins[0].tables += [table for table, _ in found]
    if not forms:
        raise NidsmapError(f"There are no data files in {path}.", "Name a data file or its folder.")
    return forms


def _sample(table: Table, files: int) -> pl.DataFrame:
    """An even random draw from the rows that were scanned, in file order."""
    columns = range(len(table.names))
    quota, budget = max(_LEAST_ROWS, SAMPLE_ROWS // files), SCANNED_CELLS // files
    dice, lots = np.random.default_rng(0), np.empty(0)
    kept = pl.DataFrame(schema={str(at): pl.String for at in columns})
    for batch in read_cells(table, columns, Tally(), size=_BATCH_BYTES):
        lots = np.concatenate((lots, dice.random(batch.height)))
        drawn = np.sort(np.argsort(lots)[:quota])
        kept, lots = pl.concat((kept, batch))[drawn], lots[drawn]
        if (budget := budget - batch.height * batch.width) < 0:
            break
    return kept
