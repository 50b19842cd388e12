"""Backward-looking aggregates: each row sees only earlier rows of its group, and itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.data.arranging import arrange

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_FOLDS = {"sum": (np.add, 0.0), "min": (np.fmin, np.nan), "max": (np.fmax, np.nan)}


@dataclass(frozen=True)
class Totals:
    """Running totals that let one row stand for its whole session so far."""

    rows: pl.Series  # the rows that have them
    columns: list[pl.Series]  # one for each running step, in the order that they are asked for


class Windows:
    """The rows that each row of one file sees.

    Rows are arranged by key and then by time, so that every window is a run that ends at its own
    row and begins at `_start`.
    """

    def __init__(
        self,
        span: str,
        size: float,
        clock: pl.Series,
        by: Sequence[pl.Series],
        senders: Sequence[pl.Series] = (),
        receivers: Sequence[pl.Series] = (),
        earlier: Totals | None = None,
    ) -> None:
        self._span, self._size, self._clock = span, size, clock
        self._is_session = span == "idle"
        rows = arrange(clock, by, senders, receivers)
        self._order, self._swapped = rows["row"], rows["swapped"]
        self._time = rows["time"].cast(pl.Int64).to_numpy()
        self._index = np.arange(len(rows), dtype=np.int32)
        self._restore = pl.repeat(None, len(clock), dtype=pl.UInt32, eager=True).scatter(
            self._order, pl.Series(self._index, dtype=pl.UInt32)
        )
        self._running: list[pl.Series] = []
        self._earlier = iter(earlier.columns if earlier else ())
        self._resumed = self._restore.gather(earlier.rows if earlier else [])
        key, place = (rows[name].cast(pl.Int64).to_numpy() for name in ("key", "place"))
        microseconds = round(size * 1e6)
        if self._is_session:
            silences = np.diff(self._time, prepend=0) > microseconds
            begins = (np.diff(key, prepend=-1) != 0) | silences
            begins[self._resumed.to_numpy()] = True
            self._start = np.maximum.accumulate(np.where(begins, self._index, 0), dtype=np.intp)
            return
        if span == "rows":
            earliest = np.maximum(place - int(size) + 1, 0)
        else:
            times = clock.drop_nulls().cast(pl.Int64).sort().to_numpy()
            earliest = np.searchsorted(times, self._time - microseconds, side="right")
        self._start = np.searchsorted(key * len(clock) + place, key * len(clock) + earliest)

    def forward(self) -> pl.Series:
        """Whether each row's sender is the one that began its session."""
        return (self._swapped == self._pick("first", self._swapped)).gather(self._restore)

    def reach(self, time: int, given: int) -> pl.Series:
        """Which of the first `given` rows a later row might need, if it is at `time` or after."""
        clock = self._clock[:given]
        if self._span == "rows":
            before = self._clock.filter(self._clock <= time).top_k(int(self._size)).min()
            return clock >= (time if before is None else before)
        since = time - round(self._size * 1e6)
        if not self._is_session:
            return clock > since
        past = (self._time <= time) & (self._order < given).to_numpy()
        summed_up = np.append(past[1:] & (self._start[1:] == self._start[:-1]), False)[: len(past)]
        return pl.Series((self._time >= since) & ~summed_up).gather(self._restore[:given])

    def totals(self, kept: pl.Series, time: int) -> Totals | None:
        """For a frame that begins with the `kept` rows, and gains none earlier than `time`."""
        if not self._is_session:
            return None
        places = self._restore.gather(kept)
        rows = (places.is_not_null() & (self._clock.gather(kept) <= time)).arg_true()
        return Totals(rows, [column.gather(places.gather(rows)) for column in self._running])

    def aggregate(self, function: str, values: pl.Series, where: pl.Series) -> pl.Series:
        if function in ("first", "last"):
            result = self._pick(function, _only(values, where).gather(self._order))
            result = result.fill_nan(None) if result.dtype.is_float() else result
            return result.gather(self._restore)
        order = self._order.to_numpy()
        counted = (values.is_not_null() & where.fill_null(False)).to_numpy().take(order)
        if function == "gap":
            numbers = self._gaps(counted)
        elif function == "count":
            numbers = self._count(counted)
        else:
            numbers = self._statistic(function, values.fill_null(0).to_numpy().take(order), counted)
        return pl.Series(np.append(numbers, np.nan).take(self._places), nan_to_null=True)

    @cached_property
    def _places(self) -> NDArray[np.intp]:
        """Each row's place in the arrangement, or one past its end."""
        return self._restore.fill_null(len(self._index)).to_numpy().astype(np.intp)

    def _gaps(self, counted: Flags) -> Floats:
        times = _only(pl.Series(self._time), pl.Series(counted))
        if self._is_session:
            before, seen = self._pick("last", times), self._start < self._index
        else:
            before, seen = times.forward_fill(), self._count(counted) > 1
        return np.where(seen, (times - before.shift()).cast(pl.Float64).to_numpy(), np.nan)

    def _statistic(self, function: str, values: Floats, counted: Flags) -> Floats:
        if function in _FOLDS:
            return self._fold(function, values, counted)
        count = self._count(counted)
        with np.errstate(all="ignore"):
            if function == "mean":
                return self._fold("sum", values, counted) / count
            if self._is_session:
                # Measured from the session's first value, squares do not swamp the spread.
                first = self._pick("first", _only(pl.Series(values), pl.Series(counted)))
                values = values - first.to_numpy()
            total, squares = (self._fold("sum", v, counted) for v in (values, values * values))
            variance = np.maximum(squares - total * total / count, 0) / (count - 1)
        return np.where(count > 1, np.sqrt(np.abs(variance)), np.nan)

    def _resume(self, values: pl.Series) -> pl.Series:
        """Every running step begins here, and ends in `_note`."""
        totals = next(self._earlier, None)
        if totals is None or totals.is_empty():
            return values
        return values.clone().scatter(self._resumed, totals)

    def _note(self, running: pl.Series) -> pl.Series:
        if self._is_session:
            self._running.append(running)
        return running

    def _count(self, counted: Flags) -> Floats:
        return self._whole_sums(self._resume(pl.Series(counted.astype(np.float64))).to_numpy())

    def _whole_sums(self, values: Floats) -> Floats:
        """The difference of two running sums, which is exact for whole numbers below 2**53."""
        running = np.cumsum(values)
        running -= (running - values).take(self._start)
        return self._note(pl.Series(running)).to_numpy()

    def _pick(self, function: str, values: pl.Series) -> pl.Series:
        """The first or last value of each window."""
        values = self._resume(values)
        places = _only(pl.Series(self._index), values.is_not_null())
        if function == "first":
            picked = places.backward_fill().gather(self._start)
            return self._note(values.gather(_only(picked, picked <= pl.Series(self._index))))
        picked = places.forward_fill()
        return self._note(values.gather(_only(picked, picked >= pl.Series(self._start))))

    @cached_property
    def _sessions(self) -> pl.DataFrame:
        return pl.DataFrame({"session": pl.Series(self._start).set_sorted()})

    def _fold(self, function: str, values: Floats, counted: Flags) -> Floats:
        combine, nothing = _FOLDS[function]
        if self._is_session:
            blank = {"sum": 0.0, "min": np.inf, "max": -np.inf}[function]
            values = self._resume(pl.Series(np.where(counted, values, blank))).to_numpy()
            if function == "sum" and _are_whole(values):
                return self._whole_sums(values)
            frame = self._sessions.with_columns(value=values)
            running = getattr(pl.col("value"), f"cum_{function}")().over("session")
            folded = self._note(frame.select(running).to_series()).to_numpy()
            return np.where(np.isinf(folded), np.nan, folded)
        # Split each window into runs of 1, 2, 4... rows. Unlike the difference of two running
        # sums, this lets no value outside a window disturb its result.
        runs = np.where(counted, values, nothing)
        result = np.full(len(runs), nothing)
        end, length = self._index.copy(), self._index - self._start + 1
        for power in range(int(length.max(initial=0)).bit_length()):
            step, takes = 1 << power, np.flatnonzero(length >> power & 1)
            result[takes] = combine(result[takes], runs[end[takes]])
            end[takes] -= step
            runs[step:] = combine(runs[step:], runs[:-step])
        return result


def _are_whole(values: Floats) -> bool:
    return bool(
        np.abs(values).max(initial=0) * len(values) < 2**53 and (values == values.round()).all()
    )


def _only(values: pl.Series, where: pl.Series) -> pl.Series:
    return values.set(where.ne_missing(True), None)
