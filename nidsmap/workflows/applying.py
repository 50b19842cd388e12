"""How a saved model reads data: by the mappings that it carries, never by later edits."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Dataset
from nidsmap.mapping.names import dataset_key
from nidsmap.mapping.plan import Plan, PlannedField, fields_read
from nidsmap.mapping.planner import Pairing
from nidsmap.workflows.contents import Plans
from nidsmap.workflows.features import choose_features, meaning, narrowed
from nidsmap.workflows.inputs import PlannedFile
from nidsmap.workflows.records import Features
from nidsmap.workflows.store import Saved
from nidsmap.workflows.workspace import Workspace


def pairing_for(workspace: Workspace, saved: Saved, stored: Plans, tgt: str | None) -> Pairing:
    """Today's mapping serves only a dataset that is new to the model."""
    own = stored.pairing.tgt.name
    if not tgt or dataset_key(tgt) == dataset_key(own):
        return stored.pairing
    if not saved.card.reads_any_dataset:
        other = workspace.catalog.dataset(tgt)
        if _origins(other) & _origins(stored.pairing.tgt):
            return msgspec.structs.replace(stored.pairing, tgt=other)
        job = "transfer" if saved.card.kind == "classifier" else "adapt"
        raise NidsmapError(
            f"`{saved.name}` was fitted on {own}, and cannot read {tgt}.",
            f"Use --tgt {own}, or run `nidsmap {job} --src {saved.card.src} --tgt {tgt}`.",
        )
    return workspace.catalog.pairing_from(stored.pairing.src, tgt)


def _origins(dataset: Dataset) -> set[str]:
    """Two datasets have some in common when one `extends` the other, or both a third."""
    return {field.origin for layout in dataset.layouts for field in layout.features}


def fit_files(
    saved: Saved, stored: Plans, features: Features, files: Sequence[PlannedFile]
) -> tuple[tuple[PlannedFile, ...], Features]:
    """Each file with the plan that gives the model its inputs, and which inputs those are.

    Only a model that no target shaped, on a layout that it never met, does without some of them.
    """
    fitted, lenient = [], False
    for planned in files:
        met = [plan for plan in stored.plans if _same_layout(plan, planned.plan)]
        if met:
            planned = replace(planned, plan=_stored_plan(saved, met, features, planned))
        elif saved.card.reads_any_dataset:
            lenient = True
            _require_source_columns(saved, stored, features, planned)
        else:
            _require_same_inputs(saved, narrowed(stored.plans[0], features), planned)
        fitted.append(planned)
    ordered = all(planned.file.ordered for planned in files)
    if not lenient:
        return tuple(fitted), msgspec.structs.replace(
            features, ordered=features.ordered and ordered
        )
    plans = [planned.plan for planned in fitted]
    supplied = choose_features(plans, leaks=saved.card.recipe == "paper", wanted=features.aligned)
    if not supplied.aligned:
        raise NidsmapError(
            f"The {plans[0].tgt.dataset} data supplies no field that `{saved.name}` reads.",
            "See what is shared with `nidsmap coverage`, or fit a model with `nidsmap adapt`.",
        )
    return tuple(fitted), msgspec.structs.replace(supplied, ordered=ordered)


def zero_filled_note(wanted: Features, given: Features) -> tuple[str, ...]:
    lacking = len(wanted.aligned) - len(given.aligned)
    return (
        (f"{lacking} of the {len(wanted.aligned)} fields that the model reads are zero-filled.",)
        if lacking
        else ()
    )


def absent_note(planned: PlannedFile) -> tuple[str, ...]:
    layout = planned.plan.tgt
    absent = set(planned.plan.absent) - set(layout.optional)
    names = [field.column for field in layout.features if field.name in absent]
    return (f"{planned.file.name} lacks {_listed(names)}.",) if names else ()


def _same_layout(one: Plan, other: Plan) -> bool:
    return (one.tgt.dataset, one.tgt.name) == (other.tgt.dataset, other.tgt.name)


def _stored_plan(saved: Saved, met: list[Plan], features: Features, planned: PlannedFile) -> Plan:
    """The plan that was made for files like this one, else the first that the file can run."""
    file, fresh = planned.file, planned.plan
    refusals = []
    for plan in sorted(met, key=lambda p: (p.absent, p.ordered) != (fresh.absent, fresh.ordered)):
        used = narrowed(plan, features)
        if absent := fields_read(used.fields + used.own) - file.present:
            names = [field.column for name, field in plan.tgt.fields.items() if name in absent]
            refusals.append(_lacking(saved, planned, names))
        elif not file.ordered and (grouped := [f.name for f in used.fields if f.grouped]):
            refusals.append(_shuffled(saved, planned, grouped))
        else:
            return plan
    raise refusals[0]


def _require_source_columns(
    saved: Saved, stored: Plans, features: Features, planned: PlannedFile
) -> None:
    """Zero-filling is for other datasets: the source's own layout must supply every input."""
    plan = narrowed(planned.plan, features)
    if (plan.tgt.dataset, plan.tgt.name) == (stored.pairing.src.dataset, stored.pairing.src.name):
        absent = {plan.tgt.fields[name].column for name in plan.absent}
        if lost := [field.name for field in plan.fields if not field.expr and field.name in absent]:
            raise _lacking(saved, planned, lost)


def _require_same_inputs(saved: Saved, used: Plan, planned: PlannedFile) -> None:
    """Another layout will do if it gives every input the meaning that it had in training."""
    unlike: list[PlannedField] = []

    def making(field: PlannedField, plan: Plan) -> object:
        """A related dataset is read by today's mapping, so it must give the very same formula."""
        if used.tgt.dataset == planned.plan.tgt.dataset:
            return meaning(field)
        return field.expr, [plan.tgt.fields[name].origin for name in field.reads]

    for wanted, offered in ((used.own, planned.plan.own), (used.fields, planned.plan.fields)):
        meanings = {field.name: making(field, planned.plan) for field in offered if field.expr}
        unlike += [field for field in wanted if meanings.get(field.name) != making(field, used)]
    if unlike and not planned.file.ordered and all(field.grouped for field in unlike):
        raise _shuffled(saved, planned, [field.name for field in unlike])
    # The user knows the data's own columns, not the source fields that are made from them.
    if absent := fields_read(unlike) - planned.file.present:
        names = [field.column for name, field in used.tgt.fields.items() if name in absent]
        raise _lacking(saved, planned, names)
    if unlike:
        names = list(dict.fromkeys(field.name for field in unlike))
        raise NidsmapError(
            f"{planned.file.name} gives {_listed(names)} another meaning than in the data that "
            f"`{saved.name}` was fitted on.",
            "Fit a new model on data like this.",
        )


def _lacking(saved: Saved, planned: PlannedFile, names: Sequence[str]) -> NidsmapError:
    return NidsmapError(
        f"{planned.file.name} lacks columns that `{saved.name}` uses: {_listed(names)}.",
        "Give data that has them, or fit a new model on data like this.",
    )


def _shuffled(saved: Saved, planned: PlannedFile, names: Sequence[str]) -> NidsmapError:
    why = planned.file.order_note or "its layout has no time order"
    return NidsmapError(
        f"`{saved.name}` computes {_listed(names)} over earlier rows, but {planned.file.name} is "
        f"not a true sequence: {why}.",
        "Give whole files in time order, or fit a new model on data like this.",
    )


def _listed(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(f"`{name}`" for name in names[:most]) + more
