"""Turn a reviewer's decisions into new texts of mapping files, or say why they cannot apply."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from nidsmap.authoring.decisions import (
    Assign,
    Clear,
    Decision,
    Formula,
    Scope,
    SetGroup,
    SetLabels,
    ZeroFill,
    in_words,
)
from nidsmap.authoring.decisions_files import DatasetEdit, PairEdit
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.index import BUILT_IN, MAX_BYTES
from nidsmap.mapping.model import Field, Place
from nidsmap.mapping.plan import Plan, PlannedField
from nidsmap.mapping.planner import Pairing

Side = Literal["source", "target"]
Subject = tuple[str, ...]  # a dataset's name, or a source's and a target's


@dataclass(frozen=True)
class Step:
    """What one undo takes back. It names its fields, so it can be replayed on other text."""

    changes: tuple[tuple[Side, str, Decision], ...]
    scope: Scope = "dataset"

    def __str__(self) -> str:
        _, name, decision = self.changes[0]
        if not self.changes[1:]:
            return in_words(decision, name)
        if all(each == decision for _, _, each in self.changes):
            return in_words(decision, f"{len(self.changes)} fields")
        return f"{len(self.changes)} decisions"


def subject_of(pairing: Pairing, side: Side, scope: Scope, decision: Decision | None) -> Subject:
    if scope == "pair" and side == "source":
        return pairing.src.dataset, pairing.tgt.name
    of_source = side == "source" and not isinstance(decision, Formula)
    return (pairing.src.dataset if of_source else pairing.tgt.name,)


def destination(catalog: Catalog, subject: Subject, taken: Callable[[Path], bool]) -> Path:
    """The subject's file if it is the user's, or else a free name in their folder."""
    file = catalog.find(*subject)
    if file and (not file.built_in or file.path.parent.resolve() == catalog.folder.resolve()):
        return file.path
    stem = file.path.stem if file else re.sub(r"[^\w+-]+", "-", "-to-".join(subject).lower())
    paths = (catalog.folder / f"{stem}{f'-{n}' * (n > 1)}.yaml" for n in count(1))
    drafted = {file.path for file in catalog.files}
    return next(path for path in paths if not taken(path) and path not in drafted)


def edited(
    catalog: Catalog, pairing: Pairing, plan: Plan, step: Step, where: Callable[[Subject], Path]
) -> dict[Path, str]:
    """The files that the step changes, with their new texts."""
    datasets: dict[Subject, DatasetEdit] = {}
    pairs: dict[Subject, PairEdit] = {}
    for side, name, decision in step.changes:
        subject = subject_of(pairing, side, step.scope, decision)
        layout = plan.tgt if side == "target" or isinstance(decision, Formula) else pairing.src
        if step.scope == "dataset" and subject not in datasets:
            datasets[subject] = DatasetEdit(catalog, layout)
        if isinstance(decision, SetLabels):
            datasets[subject].labels(decision)
            continue
        if isinstance(decision, SetGroup):
            datasets[subject].group(decision)
            continue
        field = _field(pairing, plan, side, name)
        _check_scope(pairing, side, field, decision, step.scope)
        if step.scope == "pair" and isinstance(decision, Formula | ZeroFill | Clear):
            if subject not in pairs:
                pairs[subject] = PairEdit(catalog, pairing.src, subject[1], where(subject))
            pairs[subject].rule(field, decision, _in_use(plan, field))
        elif isinstance(decision, Formula):
            datasets[subject].formula(field.concept, decision, _in_use(plan, field))
        else:
            datasets[subject].field(field, decision)
    if step.scope == "pair" and all(
        isinstance(decision, Clear) and name not in pairing.decisions
        for _, name, decision in step.changes
    ):
        raise NidsmapError(
            "The pair has no rule here to clear.", "Switch to the dataset to clear a field's match."
        )
    texts = {}
    edits: dict[Subject, DatasetEdit | PairEdit] = {**datasets, **pairs}
    for subject, edit in edits.items():
        file, text = catalog.find(*subject), edit.text()
        if not file or text != file.text:
            texts[_writable(where(subject), text)] = text
    return texts


def idle_formulas(pairing: Pairing, plan: Plan, step: Step) -> Iterator[NidsmapError]:
    """Why each formula of a step that has been applied would change nothing."""
    for _, name, decision in step.changes:
        if not isinstance(decision, Formula):
            continue
        field, derived = pairing.src.fields[name], plan.tgt.derivations.derived
        rules = pairing.decisions[name] if step.scope == "pair" else derived[field.concept]
        places = {rule.at for rule in rules if rule.formula == decision.formula}
        # Rows that lack a column or their order are no reason to refuse a rule.
        if places & {*_in_use(plan, field)} or places & {*_in_use(pairing.plan(plan.tgt), field)}:
            continue
        planned = _planned(plan, field)
        if planned.expr is not None and step.scope == "dataset":
            yield NidsmapError(
                f"The formula would not be used: `{field.column}` is already made by "
                f"{planned.formula} ({planned.match}).",
                "Decide it for this pair only, which overrides that.",
            )
        else:
            yield NidsmapError(
                f"The formula would not be used for `{field.column}`: {plan.tgt.dataset} cannot "
                "supply what it reads, or it would be a proxy of a proxy.",
                "Check each name in it. A group needs a layout in time order, with a clock.",
            )


def _field(pairing: Pairing, plan: Plan, side: Side, name: str) -> Field:
    layout = pairing.src if side == "source" else plan.tgt
    if name not in layout.fields:
        raise NidsmapError(f"{layout.dataset} has no field `{name}`.", "Choose another.")
    return layout.fields[name]


def _planned(plan: Plan, field: Field) -> PlannedField:
    return next(planned for planned in plan.fields if planned.name == field.column)


def _in_use(plan: Plan, field: Field) -> Sequence[Place]:
    return [step.at for step in _planned(plan, field).steps]


def _check_scope(
    pairing: Pairing, side: Side, field: Field, decision: Decision, scope: Scope
) -> None:
    name = f"`{field.column}`"
    if isinstance(decision, Formula) and side == "target":
        raise NidsmapError(
            f"{name} is a column of the target, so no formula makes it.",
            "Write the formula for the source field that it should fill.",
        )
    if scope == "pair" and (
        side == "target" or not isinstance(decision, Formula | ZeroFill | Clear)
    ):
        raise NidsmapError(
            f"This says what {name} is, which holds for every pair.",
            "Switch to the dataset. A pair takes a formula or a zero-fill for a source field.",
        )
    if (scope == "pair" or isinstance(decision, Formula)) and not field.is_feature:
        raise NidsmapError(f"{name} is not a feature, so it is never filled.", "Choose another.")
    overridden = scope == "dataset" and side == "source" and field.name in pairing.decisions
    if overridden and isinstance(decision, Assign | ZeroFill | Formula | Clear):
        raise NidsmapError(
            f"The pair's rule for {name} ({pairing.decisions[field.name][0].at}) overrides this.",
            "Switch to the pair, and change or clear its rule.",
        )
    if scope == "dataset" and isinstance(decision, Formula) and not field.concept:
        raise NidsmapError(
            f"{name} has no concept, so the target's file cannot derive it.",
            "Decide it for this pair only, or give the field a concept first.",
        )


def _writable(path: Path, text: str) -> Path:
    if path.resolve().parent == BUILT_IN.resolve():
        raise NidsmapError(
            f"{path} is among the built-in mappings, which are never written to.",
            "Make a folder of your own and name it with --mappings or NIDSMAP_MAPPINGS. "
            "Edits then go to copies there.",
        )
    if len(text.encode("utf-8-sig")) > MAX_BYTES:
        message = f"{path} would be larger than {MAX_BYTES:,} bytes, the limit for a mapping."
        raise NidsmapError(message, "List fewer values.")
    return path
