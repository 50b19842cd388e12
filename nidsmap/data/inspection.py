"""What a file's first rows show: its decimal mark, whether its columns fit, and its order."""

import re
from contextlib import closing
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.data.cells import Typist
from nidsmap.data.datafile import DataFile
from nidsmap.data.numbers import decimal_marks
from nidsmap.data.reading import read_batches
from nidsmap.data.recognition import lacking
from nidsmap.data.tables import Row
from nidsmap.data.tally import Tally, shown
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Layout
from nidsmap.mapping.units import factor

CLOCK_BYTES = 2 << 20
_NOT_JOINED = {"time": re.compile(r"[\d.]+,[\d,.]+"), "number": re.compile(r"[-\d,.]+,0\d[\d,.]*")}


def inspect(file: DataFile, sample: list[Row]) -> DataFile:
    fields = file.layout.fields
    numeric = [at for name, at in file.positions.items() if fields[name].kind in ("number", "time")]
    marks = frozenset(".")  # the other formats prescribe it
    if file.table.format in ("delimited", "parquet"):
        marks = decimal_marks({row[at] for row in sample for at in numeric})
        if file.layout.joiner == ",":
            _check_joined_by_commas(file, sample)
    if not marks and file.table.separator == ";":
        marks = frozenset(".,")  # where semicolons are usual, so is `1.234` for a thousand
    file = replace(file, decimal_marks=marks - {file.layout.joiner})
    if not file.table.has_header and sample:
        _check_columns(file, sample)
    return _with_order(file) if file.layout.order == "time" else file


def _check_joined_by_commas(file: DataFile, sample: list[Row]) -> None:
    """No clock has two readings, and no reading starts with a spare zero."""
    for name, at in file.positions.items():
        pattern = _NOT_JOINED.get(file.layout.fields[name].kind)
        if pattern and (cell := next(filter(pattern.fullmatch, (r[at] for r in sample)), None)):
            raise NidsmapError(
                f"{file.name}: {shown(cell)} in `{name}` has a decimal or thousands comma, "
                f"but in {file.layout.dataset} data a comma joins repeated values.",
                "Save the file with decimal points and no thousands separators.",
            )


def _check_columns(file: DataFile, sample: list[Row]) -> None:
    """A width proves little, so numbers must stand where the layout has them."""
    typist = Typist(file.layout, file.name, Tally(), file.decimal_marks)
    typist.type(
        {
            name: pl.Series([row[at] for row in sample])
            for name, at in file.positions.items()
            if file.layout.fields[name].kind == "number"
        }
    )
    typist.check(len(sample))


def _with_order(file: DataFile) -> DataFile:
    clock = file.layout.time
    if absent := lacking(file):
        note = f"it lacks {len(absent)} of the layout's columns, so it is taken for a sample"
        return replace(file, order_note=note)
    if clock not in file.positions:
        return replace(file, ordered=True)
    with closing(read_batches(file, [clock], Tally(), labels=False, size=CLOCK_BYTES)) as batches:
        try:
            batch = next(batches, None)
        except NidsmapError:
            return replace(file, order_note=f"its clock `{clock}` cannot be read")
    if batch is None:
        return replace(file, ordered=True)
    times = batch[clock].drop_nulls().to_numpy()
    if len(times) <= batch.height / 2:
        return replace(file, order_note=f"its clock `{clock}` is mostly empty or unreadable")
    if fault := _disorder(times):
        return replace(file, order_note=f"its clock `{clock}` shows that the rows are {fault}")
    if _is_rounded(times, file.layout, clock):
        note = f"its clock `{clock}` has been rounded, as by a spreadsheet or a narrower type"
        return replace(file, order_note=note)
    return replace(file, ordered=True, clocked=True)


def _is_rounded(times: NDArray[np.int64], layout: Layout, clock: str) -> bool:
    """Whether it ticks too coarsely to time a flow by its packets, or a window by its flows."""
    field = layout.fields[clock]
    tick = (field.resolution or 0) * float(factor(field.unit or "s", "us"))
    coarse = 10**6 if layout.row == "packet" else 10**7
    ties = len(times) >= 20 and (np.diff(times) == 0).mean() > 0.5
    return bool(ties and 0 < tick < coarse <= np.gcd.reduce(times))


def _disorder(times: NDArray[np.int64]) -> str:
    """A log may step back often, but by little; shuffled rows leap across the whole span."""
    steps = np.diff(times)
    back, moves = int((steps < 0).sum()), int((steps != 0).sum())
    if back < 3 or back < 0.3 * moves:
        return ""
    if back > 0.75 * moves:
        return "in reverse"
    low, high = np.quantile(times, (0.1, 0.9))
    leaps = np.abs(steps) > (high - low) / 10
    return "shuffled" if leaps.mean() > 0.4 else ""
