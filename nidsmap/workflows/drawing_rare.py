"""The blocks that a draw must keep, so that a rare label is not lost by chance."""

import polars as pl

from nidsmap.learn.evaluation.blocks import FEWEST_BLOCKS

_LOWEST = pl.col("ticket").unique().bottom_k(FEWEST_BLOCKS)


class Reserve:
    """For each label, the lowest tickets among the blocks that hold it; `most` blocks in all.

    A common label's lowest tickets win anyway, so only rare ones change a draw.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._lowest: dict[str, list[int]] = {}

    @property
    def tickets(self) -> list[int]:
        return [ticket for lowest in self._lowest.values() for ticket in lowest]

    def add(self, labels: pl.Series, tickets: pl.Series) -> None:
        pairs = pl.DataFrame({"label": labels, "ticket": tickets}).drop_nulls()
        for label, met in pairs.group_by("label", maintain_order=True).agg(_LOWEST).iter_rows():
            if label in self._lowest or len(self._lowest) < self._most:
                self._lowest[label] = sorted({*self._lowest.get(label, ()), *met})
        for lowest in self._lowest.values():
            del lowest[min(FEWEST_BLOCKS, self._most // len(self._lowest)) :]
