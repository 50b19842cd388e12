"""Run groups over a long file in batches, with the same result as over all of it at once."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import cast

import polars as pl

from nidsmap.data.datafile import DataFile
from nidsmap.data.expressions import Evaluator
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.mapping.plan import Expr

BATCH_ROWS = 100_000
_NEVER = 2**62


def stream_groups(
    file: DataFile, batches: Iterable[pl.DataFrame], select: Callable[[Evaluator], pl.DataFrame]
) -> Iterator[pl.DataFrame]:
    """A row is given out once no unread row is earlier than it, and kept while groups reach it."""
    held: list[pl.DataFrame] = []
    settled: dict[Expr, pl.Series] = {}
    earliest: list[tuple[int, int]] = []
    given = read = fresh = carried = 0  # `given` counts the held rows that are only history
    for batch in batches:
        # Waiting for as many rows as are carried keeps the total work linear.
        if fresh >= max(BATCH_ROWS, carried):
            earliest = earliest or _earliest_times(file)
            horizon = min((time for end, time in earliest if end > read), default=_NEVER)
            frame = pl.concat(held, rechunk=True)
            clock, evaluator = frame[file.layout.time], Evaluator(frame, settled)
            unsure = (clock[given:] > horizon).arg_true()
            ready = given + unsure[0] if len(unsure) else frame.height
            yield from select(evaluator)[given:ready].iter_slices(BATCH_ROWS)

            history = evaluator.reach(min(horizon, _least(clock[ready:])))[:ready]
            settled = {e: rows[:ready].filter(history) for e, rows in evaluator.aggregates.items()}
            held = [frame[:ready].filter(history), frame[ready:]]
            given, fresh, carried = held[0].height, 0, sum(map(len, held))
        held.append(batch)
        read, fresh = read + batch.height, fresh + batch.height
    if held:
        evaluator = Evaluator(pl.concat(held, rechunk=True), settled)
        yield from select(evaluator)[given:].iter_slices(BATCH_ROWS)


def _earliest_times(file: DataFile) -> list[tuple[int, int]]:
    """For each batch, the count of rows up to its end and its earliest time: logs step back."""
    clock = file.layout.time
    batches = read_batches(file, [clock], Tally(), labels=False)
    heights, times = zip(*((batch.height, _least(batch[clock])) for batch in batches), strict=True)
    return list(zip(accumulate(heights), times, strict=True))


def _least(times: pl.Series) -> int:
    return _NEVER if (least := times.min()) is None else cast(int, least)
