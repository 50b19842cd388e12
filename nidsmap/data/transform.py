"""Rewrite a target's rows in the source's schema, as a plan says."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from nidsmap.data.columns import ATTACK, CLASS, KEEP, LABEL, OWN
from nidsmap.data.expressions import Evaluator, named, spelling_table
from nidsmap.data.files import DataFile
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.mapping.plan import Expr, Plan, PlannedField, fields_read

BATCH_ROWS = 100_000


def run_plan(
    plan: Plan,
    file: DataFile,
    tally: Tally,
    *,
    own: bool = False,
    keep: Sequence[str] = (),
    labels: bool = True,
) -> Iterator[pl.DataFrame]:
    """A file's aligned rows, in batches, in file order."""
    needed = fields_read(plan.fields + (plan.own if own else ()))
    batches = read_batches(file, sorted(needed), tally, keep=keep, labels=labels)
    if not any(field.grouped for field in plan.fields):
        for batch in batches:
            yield apply_plan(plan, batch, tally, own=own)
    elif whole := list(batches):
        aligned = apply_plan(plan, pl.concat(whole, rechunk=True), tally, own=own)
        yield from aligned.iter_slices(BATCH_ROWS)


def apply_plan(
    plan: Plan, frame: pl.DataFrame, tally: Tally | None = None, *, own: bool = False
) -> pl.DataFrame:
    """Align typed cells. Groups look no further than this frame."""
    evaluator = Evaluator(frame)
    outputs = [_output(evaluator, field).alias(field.name) for field in plan.fields]
    if own:
        outputs += [_output(evaluator, field).alias(OWN + field.name) for field in plan.own]
    carried = [c for c in frame.columns if c in (LABEL, CLASS, ATTACK) or c.startswith(KEEP)]
    if tally is not None:
        _count_unlisted(plan, frame, tally)
    return evaluator.select([*outputs, *map(named, carried)])


def _output(evaluator: Evaluator, field: PlannedField) -> pl.Expr:
    if field.kind != "number":
        return (evaluator.value(field.expr) if field.expr else pl.lit(None)).cast(pl.String)
    if field.expr is None:
        return pl.lit(0.0)
    value = evaluator.value(field.expr).cast(pl.Float64)
    # Arithmetic can overflow, though no cell is read as infinite.
    return value if field.expr.op == "column" else pl.when(value.is_finite()).then(value)


def _parts(fields: Iterable[PlannedField]) -> Iterator[Expr]:
    return Expr("all", tuple(field.expr for field in fields if field.expr)).walk()


def _count_unlisted(plan: Plan, frame: pl.DataFrame, tally: Tally) -> None:
    for part in _parts(plan.fields):
        if part.op == "recode":
            name, listed = str(part.args[0].value), spelling_table(part)[1]
            counts = frame[name].drop_nulls().rename("value").value_counts().iter_rows()
            if unlisted := {text: count for text, count in counts if text.lower() not in listed}:
                tally.unlisted.setdefault(name, Counter()).update(unlisted)
