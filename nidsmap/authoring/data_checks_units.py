"""Find wrong units: a field must agree with what the vocabulary derives for it from the others."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from nidsmap.authoring.data_checks_magnitudes import FEWEST, check_magnitudes, other_units
from nidsmap.data.transform import apply_plan
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Locate
from nidsmap.mapping.model import Dataset, Field, Layout, Vocabulary
from nidsmap.mapping.plan import Plan
from nidsmap.mapping.planner import Pairing, concept_layout
from nidsmap.mapping.units import factor

STEADY = 0.8  # the share of rows that must show one factor
_ROWS = 2000
_LEAST_FACTOR = 6  # extractors differ by less, through headers or by counting gaps for packets


@dataclass(frozen=True, eq=False)
class _Relation:
    """A field, and the plan that makes its concept without it."""

    field: Field
    plan: Plan

    @property
    def names(self) -> tuple[str, ...]:
        return (self.field.name, *self.plan.fields[0].reads)

    def ratio(self, rows: pl.DataFrame) -> float | None:
        """The steady factor between the two, if there is one."""
        made = self.plan.fields[0]
        derived = apply_plan(self.plan, rows)[made.name].to_numpy()
        stated = rows[self.field.name].to_numpy() * float(factor(self.field.unit, made.unit))
        both = (derived > 0) & (stated > 0)
        if len(np.unique(derived[both])) < FEWEST:
            return None
        logs = np.log(stated[both]) - np.log(derived[both])
        middle = float(np.median(logs))
        return math.exp(middle) if np.mean(abs(logs - middle) < math.log(2)) >= STEADY else None


@dataclass(frozen=True)
class _Guess:
    names: tuple[str, ...]
    unit: str
    mends: tuple[_Relation, ...]
    merit: tuple[int, int, int]


def check_units(
    dataset: Dataset, layout: Layout, rows: pl.DataFrame, vocabulary: Vocabulary, locate: Locate
) -> Iterator[Diagnostic]:
    rows = rows.gather_every(1 + rows.height // _ROWS)
    fields = {
        name: field
        for name, field in layout.fields.items()
        if name in rows.columns and field.kind == "number" and other_units(field.unit)
    }
    relations = list(_relations(dataset, layout, fields, rows, vocabulary))
    ratios = {relation: relation.ratio(rows) for relation in relations}
    while guesses := sorted(_guesses(fields, ratios, rows), key=lambda g: g.merit, reverse=True):
        best = guesses[0]
        relation = best.mends[0]
        ratio, made = ratios[relation] or 1, relation.plan.fields[0]
        times = f"{ratio:,.0f} times" if ratio > 1 else f"1/{1 / ratio:,.0f} of"
        inputs = ", ".join(f"`{name}`" for name in made.reads)
        hint = f"`{relation.field.name}` is steadily {times} what follows from {inputs}."
        rivals = (
            g for g in guesses if g.merit[0] == best.merit[0] and g.names[0] not in best.names
        )
        if rival := next(rivals, None):
            hint += f" If this unit is right, `{rival.names[0]}` is in {rival.unit}."
        rows = _rescaled(rows, fields, best.names, best.unit)
        for name in best.names:
            field = fields.pop(name)
            message = f"`{name}` is probably in {best.unit}, not {field.unit}."
            yield locate(field.at)["unit"].problem("probable-unit", message, hint)
        ratios = {relation: relation.ratio(rows) for relation in relations}
    yield from check_magnitudes(layout, fields, rows, locate)


def _relations(
    dataset: Dataset,
    layout: Layout,
    fields: dict[str, Field],
    rows: pl.DataFrame,
    vocabulary: Vocabulary,
) -> Iterator[_Relation]:
    for field in fields.values():
        if field.match in ("exact", "aggregated") and vocabulary.concepts[field.concept].rules:
            others = [
                name
                for name, other in layout.fields.items()
                if name in rows.columns and other.concept != field.concept
            ]
            src = concept_layout(vocabulary, [field.concept], layout)
            plan = Pairing(vocabulary, src, dataset).plan(layout, others, ordered=False)
            if plan.fields[0].match in ("exact", "aggregated"):
                yield _Relation(field, plan)


def _guesses(
    fields: dict[str, Field], ratios: dict[_Relation, float | None], rows: pl.DataFrame
) -> Iterator[_Guess]:
    """Each change of unit that mends more relations than it breaks."""
    right = [relation for relation, ratio in ratios.items() if _agrees(ratio)]
    wrong = {r: x for r, x in ratios.items() if x and max(x, 1 / x) > _LEAST_FACTOR}
    suspects = dict.fromkeys(
        name for relation in wrong for name in relation.names if name in fields
    )
    for name in suspects:
        gaps = [abs(math.log(x)) for relation, x in wrong.items() if name in relation.names]
        for rank, unit in enumerate(other_units(fields[name].unit)):
            step = abs(math.log(factor(unit, fields[name].unit)))
            if not any(abs(step - gap) < min(math.log(2), step / 10) for gap in gaps):
                continue
            for names in dict.fromkeys([(name,), _kin(name, fields, right)]):
                changed = _rescaled(rows, fields, names, unit)
                touched = [r for r in (*wrong, *right) if set(names) & set(r.names)]
                agree = {relation for relation in touched if _agrees(relation.ratio(changed))}
                mends = tuple(relation for relation in wrong if relation in agree)
                gain = len(mends) - sum(r in right and r not in agree for r in touched)
                if gain > 0:
                    yield _Guess(names, unit, mends, (gain, -rank, -len(names)))


def _agrees(ratio: float | None) -> bool:
    return ratio is not None and 0.5 < ratio < 2


def _kin(name: str, fields: dict[str, Field], right: list[_Relation]) -> tuple[str, ...]:
    """The fields that agree with this one in the same unit, and so are wrong if it is."""
    kin = [name]
    for each in kin:
        for other in (n for relation in right if each in relation.names for n in relation.names):
            if other in fields and other not in kin and fields[other].unit == fields[name].unit:
                kin.append(other)
    return tuple(kin)


def _rescaled(
    rows: pl.DataFrame, fields: dict[str, Field], names: tuple[str, ...], unit: str
) -> pl.DataFrame:
    """The rows as they would read in the declared unit, if they are really in `unit`."""
    return rows.with_columns(rows[n] * float(factor(unit, fields[n].unit)) for n in names)
