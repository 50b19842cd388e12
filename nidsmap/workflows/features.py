"""Which of a plan's fields may feed a model."""

from collections.abc import Collection, Mapping, Sequence

import msgspec
import polars as pl

from nidsmap.data.columns import OWN
from nidsmap.errors import NidsmapError
from nidsmap.mapping.plan import Plan, PlannedField
from nidsmap.workflows.inputs import PlannedFile
from nidsmap.workflows.records import Features


def choose_features(
    plans: Sequence[Plan], *, leaks: bool, wanted: Collection[str] | None = None, own: bool = False
) -> Features:
    """The fields that every plan supplies alike: any other would tell a model the row's file.

    `wanted` narrows the source's fields to those that a trained model reads.
    """
    aligned = [
        {f.name: f for f in plan.fields if f.expr and (wanted is None or f.name in wanted)}
        for plan in plans
    ]
    owned = [{f.name: f for f in plan.own if f.expr} if own else {} for plan in plans]
    verdicts = [_verdicts(side, leaks) for side in (aligned, owned)]

    def having(verdict: str, sides: Sequence[Mapping[str, str]] = verdicts) -> tuple[str, ...]:
        return tuple({name: 0 for side in sides for name in side if side[name] == verdict})

    return Features(
        aligned=having("usable", verdicts[:1]),
        own=having("usable", verdicts[1:]),
        ordered=all(plan.ordered for plan in plans),
        leaks=having("leaks"),
        unreviewed=having("unreviewed"),
        uneven=having("uneven"),
    )


def require_inputs(tgt: str, features: Features) -> None:
    if not features.own:
        raise NidsmapError(
            f"No column of the {tgt} data may feed a model.",
            "Identifiers, clocks, leaks and unreviewed fields do not: review its mapping, and "
            "give files that share their columns.",
        )


def order_notes(files: Sequence[PlannedFile]) -> tuple[str, ...]:
    """Why rows of a time-ordered layout are scored without history, if they are."""
    unordered = [planned.file for planned in files if not planned.file.ordered]
    if not unordered or not (unordered[0].order_note or len(unordered) < len(files)):
        return ()
    why = unordered[0].order_note or "its layout has no time order"
    return (f"No row has history, since {unordered[0].name} is not a true sequence: {why}.",)


def narrowed(plan: Plan, features: Features) -> Plan:
    """The plan without the fields that the model is not given, so that none is read in vain."""
    return msgspec.structs.replace(
        plan,
        fields=tuple(field for field in plan.fields if field.name in features.aligned),
        own=tuple(field for field in plan.own if field.name in features.own),
    )


def as_inputs(plan: Plan, batch: pl.DataFrame) -> pl.DataFrame:
    """A plan's output as models take it: of a text, only whether it is present."""
    texts = [field.name for field in plan.fields if field.kind == "text"]
    texts += [OWN + field.name for field in plan.own if field.kind == "text"]
    return batch.with_columns(batch[name].is_not_null().cast(pl.Float64) for name in texts)


def meaning(field: PlannedField) -> object:
    """Equal for fields that share a declaration. Two proxies must also be made alike."""
    return field.at, field.expr if field.match == "proxy" else None


def _verdicts(supplies: Sequence[Mapping[str, PlannedField]], leaks: bool) -> dict[str, str]:
    verdicts = {}
    for name in {name: 0 for supply in supplies for name in supply}:
        fields = [supply[name] for supply in supplies if name in supply]
        if not all(field.reviewed for field in fields):
            verdicts[name] = "unreviewed"
        elif not leaks and any(field.leaks for field in fields):
            verdicts[name] = "leaks"
        elif len(fields) < len(supplies) or len(set(map(meaning, fields))) > 1:
            verdicts[name] = "uneven"
        else:
            verdicts[name] = "usable"
    return verdicts
