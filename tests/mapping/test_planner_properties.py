"""What holds of the plan for any pair of built-in datasets, whichever columns the data has."""

import random

import pytest

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.index import BUILT_IN
from nidsmap.mapping.model import MATCHES


@pytest.fixture(scope="module")
def catalog():
    return Catalog(BUILT_IN)


@pytest.fixture(scope="module", params=range(25))
def case(request, catalog):
    """A pairing, a layout, and some of its fields."""
    dice = random.Random(request.param)
    pairing = catalog.pairing(dice.choice(catalog.names()), dice.choice(catalog.names()))
    layout, share = dice.choice(pairing.tgt.layouts), dice.uniform(0.3, 1)
    return pairing, layout, [name for name in layout.fields if dice.random() < share]


def test_a_plan_is_whole_and_reads_only_what_it_declares_and_the_data_has(case):
    pairing, layout, present = case
    plan = pairing.plan(layout, present)
    assert [f.name for f in plan.fields] == [f.column for f in pairing.src.features]
    assert plan == pairing.plan(layout, present[::-1])
    for field in plan.fields:
        parts = field.expr.walk() if field.expr else ()
        columns = {part.value for part in parts if part.op == "column"}
        assert columns <= set(field.reads) <= set(present)
        assert (field.expr is None) == (field.match == "zero_fill")


def test_a_match_is_no_stronger_than_its_steps(case):
    pairing, layout, present = case
    for field in pairing.plan(layout, present).fields:
        assert all(MATCHES.index(s.match) <= MATCHES.index(field.match) for s in field.steps)
        assert field.match != "proxy" or field.why


def test_losing_columns_or_order_never_strengthens_a_match(case):
    pairing, layout, present = case
    whole, fewer = pairing.plan(layout), pairing.plan(layout, present)
    shuffled = pairing.plan(layout, present, ordered=False)
    assert not any(field.grouped for field in shuffled.fields)
    for fields in zip(whole.fields, fewer.fields, shuffled.fields, strict=True):
        weakness = [MATCHES.index(field.match) for field in fields]
        assert weakness == sorted(weakness), fields[0].name
