"""Rows of both sides of a review, read once, for every decision to be tried on."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from nidsmap.errors import NidsmapError

if TYPE_CHECKING:
    from nidsmap.workflows.review import Entry, Review
    from nidsmap.workflows.sampling_rows import Rows


@dataclass(frozen=True, eq=False)
class Samples:
    """Either side may have no rows; `note` then says why."""

    source: "Rows | None" = None
    target: "Rows | None" = None
    note: str = ""

    @classmethod
    def read(cls, review: "Review") -> "Samples":
        """Slow enough to belong in a worker. Missing or bad data is noted, never raised."""
        if review.problems:
            return cls(note="No data is read until the mapping is mended.")
        from nidsmap.data.files import locate

        workspace, pairing, notes = review.workspace, review.pairing, []

        def rows(name: str, explicit: Path | None, layout: str = "") -> "Rows | None":
            try:
                dataset = workspace.catalog.dataset(name)
                path = locate(dataset, workspace.data, explicit)
                from nidsmap.workflows.sampling_files import draw  # loads Polars

                found, fault = draw(path, dataset, layout)
            except NidsmapError as error:
                found, fault = None, error.cause
            notes.append(fault)
            return found

        target = rows(pairing.tgt.name, review.tgt_data, review.tgt.partition(":")[2])
        source = (
            rows(pairing.src.dataset, review.src_data, pairing.src.name) if review.src else None
        )
        return cls(source, target, " ".join(dict.fromkeys(filter(None, notes))))

    @property
    def shape(self) -> tuple[str, frozenset[str], bool] | None:
        """The arguments for `Review.use_columns`."""
        rows = self.target
        return (rows.layout.name, rows.present, rows.ordered) if rows else None

    def label_counts(self) -> dict[str, int]:
        """The target's label texts, unlisted ones too, commonest first."""
        return dict(self.target.labels.most_common()) if self.target else {}

    def value_counts(self, entry: "Entry") -> dict[str, int]:
        """A column's spellings as its files have them, commonest first."""
        rows = self.source if entry.side == "source" else self.target
        return rows.spellings(entry.field.name) if rows else {}
