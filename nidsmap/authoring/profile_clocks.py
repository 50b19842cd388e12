"""Find the columns that tell the time, and whether the rows follow one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from nidsmap.data.cells import Typist
from nidsmap.data.tally import Tally
from nidsmap.mapping.model import Field, Layout, Place

_CLOCK_WORDS = {"time", "timestamp", "ts", "epoch", "stime", "ltime", "date", "datetime", "clock"}
_MOMENT_WORDS = {"start", "started", "begin", "began", "end", "ended", "first", "last", "seen"}
_TICKS = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}
_YEARS_1995_TO_2050 = (7.9e8, 2.53e9)
_MONTH = 31 * 86_400
_DATE = (
    r"^([0-9]{1,4}[-/.]([0-9]{1,2}|[A-Za-z]{3})[-/.][0-9]{2,4}([ T:]|$)|[A-Za-z]{3} +[0-9]{1,2}\W)"
)
_DAYS = ("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y", "%b %d, %Y", "%d-%b-%Y")
_HOURS = ("%H:%M:%S.%f", "%H:%M", "%I:%M:%S %p", "%I:%M %p")
_NOWHERE = Place("", 0, ())


@dataclass(frozen=True)
class Clock:
    times: pl.Series
    unit: str = ""  # of a bare number
    formats: tuple[str, ...] = ()  # none for ISO 8601
    resolution: int | None = None
    doubt: str = ""


def numeric_clock(words: set[str], numbers: pl.Series, files: Sequence[slice]) -> Clock | None:
    """Time since 1970, whose size tells its unit, or a named clock that only ever rises."""
    present = numbers.drop_nulls().to_numpy()
    if not len(present := present[present > 0]):
        return None
    low, high = np.quantile(present, (0.01, 0.99))
    for unit, ticks in _TICKS.items():
        in_era = _YEARS_1995_TO_2050[0] < low / ticks <= high / ticks < _YEARS_1995_TO_2050[1]
        narrow = 0 < (high - low) / ticks < _MONTH and len(present) == numbers.count() > 20
        if in_era and (narrow or words & (_CLOCK_WORDS | _MOMENT_WORDS)):
            whole = bool((present % 1 == 0).all())
            return Clock(numbers, unit, resolution=1 if whole else None)
    if words & _CLOCK_WORDS and high < _YEARS_1995_TO_2050[0]:
        back = steps_back(numbers, files)
        if back is not None and back < 0.01:
            unit = next((unit for unit in _TICKS if unit in words), "")
            return Clock(numbers, unit or "s", doubt="" if unit else "seconds are a guess")
    return None


def written_clock(cells: pl.Series) -> Clock | None:
    """Dates, in the forms that read nearly all of them."""
    enough = 0.98 * cells.count()
    if not enough or cells.str.contains(_DATE).sum() < enough:
        return None
    readings: list[tuple[pl.Series, tuple[str, ...]]] = []
    examples = cells.drop_nulls().gather_every(max(1, cells.count() // 200))
    for day in ("", *_DAYS):
        forms = [f"{day} {hour}" for hour in _HOURS] if day else []
        formats = tuple(form for form in forms if _read(examples, form).count())
        if (formats or not day) and (times := _read(cells, *formats)).count() >= enough:
            readings.append((times, formats))
            if not day:
                break
    if not readings:
        return None
    # A capture lasts days; read the wrong way round, those days become months.
    times, formats = min(readings, key=lambda found: np.ptp(found[0].drop_nulls().to_numpy()))
    doubt = "day and month could be the other way round" if readings[1:] else ""
    return Clock(times, formats=formats, resolution=_tick(times), doubt=doubt)


def steps_back(times: pl.Series, files: Sequence[slice]) -> float | None:
    """The share of steps that go back, or None unless the rows show time order in every file."""
    back = moves = 0
    for rows in files:
        present = times[rows].drop_nulls().to_numpy()
        steps = np.diff(present)
        file_back, file_moves = int((steps < 0).sum()), int((steps != 0).sum())
        if len(present) < (rows.stop - rows.start) / 2:
            return None
        if file_back > 0.05 * file_moves:
            # A log is written as flows end, so its rows stray from their places, but not far.
            strayed = np.abs(np.argsort(present, kind="stable") - np.arange(len(present)))
            if np.quantile(strayed, 0.75) > 0.05 * len(present):
                return None
        back, moves = back + file_back, moves + file_moves
    return back / moves if moves >= 10 else None


def _tick(times: pl.Series) -> int | None:
    return next((tick for tick in (86_400, 60, 1) if (times % (tick * 10**6) == 0).all()), None)


def _read(cells: pl.Series, *formats: str) -> pl.Series:
    """Through the reader itself, so that a draft promises only what it will do."""
    field = Field("t", "t", "identifier", "time", "", _NOWHERE, formats=formats)
    layout = Layout("", "", "flow", "arbitrary", ("t",), {"t": field}, _NOWHERE)
    return Typist(layout, "", Tally()).type({"t": cells})[0]
