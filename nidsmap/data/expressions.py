"""Run a plan's expressions on a frame."""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import cast

import polars as pl

from nidsmap.data.groups import Windows
from nidsmap.errors import NidsmapError
from nidsmap.mapping.plan import Expr

_COMPARE = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_TESTS = {*_COMPARE, "and", "or", "not", "in", "present", "contains", "fwd"}
_ON_VALUES: dict[str, Callable[..., pl.Expr]] = {
    **_COMPARE,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "neg": lambda x: 0.0 - x,
    "abs": pl.Expr.abs,
    "floor": pl.Expr.floor,
    "sqrt": lambda x: pl.when(x >= 0).then(x.sqrt()),
    "coalesce": pl.coalesce,
    "least": pl.min_horizontal,
    "greatest": pl.max_horizontal,
    "present": pl.Expr.is_not_null,
    "lower": lambda x: x.cast(pl.String).str.to_lowercase(),
    "in": lambda x, *options: reduce(operator.or_, (x == o for o in options), pl.lit(False)),
}
_ON_TESTS: dict[str, Callable[..., pl.Expr]] = {
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.invert,
}


class Evaluator:
    """Aggregates become columns of `frame`, computed once each; the rest stays lazy."""

    def __init__(
        self, frame: pl.DataFrame, settled: Mapping[Expr, pl.Series] | None = None
    ) -> None:
        """`settled` holds the aggregates of the frame's first rows, whose own history is gone."""
        self.aggregates: dict[Expr, pl.Series] = {}
        self._settled = settled or {}
        # A row number keeps the frame's height when nothing but constants is selected.
        self.frame = frame.with_row_index("$row")
        self._windows: dict[Expr, Windows] = {}
        self._compiled: dict[Expr, pl.Expr] = {}

    def select(self, exprs: Iterable[pl.Expr]) -> pl.DataFrame:
        exprs = list(exprs)  # compiling may add columns to the frame
        return self.frame.lazy().select("$row", *exprs).collect(engine="in-memory").drop("$row")

    def series(self, expr: pl.Expr) -> pl.Series:
        return self.select([expr.alias("value")]).to_series()

    def value(self, expr: Expr) -> pl.Expr:
        """As a float or as text."""
        compiled = self._compile(expr)
        return compiled.cast(pl.Float64) if expr.op in _TESTS else compiled

    def test(self, expr: Expr) -> pl.Expr:
        return self._compile(expr) if expr.op in _TESTS else self._compile(expr) != 0

    def reach(self, time: int) -> pl.Series:
        """Which rows some group might still need, for rows at `time` or later."""
        reached = (windows.reach(time).fill_null(False) for windows in self._windows.values())
        return reduce(operator.or_, reached)

    def _compile(self, expr: Expr) -> pl.Expr:
        if expr not in self._compiled:
            self._compiled[expr] = self._build(expr)
        return self._compiled[expr]

    def _build(self, expr: Expr) -> pl.Expr:
        op, args = expr.op, expr.args
        if op in _ON_VALUES:
            return _ON_VALUES[op](*map(self.value, args))
        if op in _ON_TESTS:
            return _ON_TESTS[op](*map(self.test, args))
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
                return _divide(top, bottom, by_constant=args[1].op == "number")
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
                return self._add_column(expr, self._group(args[0]).forward())
            case "aggregate":
                values, where = self.series(self.value(args[0])), self.series(self.test(args[1]))
                values = values.cast(pl.Float64) if values.dtype == pl.Null else values
                windows = self._group(args[2])
                return self._add_column(expr, windows.aggregate(str(expr.value), values, where))
        raise NidsmapError(f"The plan has an unknown step, `{op}`.", "Upgrade nidsmap.")

    def _group(self, group: Expr) -> Windows:
        if group not in self._windows:
            clock, size, *key_lists = group.args
            keys = [[self.series(self.value(key)) for key in keys.args] for keys in key_lists]
            span = str(group.value), cast(float, size.value)
            self._windows[group] = Windows(*span, self.frame[str(clock.value)], *keys)
        return self._windows[group]

    def _add_column(self, expr: Expr, values: pl.Series) -> pl.Expr:
        if (settled := self._settled.get(expr)) is not None:
            values = pl.concat([settled, values[len(settled) :]])
        self.aggregates[expr] = values
        name = f"$aggregate{self.frame.width}"
        self.frame = self.frame.with_columns(values.alias(name))
        return pl.col(name)


def named(name: str) -> pl.Expr:
    """A column by its exact name: `pl.col` takes `*` and `^...$` for patterns."""
    return pl.selectors.by_name(name).as_expr()


def spelling_table(expr: Expr) -> tuple[str, dict[str, str]]:
    """The fallback and the table of a `recode` or `respell`."""
    otherwise, *pairs = cast(tuple[str, ...], expr.value)
    return otherwise, dict(zip(pairs[::2], pairs[1::2], strict=True))


def _divide(top: pl.Expr, bottom: pl.Expr, by_constant: bool) -> pl.Expr:
    if by_constant:
        # Polars multiplies by a constant's inverse, which makes 9 / 1000 into 0.009000000000000001.
        bottom = bottom + top * 0.0
    return pl.when(bottom != 0).then(top / bottom)
