"""Keep a bounded, even draw of whole blocks from a stream of rows."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

ROW_BUDGET = 500_000
DRAW_BLOCK = 1_000

_TICKET = "$ticket"


class Draw:
    """Every block gets a seeded random ticket, and the lowest tickets that fit the budget win.

    So each part of each file has the same chance, in one pass, however the rows were batched.
    """

    def __init__(self, budget: int, seed: int) -> None:
        self._budget = budget
        self._block = max(1, min(DRAW_BLOCK, budget // 50))
        self._seed = seed
        self._frames: list[pl.DataFrame] = []
        self._losing: int | None = None  # the lowest ticket known to have lost

    @property
    def applied(self) -> bool:
        return self._losing is not None

    def add(self, batch: pl.DataFrame, file: int, positions: NDArray[np.int64]) -> None:
        blocks, block_of_row = np.unique(positions // self._block, return_inverse=True)
        tickets = np.array(
            [np.random.default_rng([self._seed, file, n]).integers(2**62) for n in blocks], np.int64
        )
        self._frames.append(
            self._winning(batch.with_columns(pl.Series(_TICKET, tickets[block_of_row])))
        )
        if self._held() > 1.25 * self._budget:
            self._prune()

    def frames(self) -> list[pl.DataFrame]:
        """The rows drawn, in the order that they came."""
        self._prune()
        return [frame.drop(_TICKET) for frame in self._frames]

    def _held(self) -> int:
        return sum(frame.height for frame in self._frames)

    def _winning(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame if self._losing is None else frame.filter(pl.col(_TICKET) < self._losing)

    def _prune(self) -> None:
        if self._held() > self._budget:
            tickets = np.concatenate([frame[_TICKET].to_numpy() for frame in self._frames])
            self._losing = int(np.partition(tickets, self._budget)[self._budget])
            self._frames = [kept for frame in self._frames if (kept := self._winning(frame)).height]
