"""The Python API: load mappings, compile a pair, and align frames."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import polars as pl

from nidsmap.data.datafile import DataFile
from nidsmap.data.frames import open_frame
from nidsmap.data.tally import Tally
from nidsmap.data.transform import run_plan
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.coverage import summary
from nidsmap.mapping.plan import Plan
from nidsmap.mapping.planner import Pairing
from nidsmap.workflows.align import as_written, reading_warnings

if TYPE_CHECKING:
    import pandas as pd

Mappings = Catalog | str | PathLike[str] | None


class DataWarning(UserWarning):
    """Something in a frame that may change the result, such as cells that could not be parsed."""


def load_mappings(folder: str | PathLike[str] | None = None) -> Catalog:
    """The built-in mappings, with those in `folder` (default ./mappings) laid over them."""
    return Catalog(None if folder is None else Path(folder))


def compile_pair(src: str, tgt: str, mappings: Mappings = None) -> "Pair":
    """Compile the transform that rewrites `tgt`'s rows in `src`'s schema."""
    catalog = mappings if isinstance(mappings, Catalog) else load_mappings(mappings)
    return Pair(catalog.pairing(src, tgt))


class Pair:
    """A compiled pair. Later edits to mapping files do not change it."""

    def __init__(self, pairing: Pairing) -> None:
        self.pairing = pairing
        self._plans: dict[object, Plan] = {}

    def __repr__(self) -> str:
        return f"Pair(src={self.pairing.src.dataset!r}, tgt={self.pairing.tgt.name!r})"

    @property
    def columns(self) -> list[str]:
        """The source's feature fields, in order."""
        return [field.column for field in self.pairing.src.features]

    def coverage(self, frame: "pl.DataFrame | pd.DataFrame | None" = None) -> dict[str, Any]:
        """How each field is matched: for this frame, or else for a complete copy of the target."""
        if frame is None:
            return summary(self.pairing.plan())
        return summary(self.plan_for(open_frame(frame, [self.pairing.tgt])))

    @overload
    def transform(self, frame: pl.DataFrame, keep: Sequence[str] = ()) -> pl.DataFrame: ...

    @overload
    def transform(self, frame: "pd.DataFrame", keep: Sequence[str] = ()) -> "pd.DataFrame": ...

    def transform(
        self, frame: "pl.DataFrame | pd.DataFrame", keep: Sequence[str] = ()
    ) -> "pl.DataFrame | pd.DataFrame":
        """What `nidsmap align` writes for these rows, as the same kind of frame."""
        file = open_frame(frame, [self.pairing.tgt])
        keep = [keep] if isinstance(keep, str) else list(dict.fromkeys(keep))
        aligned = as_written(run_frame(self.plan_for(file), file, keep), self.pairing.src, keep)
        if isinstance(frame, pl.DataFrame):
            return aligned
        result = aligned.to_pandas()
        return result.set_axis(frame.index) if len(result) == len(frame) else result

    def plan_for(self, file: DataFile) -> Plan:
        shape = (file.layout.name, file.present, file.ordered)
        if shape not in self._plans:
            self._plans[shape] = self.pairing.plan(file.layout, file.present, file.ordered)
        return self._plans[shape]


def run_frame(
    plan: Plan, file: DataFile, keep: Sequence[str] = (), labels: bool = True
) -> pl.DataFrame:
    """A frame has no file name, so it is labelled only by its columns."""
    tally, labels = Tally(), labels and bool(file.label_positions)
    batches = list(run_plan(plan, file, tally, keep=keep, labels=labels))
    if not batches:
        raise NidsmapError("The frame has no rows to align.", "Give it at least one.")
    for message in reading_warnings([file], tally):
        warnings.warn(message, DataWarning, stacklevel=3)
    return pl.concat(batches)
