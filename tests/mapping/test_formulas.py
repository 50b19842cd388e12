import contextlib

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nidsmap.data.expressions import Evaluator
from nidsmap.mapping.formula import FormulaError, parse
from nidsmap.mapping.lowering import Scope, column, in_unit, lower
from nidsmap.mapping.units import parse_unit

FRAME = pl.DataFrame(
    {"a": [6.0, None], "zero": [0.0, 0.0], "wait ms": [250.0, 1.0], "proto": ["TCP", "17"]}
)


def resolve(name):
    if name.text not in FRAME.columns:
        raise FormulaError("unknown-name", "", name.span)
    kind = "category" if name.text == "proto" else "number"
    return column(name.text, kind, "ms" if name.text == "wait ms" else "")


def evaluate(formula, unit=""):
    evaluator, value = Evaluator(FRAME), lower(parse(formula), Scope(resolve))
    return evaluator.series(in_unit(value, parse_unit(unit))).to_list()


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1 + 2 * a - -1", [14, None]),
        ("(1 + 2) * a / 4 / 3", [1.5, None]),
        ("a / zero", [None, None]),
        ("a / 0", [None, None]),
        ("-a", [-6, None]),
        ("coalesce(a, 9)", [6, 9]),
        ("if(a > 1, 1, 2)", [1, None]),
        ("if(present(a), 'yes', null)", ["yes", None]),
        ("not a > 7 and zero == 0", [1, None]),
        ("proto in ['tcp', 6]", [1, 0]),
        ("proto == 17", [0, 1]),
        ("contains(proto, 'C') + contains(proto, 'c')", [1, 0]),
        ("least(a, 8) + greatest(a, 2)", [12, 10]),
        ("sqrt(zero - 1)", [None, None]),
        ("floor(abs(0 - a / 4))", [1, None]),
        ("`wait ms` > 0.1 s", [1, 0]),
    ],
)
def test_values(formula, expected):
    assert evaluate(formula) == expected


def test_units_are_converted_inside_a_formula():
    assert evaluate("`wait ms` + 1 s", "s") == [1.25, 1.001]
    assert evaluate("1000 B / `wait ms`", "kbit/s") == [32, 8000]
    assert evaluate("sqrt(`wait ms` * `wait ms`)", "s") == [0.25, 0.001]


@pytest.mark.parametrize(
    ("formula", "code"),
    [
        ("", "formula-syntax"),
        ("a +", "formula-syntax"),
        ("a = 1", "formula-syntax"),
        ("1 < a < 2", "formula-syntax"),
        ("1e999", "formula-syntax"),
        ("a + 1 s", "unit-mismatch"),
        ("3 parsecs", "unknown-unit"),
        ("proto + 1", "type-mismatch"),
        ("proto == a", "type-mismatch"),
        ("__import__('os')", "unknown-function"),
        ("sum(a)", "missing-group"),
        ("(" * 100 + "a" + ")" * 100, "too-large"),
        ("+".join("a" * 100), "too-large"),
        ("a" * 3000, "too-large"),
    ],
)
def test_faults(formula, code):
    with pytest.raises(FormulaError) as caught:
        evaluate(formula)
    assert caught.value.code == code


WORDS = "a zero proto 1 0 2.5 s 'x' null ( ) , [ ] + - * / == < in and not if( coalesce( sqrt( `"


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join) | st.text(max_size=20))
def test_any_text_is_refused_or_runs(formula):
    with contextlib.suppress(FormulaError):
        assert len(evaluate(formula)) == 2
