"""One slip gives one diagnostic."""

import pytest

from nidsmap.workflows.check import check
from nidsmap.workflows.workspace import Workspace

SOUND = """\
nidsmap: 1
dataset: Mine
row: flow
layouts:
  csv: {order: time, time: at, columns: [at, host, dur, sent, again, proto, verdict]}
label:
  from: [verdict]
  classes: {Benign: [ok], DoS: [flood]}
fields:
  at: {family: identifier, type: time, unit: s}
  host: {family: identifier, exact: dst.address}
  dur: {family: temporal, exact: flow.duration, unit: ms}
  sent: {family: count_rate, exact: fwd.packets}
  again: {same_as: sent}
  proto: {family: protocol, exact: protocol, values: {tcp: [6]}}
groups:
  near: {by: ["coalesce(host, 'x')"], last: 2 s}
derived:
  fwd.packets.rate: {aggregated: again / dur}
  dst_host.connections: {aggregated: count(), over: near}
  bwd.packets: {proxy: "if(proto == 6, sent, 0)", why: replies mirror requests}
tests:
  - {rows: [{dur: 500, again: 4}], expect: [{flow.duration: 0.5, fwd.packets.rate: 8}]}
"""


def codes(folder, text, **options):
    (folder / "mine.yaml").write_text(text)
    return [d.code for d in check(Workspace(mappings=folder), [folder], **options).diagnostics]


@pytest.mark.parametrize(
    ("right", "wrong", "code"),
    [
        ("fields:", "feilds:", "unknown-key"),
        ("label:", "labels:", "unknown-key"),
        ("  from:", "  form:", "unknown-key"),
        ("dataset:", "datset:", "unknown-key"),
        ("why:", "reason:", "unknown-key"),
        ("unit: ms", "units: ms", "unknown-key"),
        ("unit: ms", "unit: millis", "unknown-unit"),
        ("unit: ms", "unit: B", "unit-mismatch"),
        ("unit: ms", "unit: [ms]", "bad-value"),
        ("type: time", "type: tiem", "bad-value"),
        ("order: time", "order: tiem", "bad-value"),
        ("row: flow", "row: flows", "bad-value"),
        ("exact: flow.duration", "exact: flow.duratio", "unknown-concept"),
        ("exact: protocol", "exact: protocl", "unknown-concept"),
        ("same_as: sent", "same_as: snt", "unknown-column"),
        ("host, dur,", "host, durr,", "unknown-column"),
        ("{family: temporal, exact: flow.duration, unit: ms}", "flow.duration", "bad-value"),
        ("  from: [verdict]\n", "", "missing-key"),
        ("last: 2 s", "last: 2", "bad-group"),
        ("again / dur", "again * dur", "unit-mismatch"),
        ("again / dur", "[again]", "bad-value"),
        ('"if(proto == 6, sent, 0)"', "if(proto == 6, sent, 0)", "unquoted-comma"),
        ("\"coalesce(host, 'x')\"", "coalesce(host, host)", "unquoted-comma"),
        ("mirror requests", "mirror, more or less, requests", "unquoted-comma"),
        ("same_as: sent", "same_as: sent, aliases: [Verdict]", "reads-label"),
    ],
)
def test_one_slip_gives_one_diagnostic(tmp_path, right, wrong, code):
    assert SOUND.count(right) == 1
    assert codes(tmp_path, SOUND.replace(right, wrong)) == [code]


def test_the_sound_file_has_none(tmp_path):
    assert codes(tmp_path, SOUND) == []


def test_a_test_runs_despite_unrelated_errors(tmp_path):
    text = SOUND.replace("over: near", "over: far").replace("unit: ms", "unit: us")
    assert codes(tmp_path, text) == ["unknown-group", "test-failed", "test-failed"]


def test_strict_fails_on_each_unreviewed_field(nidsmap, tmp_path):
    text = "nidsmap: 1\ndataset: Mine\nrow: flow\nfields: {a: {family: host}, b: {family: host}}\n"
    assert codes(tmp_path, text) == ["unreviewed"]
    assert codes(tmp_path, text, strict=True) == ["unreviewed"] * 2
    assert [nidsmap("check", "mine.yaml", *more).status for more in ([], ["--strict"])] == [0, 1]


def test_files_of_one_name_in_two_folders_are_told_apart(tmp_path):
    for name, text in (("a", SOUND), ("b", SOUND.replace("Mine", "Other") + "junk: 1\n")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "mine.yaml").write_text(text)
    found = check(Workspace(), [tmp_path / "a", tmp_path / "b"]).diagnostics
    assert [d.file for d in found] == [str(tmp_path / "b" / "mine.yaml")]
