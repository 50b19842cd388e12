"""What the rows say about one field of a review."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from nidsmap.authoring.distribution import Distribution
from nidsmap.errors import NidsmapError
from nidsmap.workflows.evidence_suggestions import suggestions
from nidsmap.workflows.sampling import Samples

if TYPE_CHECKING:
    from nidsmap.authoring.suggest import Suggestion
    from nidsmap.workflows.review import Entry, Review

__all__ = ["Evidence", "Example", "evidence", "suggestions"]

Cell = float | str | None


@dataclass(frozen=True)
class Example:
    value: Cell
    inputs: tuple[tuple[str, Cell, str], ...] = ()  # a column, its cell and its unit


@dataclass(frozen=True)
class Evidence:
    """Both sides' values are in `unit`, the selected field's."""

    source: Distribution | None = None
    target: Distribution | None = None
    unit: str = ""
    examples: tuple[Example, ...] = ()
    warning: str = ""
    beside: str = ""  # what the field is compared with, where that is not obvious
    notes: tuple[str, ...] = ()


def evidence(
    review: "Review", samples: Samples, entry: "Entry", supposing: "Suggestion | None" = None
) -> Evidence:
    """For the field as `review` has it now, or as it would be with a suggestion accepted."""
    if not (samples.source or samples.target):
        return Evidence(notes=(samples.note,) if samples.note else ())
    from nidsmap.workflows.evidence_values import Comparison  # loads Polars

    try:
        return Comparison(review, samples, supposing).of(entry)
    except NidsmapError as error:
        return Evidence(warning=error.cause)
