"""How much of a source's schema a plan fills."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from nidsmap.formats import key_of
from nidsmap.mapping.model import MATCHES
from nidsmap.mapping.plan import Plan, PlannedField

UNREVIEWED = "unreviewed"
STATES = (*MATCHES, UNREVIEWED)


def state(field: PlannedField) -> str:
    return field.match if field.reviewed else UNREVIEWED


def count_states(fields: Iterable[PlannedField]) -> dict[str, int]:
    counts = Counter(state(field) for field in fields)
    return {name: counts[name] for name in STATES}


def count_families(fields: Sequence[PlannedField]) -> dict[str, dict[str, int]]:
    families = sorted({field.family for field in fields})
    return {name: count_states(f for f in fields if f.family == name) for name in families}


def by_family(plan: Plan) -> dict[str, dict[str, int]]:
    return count_families(plan.fields)


def filled_share(counts: dict[str, int]) -> float:
    return sum(counts[match] for match in MATCHES[:3]) / max(1, sum(counts.values()))


def summary(plan: Plan) -> dict[str, Any]:
    """The plan's coverage as JSON."""
    counts = count_states(plan.fields)
    return {
        "src": plan.src,
        "src_layout": plan.src_layout,
        "tgt": plan.tgt.dataset,
        "tgt_layout": plan.tgt.name,
        "ordered": plan.ordered,
        "filled": filled_share(counts),
        "counts": counts,
        "families": by_family(plan),
        "fields": [
            {
                "name": field.name,
                "family": field.family,
                "concept": field.concept or None,
                "match": field.match,
                "reviewed": field.reviewed,
                "formula": field.formula,
                "conversion": field.conversion,
                "why": field.why,
                "leaks": field.leaks,
                "reads": list(field.reads),
                "digest": key_of(field.expr)[:16],
            }
            for field in plan.fields
        ],
        "unused": [field.name for field in plan.unused],
        "absent": list(plan.absent),
    }
