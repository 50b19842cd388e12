"""Suggestions for a review's fields: weighed once, then sifted after each decision."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from nidsmap.authoring.suggest import Suggester, Suggestion
from nidsmap.authoring.suggest.suggestion import FAINT
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.model import Field, Layout
from nidsmap.workflows.sampling import Samples

if TYPE_CHECKING:
    from nidsmap.workflows.review import Review, Side
    from nidsmap.workflows.sampling_rows import Rows

ByColumn = dict[str, list[Suggestion]]

# No decision changes a column's name or cells, so what was weighed lasts as long as the review.
_WEIGHED: "WeakKeyDictionary[Review, dict[Hashable, ByColumn]]" = WeakKeyDictionary()


def suggestions(
    review: "Review", samples: Samples | None, side: "Side" = "target"
) -> dict[str, list[Suggestion]]:
    """By field name, best first. Only the first call for a sample is slow."""
    if review.problems:
        return {}
    catalog = review.workspace.catalog
    layout = review.plan.tgt if side == "target" else review.pairing.src
    rows = (samples.target if side == "target" else samples.source) if samples else None
    concepts = review.pairing.vocabulary.concepts
    key = (layout.dataset, layout.name, layout.row, layout.columns, tuple(concepts), rows)
    weighed = _WEIGHED.setdefault(review, {})
    if key not in weighed:
        weighed[key] = _weigh(catalog, layout, rows)
    holders = {f.concept: f for f in layout.fields.values() if f.match == "exact"}
    return {
        field.name: _sift(field, weighed[key].get(field.column, ()), holders)
        for field in layout.fields.values()
    }


def _weigh(catalog: Catalog, layout: Layout, rows: "Rows | None") -> ByColumn:
    fields = layout.fields.values()
    cells = None
    if rows:
        held = {
            field.column: twin
            for field in fields
            if field.kind != "time" and (twin := rows.counterpart(field, layout))
        }
        try:
            typed = rows.typed(held.values())
            cells = {column: typed[field.name] for column, field in held.items()}
        except NidsmapError:  # the evidence of the field concerned says why
            cells = None
    names = [field.column for field in fields if field.kind != "time"]
    return Suggester(catalog, [layout.dataset]).suggest(names, cells, layout.row)


def _sift(
    field: Field, offered: Sequence[Suggestion], holders: Mapping[str, Field]
) -> list[Suggestion]:
    """One key accepts the first, so it is never a concept that another field holds exactly."""
    free, taken = [], []
    for each in offered:
        holder = holders.get(each.concept, field)
        if holder.name == field.name or field.concept == each.concept:
            free.append(each)
        else:
            taken.append(replace(each, reason=f"`{holder.column}` holds it already"))
    return [*free, *taken] if free and free[0].score >= FAINT else []
