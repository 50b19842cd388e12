"""Sampled cells, kept as text so that they can be typed again whenever a declaration changes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl
from msgspec.structs import replace

from nidsmap.data.cells import Typist
from nidsmap.data.tally import Tally
from nidsmap.data.transform import apply_plan
from nidsmap.mapping.model import Field, Layout
from nidsmap.mapping.plan import Plan, PlannedField


@dataclass(frozen=True)
class Part:
    """Rows that follow one another in one file."""

    cells: pl.DataFrame  # by field name
    decimal_marks: frozenset[str]


class Rows:
    """One side's sample, all of one layout."""

    def __init__(
        self,
        layout: Layout,
        present: frozenset[str],
        ordered: bool,
        parts: Sequence[Part],
        labels: Counter[str],
    ) -> None:
        self.layout, self.present, self.ordered, self.labels = layout, present, ordered, labels
        by_marks: dict[frozenset[str], list[pl.DataFrame]] = {}
        for part in parts:
            by_marks.setdefault(part.decimal_marks, []).append(part.cells)
        self._runs = [cells.height for some in by_marks.values() for cells in some]
        self._cells = {marks: pl.concat(some, rechunk=True) for marks, some in by_marks.items()}
        self._typed: dict[str, tuple[Field, pl.Series]] = {}

    @property
    def height(self) -> int:
        return sum(self._runs)

    def texts(self, name: str) -> pl.Series:
        return pl.concat([_column(cells, name) for cells in self._cells.values()])

    def spellings(self, name: str) -> dict[str, int]:
        return ranked(self.texts(name).str.strip_chars().replace("", None))

    def counterpart(self, field: Field, layout: Layout) -> Field | None:
        """The sampled field that holds what this field of `layout` does, if any."""
        if layout.name != self.layout.name:
            twins = (f for f in self.layout.fields.values() if f.origin == field.origin)
            field = replace(field, name=next((twin.name for twin in twins), ""))
        return field if field.name in self.present else None

    def typed(self, fields: Iterable[Field]) -> pl.DataFrame:
        """The columns as these declarations read them, which may not be those that were sampled."""
        wanted = {field.name: field for field in fields}
        held = {name: self._typed.get(name) for name in wanted}
        known = {name: was[1] for name, was in held.items() if was and was[0] == wanted[name]}
        if stale := {name: field for name, field in wanted.items() if name not in known}:
            layout = replace(self.layout, fields=stale)
            frames = (
                pl.DataFrame(
                    Typist(layout, "The sample", Tally(), marks).type(
                        {name: _column(cells, name) for name in stale}
                    )
                )
                for marks, cells in self._cells.items()
            )
            for column in pl.concat(frames):
                known[column.name] = column
                self._typed[column.name] = stale[column.name], column
        return pl.DataFrame([known[name] for name in wanted] or None, height=self.height)

    def aligned(self, plan: Plan, field: PlannedField) -> pl.Series:
        """One field's values. A group sees no further back than the start of its run."""
        frame = self.typed(plan.tgt.fields[name] for name in field.reads)
        alone, start, runs = replace(plan, fields=(field,)), 0, []
        for height in self._runs if field.grouped else [frame.height]:
            runs.append(apply_plan(alone, frame.slice(start, height))[field.name])
            start += height
        return pl.concat(runs)


def ranked(values: pl.Series) -> dict[str, int]:
    """How often each text occurs, commonest first."""
    counts = values.drop_nulls().rename("value").value_counts()
    return dict(counts.sort("count", "value", descending=[True, False]).iter_rows())


def _column(cells: pl.DataFrame, name: str) -> pl.Series:
    if name in cells:
        return cells[name]
    return pl.repeat(None, cells.height, dtype=pl.String, eager=True).alias(name)
