"""Run a plan's expressions on a frame."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import cast

import numpy as np
import polars as pl

from nidsmap.data.groups import Totals, Windows
from nidsmap.data.operators import ON_TESTS, ON_VALUES, TESTS, divide
from nidsmap.errors import NidsmapError
from nidsmap.mapping.plan import Expr

LOOKUP_ROWS = 2_000  # with fewer, a lookup saves less than it costs
# Polars copies an operand at each use, so nested steps grow as a power. Past a size, a part
# becomes a column.
_COPIES = {"/": 3, "sqrt": 2, "if": 2, "recode": 2, "respell": 2}
_LARGEST = 1000


@dataclass(frozen=True)
class History:
    """What is known of a frame's first rows, whose own earlier rows are gone."""

    aggregates: Mapping[Expr, pl.Series] = field(default_factory=dict)
    totals: Mapping[Expr, Totals | None] = field(default_factory=dict)  # by group


class Evaluator:
    """Aggregates and lookups become columns of `frame`, computed once each; the rest stays lazy."""

    def __init__(self, frame: pl.DataFrame, history: History | None = None) -> None:
        self._history = history or History()
        # A row number keeps the frame's height when nothing but constants is selected.
        self.frame = frame.with_row_index("$row")
        self._aggregates: dict[Expr, pl.Series] = {}
        self._windows: dict[Expr, Windows] = {}
        self._compiled: dict[Expr, pl.Expr] = {}
        self._sizes: dict[Expr, int] = {}
        self._computed: dict[Expr, pl.Series] = {}
        self._distinct: dict[Expr, tuple[Evaluator, pl.Series] | None] = {}

    def select(self, exprs: Iterable[pl.Expr]) -> pl.DataFrame:
        exprs = list(exprs)  # compiling may add columns to the frame
        selected = self.frame.lazy().select("$row", *exprs).collect(engine="in-memory")
        selected.drop_in_place("$row")  # `drop` would run a second query
        return selected

    def series(self, expr: Expr) -> pl.Series:
        """The same as `value`, computed once."""
        if expr not in self._computed:
            self._computed[expr] = self.select([self.value(expr).alias("value")]).to_series()
        return self._computed[expr]

    def value(self, expr: Expr) -> pl.Expr:
        """As a float or as text."""
        compiled = self._compile(expr)
        return compiled.cast(pl.Float64) if expr.op in TESTS else compiled

    def test(self, expr: Expr) -> pl.Expr:
        return self._compile(expr) if expr.op in TESTS else self._compile(expr) != 0

    def history(self, time: int, given: int) -> tuple[pl.Series, History]:
        """Which of the first `given` rows some group needs, if no later row is before `time`."""
        reached = (group.reach(time, given).fill_null(False) for group in self._windows.values())
        kept = reduce(operator.or_, reached).arg_true()
        return kept, History(
            {expr: values.gather(kept) for expr, values in self._aggregates.items()},
            {expr: group.totals(kept, time) for expr, group in self._windows.items()},
        )

    def _compile(self, expr: Expr) -> pl.Expr:
        if expr not in self._compiled:
            source = _text_source(expr) if self.frame.height >= LOOKUP_ROWS else None
            if source and (distinct := self._distinct_values(source)):
                few, codes = distinct
                answers = few.select([few._compile(expr).alias("value")]).to_series()
                self._compiled[expr] = self._add_column(answers.gather(codes))
            else:
                self._compiled[expr] = self._bounded(expr, self._build(expr))
        return self._compiled[expr]

    def _bounded(self, expr: Expr, compiled: pl.Expr) -> pl.Expr:
        copies = len(expr.args) if expr.op == "in" else _COPIES.get(expr.op, 1)
        sizes = [self._sizes.get(arg, 1) for arg in expr.args]
        copied = sizes[:1] if expr.op in ("if", "in") else sizes
        size = 1 + sum(sizes) + (copies - 1) * sum(copied)
        if size > _LARGEST:
            return self._add_column(self.select([compiled.alias("value")]).to_series())
        self._sizes[expr] = size
        return compiled

    def _distinct_values(self, source: Expr) -> "tuple[Evaluator, pl.Series] | None":
        """Text is slow to work with, so it is done once a distinct value, where those are few."""
        if source not in self._distinct:
            self._distinct[source] = None
            values = self.select([self._compile(source).alias("value")]).to_series()
            distinct = values.unique()
            if values.dtype != pl.Null and len(distinct) <= len(values) / 2:
                few = Evaluator(distinct.to_frame())
                few._compiled[source], few._distinct[source] = pl.col("value"), None
                self._distinct[source] = few, values.replace_strict(distinct, few.frame["$row"])
        return self._distinct[source]

    def _build(self, expr: Expr) -> pl.Expr:
        op, args = expr.op, expr.args
        if op in ON_VALUES:
            return ON_VALUES[op](*map(self.value, args))
        if op in ON_TESTS:
            return ON_TESTS[op](*map(self.test, args))
        match op:
            case "column":
                name = str(expr.value)
                is_clock = self.frame.schema[name].is_integer()
                return named(name).cast(pl.Float64) if is_clock else named(name)
            case "number":
                return pl.lit(expr.value, pl.Float64)
            case "text" | "null":
                return pl.lit(expr.value)
            case "/":
                top, bottom = map(self.value, args)
                return divide(top, bottom, by_constant=args[1].op == "number")
            case "if":
                test = self.test(args[0])
                return pl.when(test).then(self.value(args[1])).when(~test).then(self.value(args[2]))
            case "contains":
                return self.value(args[0]).str.contains(str(expr.value), literal=True)
            case "recode" | "respell":
                text = self.value(args[0]).cast(pl.String)
                otherwise, table = spelling_table(expr)
                respelled = text.str.to_lowercase().replace_strict(table, default=pl.lit(otherwise))
                return pl.when(text.is_not_null()).then(respelled)
            case "fwd":
                return self._add_aggregate(expr, self._group(args[0]).forward())
            case "aggregate":
                values, where = self.series(args[0]), self.series(args[1]) != 0
                values = values.cast(pl.Float64) if values.dtype == pl.Null else values
                windows = self._group(args[2])
                return self._add_aggregate(expr, windows.aggregate(str(expr.value), values, where))
        raise NidsmapError(f"The plan has an unknown step, `{op}`.", "Upgrade nidsmap.")

    def _group(self, group: Expr) -> Windows:
        if group not in self._windows:
            clock, size, *key_lists = group.args
            keys = [[self.series(key) for key in keys.args] for keys in key_lists]
            span = str(group.value), cast(float, size.value)
            times, earlier = self.frame[str(clock.value)], self._history.totals.get(group)
            by, senders, receivers = keys
            self._windows[group] = Windows(*span, times, by, senders, receivers, earlier)
        return self._windows[group]

    def _add_aggregate(self, expr: Expr, values: pl.Series) -> pl.Expr:
        if (settled := self._history.aggregates.get(expr)) is not None:
            values = values.scatter(np.arange(len(settled)), settled) if len(settled) else values
        self._aggregates[expr] = values
        return self._add_column(values)

    def _add_column(self, values: pl.Series) -> pl.Expr:
        name = f"$computed{self.frame.width}"
        self.frame = self.frame.hstack([values.alias(name)])
        return pl.col(name)


@lru_cache(4096)
def _text_source(expr: Expr) -> Expr | None:
    """The one column or aggregate that a part depends on, if the part works with text."""
    sources, texts, parts = set(), False, [expr]
    seen: set[Expr] = set()
    while parts:
        if (part := parts.pop()).op in ("column", "aggregate", "fwd"):
            sources.add(part)
        elif part not in seen:
            seen.add(part)
            texts |= part.op in ("recode", "respell", "lower", "contains")
            parts += part.args
    return sources.pop() if texts and len(sources) == 1 else None


def named(name: str) -> pl.Expr:
    """A column by its exact name: `pl.col` takes `*` and `^...$` for patterns."""
    return pl.selectors.by_name(name).as_expr()


def spelling_table(expr: Expr) -> tuple[str, dict[str, str]]:
    """The fallback and the table of a `recode` or `respell`."""
    otherwise, *pairs = cast(tuple[str, ...], expr.value)
    return otherwise, dict(zip(pairs[::2], pairs[1::2], strict=True))
