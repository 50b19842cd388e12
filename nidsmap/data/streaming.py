"""Run groups over a long file in batches, with the same result as over all of it at once."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import accumulate, chain
from typing import IO, cast

import polars as pl

from nidsmap.data.blocks import ahead
from nidsmap.data.datafile import DataFile
from nidsmap.data.expressions import Evaluator, History
from nidsmap.errors import NidsmapError

BATCH_ROWS = 100_000
SPOOL_BYTES = 64 << 20
_NEVER = 2**62


def stream_groups(
    file: DataFile, batches: Iterable[pl.DataFrame], select: Callable[[Evaluator], pl.DataFrame]
) -> Iterator[pl.DataFrame]:
    """A row is given out once no unread row is earlier than it, and kept while groups reach it."""
    held: list[pl.DataFrame] = []
    history = History()
    given = carried = 0  # `given` counts the held rows that are only history
    for batch, horizon in _with_horizons(_gathered(batches), file):
        held.append(batch)
        # Waiting for as many rows as are carried keeps the total work linear.
        if horizon is not None and sum(map(len, held)) < 2 * carried:
            continue
        frame = pl.concat(held, rechunk=True)
        clock, evaluator = frame[file.layout.time], Evaluator(frame, history)
        ready = frame.height
        if horizon is not None and len(late := (clock[given:] > horizon).arg_true()):
            ready = given + late[0]
        aligned = select(evaluator)[given:ready]
        if horizon is not None:
            kept, history = evaluator.history(min(horizon, _least(clock[ready:])), ready)
            held = [frame[kept], frame[ready:]]
            given, carried = len(kept), sum(map(len, held))
        del evaluator
        yield from aligned.iter_slices(2 * BATCH_ROWS)


def _gathered(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    held: list[pl.DataFrame] = []
    for batch in batches:
        held.append(batch)
        if sum(map(len, held)) >= BATCH_ROWS:
            yield pl.concat(held, rechunk=True)
            held = []
    if held:
        yield pl.concat(held, rechunk=True)


def _with_horizons(
    batches: Iterator[pl.DataFrame], file: DataFile
) -> Iterator[tuple[pl.DataFrame, int | None]]:
    """Each batch with the earliest time in all later ones, since logs step back.

    Typed batches wait in a nameless temporary file, which costs far less than parsing twice.
    """
    first, second = next(batches, None), next(batches, None)
    if first is None or second is None:
        yield from [] if first is None else [(first, None)]
        return
    sizes, earliest = [], []
    with _spool(file) as spool:
        for batch in chain([second], batches):
            earliest.append(_least(batch[file.layout.time]))
            sizes.append(spool.write(batch.write_ipc_stream(None, compression="lz4").getbuffer()))
        spool.seek(0)
        horizons = [*reversed(list(accumulate(reversed(earliest), min))), None]
        with closing(ahead(pl.read_ipc_stream(spool.read(size)) for size in sizes)) as rest:
            yield from zip(chain([first], rest), horizons, strict=True)


@contextmanager
def _spool(file: DataFile) -> Iterator[IO[bytes]]:
    try:
        with tempfile.SpooledTemporaryFile(SPOOL_BYTES) as spool:
            yield spool
    except OSError as error:
        raise NidsmapError(
            f"Cannot set rows of {file.name} aside in a temporary file: {error.strerror}.",
            "Free some space, or set TMPDIR to a folder that has it.",
        ) from error


def _least(times: pl.Series) -> int:
    return _NEVER if (least := times.min()) is None else cast(int, least)
