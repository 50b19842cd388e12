"""Alignment as a step of a scikit-learn Pipeline."""

from dataclasses import replace
from typing import TYPE_CHECKING, Self

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from nidsmap.api import Mappings, Pair, load_mappings, run_frame
from nidsmap.data.datafile import DataFile
from nidsmap.data.frames import open_frame
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.plan import Plan, PlannedField, fields_read

if TYPE_CHECKING:
    import pandas as pd

UNSEEN = -1.0


class Aligner(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turn frames of either dataset into one numeric matrix in the source's schema.

    So a pipeline can be fitted on the source's rows and predict on the target's. The columns are
    the source's reviewed fields that do not leak. Missing values stay NaN.

    Splitting and cross-validation shuffle or thin rows, which would make aggregates over earlier
    rows wrong, so they are used only if `ordered` promises whole sequences.
    """

    def __init__(
        self, src: str, tgt: str, mappings: Mappings = None, ordered: bool = False
    ) -> None:
        self.src, self.tgt, self.mappings, self.ordered = src, tgt, mappings, ordered

    def fit(self, frame: "pl.DataFrame | pd.DataFrame", y: object = None) -> Self:
        mappings = self.mappings
        catalog = mappings if isinstance(mappings, Catalog) else load_mappings(mappings)
        pairs = (Pair(catalog.pairing(self.src, name)) for name in (self.tgt, self.src))
        self.pairs_ = {pair.pairing.tgt.name: pair for pair in pairs}
        file = self._open(frame)
        self.plan_ = self._usable(self.pairs_[file.layout.dataset].plan_for(file))
        rows = run_frame(self.plan_, file, labels=False)
        self.categories_ = {
            field.name: rows[field.name].drop_nulls().unique().sort().to_list()
            for field in self.plan_.fields
            if field.kind == "category"
        }
        return self

    def transform(self, frame: "pl.DataFrame | pd.DataFrame") -> NDArray[np.float64]:
        check_is_fitted(self)
        file = self._open(frame)
        plan = self._plan_for(file)
        rows = run_frame(plan, file, labels=False)
        if len(rows) != len(frame):
            raise NidsmapError(
                f"The {plan.tgt.dataset} mapping keeps {len(rows):,} of the {len(frame):,} rows.",
                f"A pipeline cannot drop rows: filter on {', '.join(plan.tgt.only)} first.",
            )
        return pl.DataFrame([self._numeric(f, rows[f.name]) for f in plan.fields]).to_numpy()

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array([field.name for field in self.plan_.fields], dtype=object)

    def _open(self, frame: "pl.DataFrame | pd.DataFrame") -> DataFile:
        file = open_frame(frame, [pair.pairing.tgt for pair in self.pairs_.values()])
        return file if self.ordered else replace(file, ordered=False, order_note="")

    def _usable(self, plan: Plan) -> Plan:
        """Without the source's leaks, and with the target's zero-filled."""
        src = self.pairs_[plan.tgt.dataset].pairing.src
        kept = {field.column for field in src.features if field.reviewed and not field.leaks}
        fields = (
            msgspec.structs.replace(field, expr=None, reads=()) if field.leaks else field
            for field in plan.fields
            if field.name in kept
        )
        return msgspec.structs.replace(plan, fields=tuple(fields))

    def _plan_for(self, file: DataFile) -> Plan:
        """Frames like the one that it was fitted on get the same plan, or an error."""
        fitted = self.plan_
        if (fitted.tgt.dataset, fitted.tgt.name) != (file.layout.dataset, file.layout.name):
            return self._usable(self.pairs_[file.layout.dataset].plan_for(file))
        if absent := sorted(fields_read(fitted.fields) - file.present):
            raise NidsmapError(
                f"The frame lacks columns that were there in `fit`: {', '.join(absent)}.",
                "Give a frame that has them, or fit again.",
            )
        if fitted.ordered and not file.ordered:
            raise NidsmapError(
                f"The frame is not a sequence in time: {file.order_note}.",
                "Give whole sequences, or fit with ordered=False.",
            )
        return fitted

    def _numeric(self, field: PlannedField, values: pl.Series) -> pl.Series:
        if field.kind == "text":
            return values.is_not_null().cast(pl.Float64)
        if field.kind == "category":
            codes = {name: float(code) for code, name in enumerate(self.categories_[field.name])}
            coded = values.replace_strict(codes, default=UNSEEN, return_dtype=pl.Float64)
            return coded.set(values.is_null(), None)
        return values
