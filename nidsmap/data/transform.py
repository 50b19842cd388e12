"""Rewrite a target's rows in the source's schema, as a plan says."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from nidsmap.data.columns import ATTACK, CLASS, KEEP, LABEL, OWN
from nidsmap.data.expressions import Evaluator, named, spelling_table
from nidsmap.data.files import DataFile
from nidsmap.data.reading import read_batches
from nidsmap.data.streaming import stream_groups
from nidsmap.data.tally import Tally
from nidsmap.mapping.plan import Expr, Plan, PlannedField, fields_read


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
    batches = (_count_unlisted(plan, batch, tally) for batch in batches)
    if any(field.grouped for field in plan.fields):
        yield from stream_groups(file, batches, lambda evaluator: _select(plan, evaluator, own))
    else:
        yield from (_select(plan, Evaluator(batch), own) for batch in batches)


def apply_plan(plan: Plan, frame: pl.DataFrame, tally: Tally | None = None) -> pl.DataFrame:
    """Align typed cells. Groups look no further than this frame."""
    return _select(plan, Evaluator(_count_unlisted(plan, frame, tally or Tally())), own=False)


def _select(plan: Plan, evaluator: Evaluator, own: bool) -> pl.DataFrame:
    columns = evaluator.frame.columns
    outputs = [_output(evaluator, field).alias(field.name) for field in plan.fields]
    if own:
        outputs += [_output(evaluator, field).alias(OWN + field.name) for field in plan.own]
    carried = [name for name in columns if name in (LABEL, CLASS, ATTACK) or name.startswith(KEEP)]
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


def _count_unlisted(plan: Plan, frame: pl.DataFrame, tally: Tally) -> pl.DataFrame:
    for part in _parts(plan.fields):
        if part.op == "recode":
            name, listed = str(part.args[0].value), spelling_table(part)[1]
            counts = sorted(frame[name].drop_nulls().rename("value").value_counts().rows())
            if unlisted := {text: count for text, count in counts if text.lower() not in listed}:
                tally.unlisted.setdefault(name, Counter()).update(unlisted)
    return frame
