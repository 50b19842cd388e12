"""Which source fields a classifier relies on, measured the same way for every kind of model."""

import numpy as np
import polars as pl

from nidsmap.learn.evaluation.metrics import ratio
from nidsmap.learn.tabular.enrichment import Enrichment, Table
from nidsmap.learn.tabular.predictors import Predictor


class Shuffles:
    """Some rows, and a copy of them for each field in which only that field is shuffled.

    Fields are shuffled before enrichment, so each is credited with what it does through the
    engineered feature, the row statistics and the principal components.
    """

    def __init__(self, table: Table, enrichment: Enrichment, rng: np.random.Generator) -> None:
        own = [c.name for c in table.own if enrichment.own_statistics and c.dtype != pl.String]
        self.fields = list(dict.fromkeys([*table.shared.columns, *own]))
        copies, order = 1 + len(self.fields), rng.permutation(table.height)
        copy_of = {name: copy for copy, name in enumerate(self.fields, start=1)}

        def copied(column: pl.Series) -> pl.Series:
            rows = np.tile(np.arange(table.height), (copies, 1))
            rows[copy_of[column.name]] = order
            return column[rows.ravel()]  # `gather` would read some names as patterns

        shared = pl.DataFrame([copied(column) for column in table.shared])
        owned = pl.DataFrame([copied(table.own[name]) for name in own])
        matrix = enrichment.matrix(Table(shared, owned, copies * table.height))
        stacked = matrix.reshape(copies, table.height, -1)
        # Many fields hold one value in most rows, and a row that did not change needs no answer.
        self.field, self.row = np.nonzero((stacked[1:] != stacked[0]).any(axis=2))
        self.plain, self.shuffled = stacked[0], stacked[1:][self.field, self.row]

    def importance(self, predictor: Predictor) -> dict[str, float]:
        """Each field's share of all the movement in the probabilities, largest first."""
        before = predictor.probabilities(self.plain)[self.row]
        moves = np.abs(predictor.probabilities(self.shuffled) - before).sum(axis=1)
        moved = np.bincount(self.field, moves, minlength=len(self.fields))
        shares = ratio(moved, np.full(len(moved), moved.sum())).tolist()
        return dict(sorted(zip(self.fields, shares, strict=True), key=lambda entry: -entry[1]))
