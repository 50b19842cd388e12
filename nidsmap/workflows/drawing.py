"""Keep a bounded, even draw of whole blocks from a stream of rows."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.data.columns import ATTACK, LABEL
from nidsmap.workflows.drawing_rare import Reserve

ROW_BUDGET = 500_000
DRAW_BLOCK = 1_000
RARE_SHARE = 0.2  # the most of a budget that may be spent on keeping every label
HISTORY = 64  # rows before a labelled one that are kept with it

_TICKET, _LABELLED = "$ticket", "$labelled"
_TICKETS = 2**62


class Draw:
    """Every block gets a seeded random ticket, and the lowest tickets that fit the budget win.

    So each part of each file has the same chance, in one pass, however the rows were batched.
    Labelled and unlabelled rows have a budget each, so that a few labels are never crowded out.
    Among unlabelled rows, the `history` before each label is served first.
    Unless the draw is `even`, a few blocks of every label win whatever their tickets.
    """

    def __init__(self, budget: int, seed: int, history: int = 0, *, even: bool = False) -> None:
        self._budget, self._seed, self._history = budget, seed, history
        self._block = max(1, min(DRAW_BLOCK, budget // 50))
        self._reserve = Reserve(0 if even else int(RARE_SHARE * budget) // self._block)
        self.labels: dict[str, None] = {}  # every wording met, drawn or not
        self._frames: list[pl.DataFrame] = []
        self._losing: dict[bool, int] = {}  # the lowest ticket known to have lost, by `_LABELLED`
        self._waiting: tuple[int, pl.DataFrame] | None = None  # a file's latest rows

    @property
    def applied(self) -> bool:
        return bool(self._losing)

    def add(self, batch: pl.DataFrame, file: int, positions: NDArray[np.int64]) -> None:
        blocks, block_of_row = np.unique(positions // self._block, return_inverse=True)
        tickets = np.array(
            [np.random.default_rng([self._seed, file, n]).integers(_TICKETS) for n in blocks],
            np.int64,
        )
        labelled = pl.col(LABEL).is_not_null() if LABEL in batch else pl.lit(False)
        batch = batch.with_columns(
            pl.Series(_TICKET, tickets[block_of_row]), labelled.alias(_LABELLED)
        )
        if ATTACK in batch:
            self._reserve.add(batch[ATTACK], batch[_TICKET])
            self.labels |= dict.fromkeys(batch[ATTACK].drop_nulls().unique(maintain_order=True))
        if self._waiting and self._waiting[0] == file:
            batch, self._waiting = pl.concat([self._waiting[1], batch]), None
        self._flush()
        # The last rows may be the history, or the block, of a label that has yet to come.
        settled = max(0, batch.height - max(self._history, self._block))
        self._keep(self._ranked(batch).head(settled))
        self._waiting = file, batch.slice(settled)

    def frames(self) -> list[pl.DataFrame]:
        """The rows drawn, in the order that they came."""
        self._flush()
        self._prune()
        # Reserved blocks go to the front only now, since a later block may take their place.
        first = pl.when(self._reserved() & pl.col(_LABELLED)).then(0).otherwise(pl.col(_TICKET))
        self._frames = [frame.with_columns(first.alias(_TICKET)) for frame in self._frames]
        self._prune()
        # When labels abound, unlabelled rows are wanted only in the blocks that won.
        wanted = pl.col(_TICKET) % _TICKETS < self._losing.get(True, _TICKETS)
        return [frame.filter(wanted).drop(_TICKET, _LABELLED) for frame in self._frames]

    def _ranked(self, batch: pl.DataFrame) -> pl.DataFrame:
        """Rows that no label soon follows go behind all others."""
        labels = np.append(0, batch[_LABELLED].to_numpy().cumsum())
        ahead = np.minimum(np.arange(batch.height) + self._history + 1, batch.height)
        idle = labels[ahead] == labels[:-1]
        return batch.with_columns(batch[_TICKET] + pl.Series(idle * _TICKETS))

    def _flush(self) -> None:
        if self._waiting:
            self._keep(self._ranked(self._waiting[1]))
        self._waiting = None

    def _keep(self, frame: pl.DataFrame) -> None:
        if (frame := self._winning(frame)).height:
            self._frames.append(frame)
        if max(self._held(True), self._held(False)) > 1.25 * self._budget:
            self._prune()

    def _held(self, labelled: bool) -> int:
        return sum(int((frame[_LABELLED] == labelled).sum()) for frame in self._frames)

    def _winning(self, frame: pl.DataFrame) -> pl.DataFrame:
        for labelled, losing in self._losing.items():
            won = (pl.col(_TICKET) < losing) | (self._reserved() & labelled)
            frame = frame.filter((pl.col(_LABELLED) != labelled) | won)
        return frame

    def _reserved(self) -> pl.Expr:
        return pl.col(_TICKET).is_in(self._reserve.tickets)

    def _prune(self) -> None:
        for labelled in (True, False):
            if self._held(labelled) > self._budget:
                held = [f[_TICKET].filter(f[_LABELLED] == labelled) for f in self._frames]
                tickets = np.partition(pl.concat(held).to_numpy(), self._budget)
                losing = int(tickets[self._budget])
                self._losing[labelled] = min(losing, self._losing.get(labelled, losing))
        self._frames = [kept for f in self._frames if (kept := self._winning(f)).height]
