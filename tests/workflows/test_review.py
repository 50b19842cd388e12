import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nidsmap.authoring import decisions as d
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.index import BUILT_IN
from nidsmap.workflows.review import Conflict, Review
from nidsmap.workflows.workspace import Workspace

HEAD = "nidsmap: 1\ndataset: T\nrow: flow\nlabel: {from: [y], classes: {Benign: [ok]}}\nfields:\n"
DRAFT = f"""{HEAD}\
  a: {{family: temporal}}  # suggested: exact: flow.duration, unit: ms (0.90: its name)
  # mine
  b: {{family: count_rate, proxy: fwd.packets, why: &w roughly}}  # kept
  c: {{family: protocol, type: category,
      zero_fill: *w}}
"""
BLOCK = f"""{HEAD}\
  a:
    family: temporal  # kept
  # mine
  b:
    family: count_rate
    proxy: fwd.packets
    why: >-
      roughly
  c:
    family: protocol
    type: category
"""
STYLES = [DRAFT, BLOCK, "\ufeff" + BLOCK.replace("\n", "\r\n").rstrip(), DRAFT.rstrip()]


def opened(folder, text=DRAFT, src="CICIDS2017", tgt="T"):
    (folder / "t.yaml").write_bytes(text.encode())
    return Review(Workspace(mappings=folder), src, tgt)


def decide(review, name, decision, side="target", scope="dataset"):
    def entry():
        return next(e for e in review.entries(side) if e.field.name == name)

    review.decide([(entry(), decision)], scope)
    return entry()


def test_accepting_drops_only_the_suggestion_and_keeps_link_and_mode(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (real := tmp_path / "elsewhere/real.yaml").touch(0o600)
    (tmp_path / "t.yaml").symlink_to(real)
    review = opened(tmp_path)
    decide(review, "a", d.Assign("flow.duration", unit="ms"))
    review.save()
    line = "  a: {family: temporal, exact: flow.duration, unit: ms}"
    assert real.read_text() == DRAFT.replace(DRAFT.splitlines()[5], line)
    assert real.stat().st_mode & 0o777 == 0o600


def test_each_decision(tmp_path):
    review = opened(tmp_path)
    decide(review, "a", d.Assign("flow.duration", unit="ms"))
    assert decide(review, "a", d.SetUnit("us")).field.unit == "us"
    assert decide(review, "a", d.MarkLeak("a, b")).field.leaks == "a, b"
    assert decide(review, "a", d.Assign("bwd.packets")).field.unit != "us"
    assert decide(review, "b", d.Assign("fwd.packets")).field.why == ""
    assert decide(review, "c", d.SetValues({"tcp": ["6"]})).field.why == "roughly"
    assert decide(review, "c", d.Assign("protocol")).field.values == {"tcp": ("6",)}
    assert decide(review, "c", d.Clear()).state == "unreviewed"
    assert decide(review, "c", d.ZeroFill("none")).state == "zero_fill"
    assert decide(review, "c", d.SetFamily("identifier")).state == "identifier"
    review.change(d.SetLabels({"Benign": ["ok"], "DoS": ["flood*"]}))
    assert review.plan.tgt.label.classes["DoS"] == ("flood*",)
    review.change(d.SetGroup("g", {"by": ["c"], "last": "2 s"}))
    assert review.plan.tgt.derivations.groups["g"].size == 2
    review.change(d.SetGroup("g", None))
    assert not review.plan.tgt.derivations.groups


def test_a_pair_rule_never_shadows_silently(tmp_path):
    review, name = opened(tmp_path), "Flow Duration"
    formula = d.Formula("b * 1 s", "proxy", "a guess")
    assert decide(review, name, formula, "source", "pair").state == "proxy"
    with pytest.raises(NidsmapError, match="overrides"):
        decide(review, name, formula, "source")
    assert review.save() == [tmp_path / "cicids2017-to-t.yaml"]
    assert decide(review, name, d.Clear(), "source", "pair").idle
    assert decide(review, name, d.Formula("1 s", "exact"), "source").state == "exact"


@pytest.mark.parametrize(
    ("tgt", "name"),
    [
        ("NSL-KDD", "duration"),
        ("CSE-CIC-IDS2018", "TotLen Fwd Pkts"),
        ("Argus:labelled", "State"),
        ("CICIoT2023:old", "Tot size"),
    ],
)
def test_inherited_and_shared_fields_go_to_a_copy(tmp_path, tgt, name):
    review = opened(tmp_path, tgt=tgt)
    decide(review, name, d.MarkLeak("so"))
    assert [path.parent for path in review.save()] == [tmp_path]
    assert Catalog(tmp_path).layout(tgt).fields[name].leaks == "so"


def test_the_built_in_folder_is_refused():
    with pytest.raises(NidsmapError, match="never written"):
        decide(Review(Workspace(mappings=BUILT_IN), None, "KDD99"), "duration", d.Clear())


def test_a_conflict_loses_nothing(tmp_path):
    review, path = opened(tmp_path), tmp_path / "t.yaml"
    decide(review, "a", d.MarkLeak("so"))
    path.write_text("{")
    with pytest.raises(Conflict):
        review.save()
    assert review.reload(keep=True) == []
    assert review.problems
    path.write_text(DRAFT + "# theirs\n")
    assert review.reload(keep=True) == []
    review.save()
    assert "leaks: so" in path.read_text()
    assert path.read_text().endswith("# theirs\n")


REASONS = st.text(max_size=8).map("r".__add__)
DECISIONS = st.sampled_from(
    [
        d.Assign("flow.duration", unit="ms"),
        d.Assign("protocol", values={"tcp": ["6"]}),
        d.Assign("bwd.packets", "proxy", why="near"),
        d.SetFamily("identifier"),
        d.SetUnit("B"),
        d.Clear(),
    ]
) | st.one_of(REASONS.map(d.ZeroFill), REASONS.map(d.MarkLeak))


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(STYLES), st.sampled_from("abc"), st.lists(DECISIONS, max_size=4))
def test_edits_keep_other_lines_and_undo_restores_every_byte(text, name, decisions):
    with tempfile.TemporaryDirectory() as folder:
        review, path = opened(Path(folder), text, None), Path(folder) / "t.yaml"
        for decision in decisions:
            try:
                decide(review, name, decision)
            except NidsmapError as error:
                if error.__cause__ is None:  # only the language may refuse
                    raise
        review.save()
        assert Catalog(Path(folder)).dataset("T") == review.pairing.tgt
        old, new = (t.replace("*w", "&w roughly") for t in (text, path.read_bytes().decode()))
        before, _, rest = old.partition(f"  {name}:")
        after = {"a": "  # mine", "b": "  c:"}.get(name)
        assert new.startswith(before)
        assert not after or new.endswith(rest[rest.index(after) :])
        while review.undo():
            pass
        review.save()
        assert path.read_bytes() == text.encode()


def test_in_a_clone_edits_go_beside_the_built_in_folder(tmp_path, monkeypatch):
    (tmp_path / "mappings").symlink_to(BUILT_IN)
    monkeypatch.chdir(tmp_path)
    review = Review(Workspace(), None, "KDD99")
    decide(review, "duration", d.MarkLeak("so"))
    assert review.save() == [Path("my-mappings/kdd99.yaml")]
    assert Catalog().layout("KDD99").fields["duration"].leaks == "so"


def test_a_file_that_appears_is_not_overwritten(tmp_path):
    review = opened(tmp_path, tgt="KDD99")
    decide(review, "duration", d.MarkLeak("so"))
    (tmp_path / "kdd99.yaml").write_text("theirs")
    with pytest.raises(Conflict):
        review.save()
    assert (tmp_path / "kdd99.yaml").read_text() == "theirs"


def test_a_trial_is_detached_and_redo_brings_back_the_diff(tmp_path):
    review = opened(tmp_path)
    entry = decide(review, "a", d.Assign("flow.duration", unit="ms"))
    diffs = review.diffs()
    assert "+  a: {family: temporal, exact: flow.duration, unit: ms}" in diffs[tmp_path / "t.yaml"]
    assert review.trial(entry, d.SetUnit("us")).review.plan.tgt.fields["a"].unit == "us"
    assert review.trial(entry, d.SetUnit("B")).problems[0].code == "unit-mismatch"
    assert review.undo() and not review.dirty
    assert review.redo() and review.diffs() == diffs


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["nfstream", "unsw-nb15", "kdd99"]),
    st.lists(st.tuples(st.integers(0, 30), DECISIONS), max_size=6),
)
def test_runs_of_edits_on_whole_mappings_touch_only_their_fields(name, edits):
    text = (BUILT_IN / f"{name}.yaml").read_text()
    with tempfile.TemporaryDirectory() as folder:
        review, path = opened(Path(folder), text, None, name), Path(folder) / "t.yaml"
        fields, touched = review.plan.tgt.features, set()
        root = review.workspace.catalog.locate(fields[0].at).document.root
        for at, decision in edits:
            with suppress(NidsmapError):
                decide(review, fields[at].name, decision)
                node = root["fields"][fields[at].name]
                touched |= set(range(node.key.start[0], node.end[0] + 1))
        review.save()
        assert Catalog(Path(folder)).dataset(name) == review.pairing.tgt
        kept = iter(path.read_text().splitlines())
        assert all(line in kept for at, line in enumerate(text.splitlines()) if at not in touched)
        while review.undo():
            pass
        review.save()
        assert path.read_text() == text
