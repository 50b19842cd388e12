"""Backward-looking aggregates: each row sees only earlier rows of its group, and itself."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

_FOLDS = {"sum": (np.add, 0.0), "min": (np.fmin, np.nan), "max": (np.fmax, np.nan)}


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
    ) -> None:
        self._span, self._size, self._clock = span, size, clock
        self._is_session = span == "idle"
        rows = _arrange(clock, by, senders, receivers)
        self._order, self._swapped = rows["row"], rows["swapped"].to_numpy()
        self._time = rows["time"].cast(pl.Int64).to_numpy()
        self._index = np.arange(len(rows))
        self._restore = pl.repeat(None, len(clock), dtype=pl.UInt32, eager=True).scatter(
            self._order, pl.Series(self._index, dtype=pl.UInt32)
        )
        key, place = (rows[name].cast(pl.Int64).to_numpy() for name in ("key", "place"))
        microseconds = round(size * 1e6)
        if self._is_session:
            begins = (np.diff(key, prepend=-1) != 0) | (
                np.diff(self._time, prepend=0) > microseconds
            )
            self._start = np.maximum.accumulate(np.where(begins, self._index, 0))
            return
        if span == "rows":
            earliest = np.maximum(place - int(size) + 1, 0)
        else:
            times = clock.drop_nulls().cast(pl.Int64).sort().to_numpy()
            earliest = np.searchsorted(times, self._time - microseconds, side="right")
        self._start = np.searchsorted(key * len(clock) + place, key * len(clock) + earliest)

    def forward(self) -> pl.Series:
        """Whether each row's sender is the one that began its session."""
        return pl.Series(self._swapped == self._swapped[self._start]).gather(self._restore)

    def reach(self, time: int) -> pl.Series:
        """Which rows might lie in the window of a row at `time` or later."""
        if self._span == "rows":
            before = self._clock.filter(self._clock <= time).top_k(int(self._size)).min()
            return self._clock >= (time if before is None else before)
        since = time - round(self._size * 1e6)
        if not self._is_session:
            return self._clock > since
        last_rows = np.searchsorted(self._start, self._start, side="right") - 1
        return pl.Series(self._time[last_rows] >= since).gather(self._restore)

    def aggregate(self, function: str, values: pl.Series, where: pl.Series) -> pl.Series:
        values = values.gather(self._order)
        counted = (values.is_not_null() & where.gather(self._order).fill_null(False)).to_numpy()
        if function in ("first", "last"):
            picked = self._first(counted) if function == "first" else self._last(counted)
            result = values.gather(pl.Series(picked).set(pl.Series(picked < 0), None))
        elif function == "gap":
            previous = np.concatenate([[-1], self._last(counted)])[:-1]
            known = counted & (previous >= self._start)
            result = pl.Series(np.where(known, self._time - self._time[previous], np.nan))
        elif function == "count":
            result = pl.Series(self._count(counted), dtype=pl.Float64)
        else:
            result = pl.Series(self._statistic(function, values.to_numpy(), counted))
        return (result.fill_nan(None) if result.dtype.is_float() else result).gather(self._restore)

    def _statistic(
        self, function: str, values: NDArray[np.float64], counted: NDArray[np.bool_]
    ) -> NDArray[np.float64]:
        if function in _FOLDS:
            return self._fold(function, values, counted)
        count = self._count(counted)
        with np.errstate(all="ignore"):
            if function == "mean":
                return self._fold("sum", values, counted) / count
            if self._is_session:
                # Measured from the session's first value, squares do not swamp the spread.
                values = values - values[self._first(counted)]
            total, squares = (self._fold("sum", v, counted) for v in (values, values * values))
            variance = np.maximum(squares - total * total / count, 0) / (count - 1)
        return np.where(count > 1, np.sqrt(np.abs(variance)), np.nan)

    def _count(self, counted: NDArray[np.bool_]) -> NDArray[np.int64]:
        running = np.cumsum(counted)
        return np.asarray(running - running[self._start] + counted[self._start], np.int64)

    def _last(self, counted: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The latest counted row of each window, or -1."""
        latest = np.maximum.accumulate(np.where(counted, self._index, -1))
        return np.where(latest >= self._start, latest, -1)

    def _first(self, counted: NDArray[np.bool_]) -> NDArray[np.int64]:
        upcoming = np.minimum.accumulate(np.where(counted, self._index, len(counted))[::-1])[::-1]
        earliest = upcoming[self._start]
        return np.where(earliest <= self._index, earliest, -1)

    @cached_property
    def _sessions(self) -> pl.DataFrame:
        return pl.DataFrame({"session": pl.Series(self._start).set_sorted()})

    def _fold(
        self, function: str, values: NDArray[np.float64], counted: NDArray[np.bool_]
    ) -> NDArray[np.float64]:
        combine, nothing = _FOLDS[function]
        if self._is_session:
            blank = {"sum": 0.0, "min": np.inf, "max": -np.inf}[function]
            frame = self._sessions.with_columns(value=np.where(counted, values, blank))
            running = getattr(pl.col("value"), f"cum_{function}")().over("session")
            folded = frame.select(running).to_series().to_numpy()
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


def _arrange(
    clock: pl.Series,
    by: Sequence[pl.Series],
    senders: Sequence[pl.Series],
    receivers: Sequence[pl.Series],
) -> pl.DataFrame:
    """The rows with whole keys, by key and time, each with its `place` in the file's time order."""
    columns = {f"by{i}": key for i, key in enumerate(by)}
    keys = [pl.col(name) for name in columns]
    swapped = pl.lit(False)
    ends = []
    for i, (sender, receiver) in enumerate(zip(senders, receivers, strict=True)):
        columns |= {f"sender{i}": sender, f"receiver{i}": receiver}
        ends.append((pl.col(f"sender{i}"), pl.col(f"receiver{i}")))
    for first, second in reversed(ends):
        swapped = (first > second) | ((first == second) & swapped)
    for first, second in ends:
        for kept, other in ((first, second), (second, first)):
            keys.append(pl.when("swapped").then(other).otherwise(kept).alias(f"end{len(keys)}"))
    key = pl.col("place").first().over(keys) if keys else pl.lit(0)
    return (
        pl.DataFrame({"time": clock, **columns})
        .with_row_index("row")
        .sort("time", maintain_order=True, nulls_last=True)
        .with_row_index("place")
        .drop_nulls()
        .with_columns(swapped=swapped)
        .select("row", "place", "time", "swapped", key=key)
        .sort("key", maintain_order=True)
    )
