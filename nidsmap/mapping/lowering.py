"""Turn a formula's tree into a plan's expression, checking its types and converting its units."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from nidsmap.mapping.formula import COMPARISONS, FormulaError, Syntax
from nidsmap.mapping.model import Kind
from nidsmap.mapping.names import did_you_mean, plain_spelling
from nidsmap.mapping.plan import Expr
from nidsmap.mapping.units import MICROSECOND, MOST_SCALE, ONE, Unit, UnitError, parse_unit

NULL = Expr("null")
TRUE = Expr("number", value=1.0)
AGGREGATES = ("count", "sum", "mean", "std", "min", "max", "first", "last", "gap")
DIRECTIONS = ("fwd", "bwd")
ARITY = {
    **dict.fromkeys((*AGGREGATES, "abs", "sqrt", "floor", "present"), (1, 1)),
    **dict.fromkeys(("coalesce", "least", "greatest"), (2, 99)),
    **{"count": (0, 1), "gap": (0, 0), "if": (3, 3), "contains": (2, 2)},
}


@dataclass(frozen=True)
class Typed:
    expr: Expr
    kind: Literal["number", "text", "null"] = "number"
    unit: Unit | None = ONE  # None fits any unit: a bare 0, or null


@dataclass(frozen=True)
class Scope:
    """What names mean, and the group and filter that aggregates run over."""

    resolve: Callable[[Syntax], Typed]
    group: Expr | None = None
    two_ended: bool = False
    where: Expr = TRUE


def number(value: float) -> Expr:
    return Expr("number", value=float(value))


def column(name: str, kind: Kind, unit: str) -> Typed:
    if kind in ("category", "text"):
        return Typed(Expr("column", value=name), "text")
    return Typed(
        Expr("column", value=name), unit=MICROSECOND if kind == "time" else parse_unit(unit)
    )


def rescale(expr: Expr, factor: Fraction) -> Expr:
    if factor.numerator != 1:
        expr = Expr("*", (expr, number(factor.numerator)))
    return expr if factor.denominator == 1 else Expr("/", (expr, number(factor.denominator)))


def in_unit(value: Typed, unit: Unit | None) -> Expr:
    if value.unit is None or unit is None:
        return value.expr
    return rescale(value.expr, value.unit.scale / unit.scale)


def lower(tree: Syntax, scope: Scope) -> Typed:
    if tree.kind == "number":
        try:
            unit = parse_unit(tree.unit) if tree.unit or float(tree.text) else None
        except UnitError as error:
            raise FormulaError("unknown-unit", str(error), tree.span, error.hint) from None
        return Typed(number(float(tree.text)), unit=unit)
    if tree.kind == "text":
        return Typed(Expr("text", value=tree.text), "text")
    if tree.kind == "null":
        return Typed(NULL, "null", None)
    if tree.kind == "name":
        if scope.group and scope.two_ended and tree.text in DIRECTIONS:
            forward = Expr("fwd", (scope.group,))
            return Typed(forward if tree.text == "fwd" else Expr("not", (forward,)))
        return scope.resolve(tree)
    if tree.kind == "call":
        _check_call(tree)
    args = [lower(arg, scope) for arg in tree.args]
    if tree.text in AGGREGATES:
        return _aggregate(tree, args, scope)
    return _operate(tree, args)


def _operate(tree: Syntax, args: list[Typed]) -> Typed:
    op = tree.text
    if op in ("==", "!=", "in"):
        first, *rest = _alike(tree, args)
        exprs = [first.expr, *(arg.expr for arg in rest)]
        if first.kind == "text":
            exprs = [Expr("lower", (expr,)) for expr in exprs]
        return Typed(Expr(op, tuple(exprs)))
    if op in ("if", "coalesce"):
        test = _numbers(tree, args[:1]) if op == "if" else []
        values = _alike(tree, args[len(test) :])
        return replace(values[0], expr=Expr(op, _exprs(test + values)))
    if op == "present":
        return Typed(Expr(op, _exprs(args)))
    if op == "contains":
        if args[0].kind != "text" or tree.args[1].kind != "text":
            raise FormulaError("type-mismatch", "`contains` needs text and a 'literal'.", tree.span)
        return Typed(Expr(op, (args[0].expr,), tree.args[1].text))
    args = _numbers(tree, args)
    if op in ("and", "or", "not"):
        return Typed(Expr(op, _exprs(args)))
    if op in ("*", "/"):
        left, right = args[0].unit, args[1].unit
        unit = left and right and left * right ** (1 if op == "*" else -1)
        if unit and max(unit.scale.as_integer_ratio()) > MOST_SCALE:
            raise FormulaError(
                "too-large", "This unit is too large or small to convert.", tree.span
            )
        return Typed(Expr(op, _exprs(args)), unit=unit)
    if op == "sqrt":
        powers = (args[0].unit or ONE).powers
        if any(power % 2 for power in powers):
            raise FormulaError("unit-mismatch", f"{args[0].unit} has no square root.", tree.span)
        root = Unit(powers=tuple(power // 2 for power in powers))
        return Typed(Expr(op, (in_unit(args[0], root**2),)), unit=root)
    args = _alike(tree, args)
    return Typed(Expr(op, _exprs(args)), unit=ONE if op in COMPARISONS else args[0].unit)


def _aggregate(tree: Syntax, args: list[Typed], scope: Scope) -> Typed:
    if scope.group is None:
        hint = "Add `over: GROUP`; within one row, use `least` or `greatest`."
        raise FormulaError("missing-group", f"`{tree.text}` needs a group.", tree.span, hint)
    if tree.text not in ("count", "first", "last"):
        _numbers(tree, args)
    value = args[0] if args else Typed(TRUE)
    expr = Expr("aggregate", (value.expr, scope.where, scope.group), tree.text)
    if tree.text in ("count", "gap"):
        return Typed(expr, unit=ONE if tree.text == "count" else MICROSECOND)
    return replace(value, expr=expr)


def _check_call(tree: Syntax) -> None:
    if tree.text not in ARITY:
        hint = did_you_mean(tree.text, ARITY, f"The functions are {', '.join(ARITY)}.")
        span = (tree.span[0], tree.span[0] + len(tree.text))
        raise FormulaError("unknown-function", f"`{tree.text}` is not a function.", span, hint)
    least, most = ARITY[tree.text]
    if not least <= len(tree.args) <= most:
        wanted = str(least) if least == most else f"{least} to {most}"
        message = f"`{tree.text}` takes {wanted} argument(s), not {len(tree.args)}."
        hint = "Within one row, use `least` or `greatest`." if tree.text in ("min", "max") else ""
        raise FormulaError("formula-syntax", message, tree.span, hint)


def _numbers(tree: Syntax, args: list[Typed]) -> list[Typed]:
    for arg, syntax in zip(args, tree.args, strict=False):
        if arg.kind == "text":
            hint = "Compare it with `==` or `in`, or test it with `present`."
            message = "This is text, where a number is needed."
            raise FormulaError("type-mismatch", message, syntax.span, hint)
    return args


def _alike(tree: Syntax, args: list[Typed]) -> list[Typed]:
    """The values in one type and one unit."""
    if any(arg.kind == "text" for arg in args):
        return [Typed(_as_text(arg, tree), "text") for arg in args]
    # Converting a literal, not the data, keeps the data's own numbers exact.
    by_preference = sorted(args, key=lambda arg: arg.expr.op == "number")
    unit = next((arg.unit for arg in by_preference if arg.unit), None)
    for arg in args:
        if arg.unit and unit and arg.unit.powers != unit.powers:
            hint = "Give each number and field its unit, as in `8 B`."
            message = f"`{tree.text}` cannot combine {unit} with {arg.unit}."
            raise FormulaError("unit-mismatch", message, tree.span, hint)
    kind: Literal["number", "null"] = "null" if all(a.kind == "null" for a in args) else "number"
    return [Typed(in_unit(arg, unit), kind, unit) for arg in args]


def _as_text(value: Typed, tree: Syntax) -> Expr:
    """A category may be coded in numbers, so `proto == 6` compares spellings."""
    if value.expr.op == "number":
        return Expr("text", value=plain_spelling(str(value.expr.value)))
    if value.kind == "number":
        raise FormulaError("type-mismatch", f"`{tree.text}` mixes text and numbers.", tree.span)
    return value.expr


def _exprs(values: Sequence[Typed]) -> tuple[Expr, ...]:
    return tuple(value.expr for value in values)
