import msgspec
import pytest

from nidsmap.mapping.plan import Plan
from nidsmap.mapping.planner import Pairing
from tests.support import aligned, planned, write_mappings

VOCABULARY = """
concepts:
  t.a: {family: volume, unit: B, proxy: t.b, why: b is like a}
  t.b: {family: volume, unit: B, proxy: t.c, why: c is like b}
  t.c: {family: volume, unit: B}
  t.n: {family: count_rate, unit: packet}
  t.sum: {family: volume, unit: B, aggregated: t.mean * t.n}
  t.mean: {family: volume, unit: B, defined: t.n > 0, aggregated: t.sum / t.n}
  t.colour: {family: protocol, values: [red, green, blue]}
"""
SOURCE = """
dataset: S
row: flow
fields:
  a: {family: volume, exact: t.a, unit: bit}
  near_b: {family: volume, proxy: t.b, why: rounded}
  mean: {family: volume, exact: t.mean, undefined: -1}
  total: {family: volume, exact: t.sum}
  colour: {family: protocol, exact: t.colour, values: {red: [R, rouge], green: [G]}}
  private: {family: header, zero_fill: only S has it}
  todo: {family: header}
  address: {family: identifier}
"""


@pytest.fixture
def target(tmp_path):
    def build(*fields, more="", row="flow", **files):
        listed = "".join(f"  {field}\n" for field in fields)
        text = f"dataset: T\nrow: {row}\nfields:\n{listed}{more}"
        return write_mappings(tmp_path, vocabulary=VOCABULARY, s=SOURCE, t=text, **files)

    return build


def size(name, concept, more=""):
    return f"{name}: {{family: volume, exact: t.{concept}{more}}}"


COUNT = "n: {family: count_rate, exact: t.n}"


def test_the_strongest_match_wins_and_a_smaller_copy_falls_to_the_next(target):
    catalog = target(size("x", "a"), size("y", "b"))
    assert planned(catalog, "S", "T")["a"].match == "exact"
    fallen = planned(catalog, "S", "T", present=["y"])["a"]
    assert (fallen.match, fallen.why, fallen.reads) == ("proxy", "b is like a", ("y",))
    assert catalog.pairing("S", "T").plan(present=["y"]).absent == ("x",)


def test_a_chain_has_at_most_one_proxy_step(target):
    fields = planned(target(size("z", "c")), "S", "T")
    assert fields["a"].match == fields["near_b"].match == "zero_fill"
    assert planned(target(size("y", "b")), "S", "T")["near_b"].match == "proxy"


def test_a_change_of_grain_spends_the_proxy_step(target):
    assert planned(target(size("x", "a"), row="window"), "S", "T")["a"].match == "proxy"
    assert planned(target(size("y", "b"), row="window"), "S", "T")["a"].match == "zero_fill"


def test_derivations_run_both_ways_and_follow_the_sources_conventions(target):
    rows = aligned(target(size("s", "sum"), COUNT), "S", "T", s=[10, 0, None], n=[4, 0, 2])
    assert rows["mean"] == [2.5, -1, None]
    catalog = target(size("m", "mean", ", undefined: 0, missing: [-9]"), COUNT)
    rows = aligned(catalog, "S", "T", m=[3, 0, 0, -9], n=[2, 0, 5, 1])
    assert rows["mean"] == [3, -1, 0, None]
    assert rows["total"][::2] == [6, 0]
    assert rows["a"] == [0] * 4 and rows["colour"] == [None] * 4


def test_categories_take_the_sources_first_spelling(target):
    catalog = target("c: {family: protocol, exact: t.colour, values: {red: [1, no], blue: [3]}}")
    rows = aligned(catalog, "S", "T", c=["1.0", "0x01", "NO", "3", "7", None])
    assert rows["colour"] == ["R", "R", "R", "other", "other", None]


def test_unreviewed_fields_are_counted_apart_and_identifiers_left_out(target):
    fields = planned(target(COUNT), "S", "T")
    assert [name for name, field in fields.items() if not field.reviewed] == ["todo"]
    assert fields["private"].why == "only S has it"
    assert "address" not in fields


def test_the_first_alternative_wins_even_when_it_takes_more_steps(target):
    more = "derived:\n  t.a: [{aggregated: t.mean}, {aggregated: s * 2}]\n"
    catalog = target(size("s", "sum"), COUNT, more=more)
    assert aligned(catalog, "S", "T", s=[10], n=[5])["a"] == [16]
    assert aligned(catalog, "S", "T", s=[10])["a"] == [160]


def test_a_dataset_can_refuse_a_derivation(target):
    catalog = target(size("y", "b"), more="derived:\n  t.a: {zero_fill: not here}\n")
    assert planned(catalog, "S", "T")["a"].why == "not here"


def test_leaks_spread_through_formulas_unless_mended(target):
    leaky = size("s", "sum", ", leaks: window size"), COUNT
    assert planned(target(*leaky), "S", "T")["mean"].leaks == "window size"
    more = "derived:\n  t.mean: {aggregated: s / n, mends: divides the size out}\n"
    assert not planned(target(*leaky, more=more), "S", "T")["mean"].leaks


def test_a_pair_file_overrides_the_compiler(target):
    pair = "src: s\ntgt: t\nfields:\n  a: {zero_fill: unsound}\n  todo: {proxy: n + 1, why: odd}\n"
    catalog = target(size("x", "a"), COUNT, pair=pair)
    assert planned(catalog, "S", "T")["todo"].reviewed
    rows = aligned(catalog, "S", "T", x=[5], n=[2])
    assert (rows["a"], rows["todo"]) == ([0], [3])


def test_shared_declarations_match_exactly_without_a_concept(tmp_path):
    child = """
    dataset: C
    extends: S
    layouts: {only: {columns: [hidden, near_b, mean]}}
    fields:
      hidden: {same_as: private}
      mean: {family: volume, zero_fill: means something else here}
    """
    fields = planned(write_mappings(tmp_path, vocabulary=VOCABULARY, s=SOURCE, c=child), "S", "C")
    assert (fields["private"].match, fields["private"].reads) == ("exact", ("hidden",))
    assert (fields["near_b"].match, fields["mean"].match) == ("exact", "zero_fill")


@pytest.mark.parametrize(
    ("resolution", "ordered", "match"),
    [(1, True, "aggregated"), (2, True, "zero_fill"), (1, False, "zero_fill")],
)
def test_groups_need_order_and_a_clock_finer_than_their_span(target, resolution, ordered, match):
    clock = f"at: {{family: identifier, type: time, resolution: {resolution}}}"
    more = """layouts: {log: {order: time, time: at}}
groups: {recent: {last: 2 s}}
derived: {t.sum: {aggregated: sum(z), over: recent}}
"""
    catalog = target(clock, size("z", "c"), more=more)
    assert planned(catalog, "S", "T", ordered=ordered)["total"].match == match


def test_plans_survive_json_and_ignore_comments(target, tmp_path):
    pairing = target(size("s", "sum"), COUNT).pairing("S", "T")
    plan = pairing.plan()
    assert msgspec.json.decode(msgspec.json.encode(plan), type=Plan) == plan
    assert msgspec.json.decode(msgspec.json.encode(pairing), type=Pairing).plan() == plan
    assert str(tmp_path) not in msgspec.json.encode(pairing).decode()
    commented = target("# a note", size("s", "sum"), COUNT).pairing("S", "T").plan()
    changed = target(size("s", "sum", ", unit: kB"), COUNT).pairing("S", "T").plan()
    assert plan.fingerprint() == commented.fingerprint() != changed.fingerprint()
