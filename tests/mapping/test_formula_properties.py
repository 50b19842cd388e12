"""Random formulas against a plain reading of them, and what fuzzing once found."""

import math
import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nidsmap.mapping.formula import MAX_DEPTH, FormulaError, parse
from tests.mapping.test_formulas import evaluate
from tests.support import aligned, write_mappings

ROWS = [{"a": 6.0, "zero": 0.0}, {"a": None, "zero": 0.0}]
BINDING = {"<": 1, "==": 1, "+": 2, "-": 2, "*": 3, "/": 3}
STRICT = {  # a missing operand gives a missing result
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: top / bottom if bottom else None,
    "<": operator.lt,
    "==": operator.eq,
    "abs": abs,
    "floor": math.floor,
    "sqrt": lambda x: math.sqrt(x) if x >= 0 else None,
}
SKIPPING = {"coalesce": lambda known: known[0], "least": min, "greatest": max}

trees = st.recursive(
    st.sampled_from(["a", "zero", "null", "2", "0.5", "4", "-1"]),
    lambda part: (
        st.tuples(st.sampled_from([*BINDING, *SKIPPING]), part, part)
        | st.tuples(st.sampled_from(["abs", "floor", "sqrt", "present"]), part)
        | st.tuples(st.just("if"), part, part, part)
    ),
    max_leaves=8,
)


def written(tree, binding=0):
    """With only the brackets that precedence needs."""
    if isinstance(tree, str):
        return tree
    op, *args = tree
    if op not in BINDING:
        return f"{op}({', '.join(map(written, args))})"
    own = BINDING[op]
    text = f"{written(args[0], own + (own == 1))} {op} {written(args[1], own + 1)}"
    return f"({text})" if own < binding else text


def shape(syntax):
    return (syntax.text, *map(shape, syntax.args)) if syntax.args else syntax.text


def value(tree, row):
    if isinstance(tree, str):
        return row.get(tree) if tree.isalpha() else float(tree)
    op, args = tree[0], [value(arg, row) for arg in tree[1:]]
    if op == "present":
        return args[0] is not None
    if op == "if":
        return None if args[0] is None else args[1] if args[0] else args[2]
    if op in SKIPPING:
        known = [arg for arg in args if arg is not None]
        return SKIPPING[op](known) if known else None
    return None if None in args else STRICT[op](*args)


@settings(derandomize=True, max_examples=250, deadline=None)
@given(trees)
def test_a_formula_parses_to_its_tree_and_gives_its_value(tree):
    assert shape(parse(written(tree))) == tree
    expected = [value(tree, row) for row in ROWS]
    assert evaluate(written(tree)) == pytest.approx(
        [v if v is None else float(v) for v in expected]
    )


@pytest.mark.parametrize(
    "formula", ["abs(null)", "floor(null)", "sqrt(null)", "-null", "null / null", "not null"]
)
def test_null_goes_through_arithmetic(formula):
    assert evaluate(formula) == [None, None]


DEEP = MAX_DEPTH - 1


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("a" + " / 2" * DEEP, 6 / 2**DEEP),
        ("sqrt(" * DEEP + "a" + ")" * DEEP, 1),
        ("if(" * DEEP + "a" + ", 1, 0)" * DEEP, 1),
        ("a" + " in [1, 2, 6]" * DEEP, 1),
    ],
    ids=["divide", "sqrt", "if", "in"],
)
def test_work_does_not_grow_as_a_power_of_depth(formula, expected):
    assert evaluate(formula) == [pytest.approx(expected), None]


def test_a_unit_cannot_overflow():
    with pytest.raises(FormulaError, match="too large or small"):
        evaluate("1 GHz" + " * 1 GHz" * 36 + " > 1 Hz" + " * 1 Hz" * 36)


@pytest.mark.parametrize(("links", "expected"), [(2, 1 + 2 * 34), (11, 0)])
def test_a_chain_of_deep_formulas_runs_or_is_not_used(tmp_path, links, expected):
    steps = "".join(
        f"  t.c{n + 1}: {{family: header, aggregated: t.c{n}{' + 1' * 34}}}\n" for n in range(11)
    )
    one = "dataset: {}\nrow: flow\nfields: {{x: {{family: header, exact: t.c{}}}}}\n"
    catalog = write_mappings(
        tmp_path,
        vocabulary="concepts:\n  t.c0: {family: header}\n" + steps,
        s=one.format("S", links),
        t=one.format("T", 0),
    )
    assert aligned(catalog, "S", "T", x=[1]) == {"x": [expected]}
