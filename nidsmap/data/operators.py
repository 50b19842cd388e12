"""The formula language's plain operators, in Polars."""

import operator
from collections.abc import Callable
from functools import reduce

import polars as pl

_COMPARE = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
TESTS = {*_COMPARE, "and", "or", "not", "in", "present", "contains", "fwd"}
ON_VALUES: dict[str, Callable[..., pl.Expr]] = {
    **_COMPARE,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "neg": lambda x: 0.0 - x,
    "abs": lambda x: x.cast(pl.Float64).abs(),  # a bare null has no type
    "floor": lambda x: x.cast(pl.Float64).floor(),
    "sqrt": lambda x: pl.when(x >= 0).then(x.sqrt()),
    "coalesce": pl.coalesce,
    "least": pl.min_horizontal,
    "greatest": pl.max_horizontal,
    "present": pl.Expr.is_not_null,
    "lower": lambda x: x.cast(pl.String).str.to_lowercase(),
    "in": lambda x, *options: reduce(operator.or_, (x == o for o in options), pl.lit(False)),
}
ON_TESTS: dict[str, Callable[..., pl.Expr]] = {
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.invert,
}


def divide(top: pl.Expr, bottom: pl.Expr, by_constant: bool) -> pl.Expr:
    if by_constant:
        # Polars multiplies by a constant's inverse, which makes 9 / 1000 into 0.009000000000000001.
        bottom = bottom + top * 0.0
    return pl.when(bottom != 0).then(top / bottom)
