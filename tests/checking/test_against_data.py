import random

import pytest

from nidsmap.workflows.check import check
from nidsmap.workflows.workspace import Workspace

MINE = """\
nidsmap: 1
dataset: Mine
row: flow
label: {from: [verdict], classes: {Benign: [ok], DoS: [flood]}}
fields:
  dur: {family: temporal, exact: flow.duration, unit: us}
  gap: {family: temporal, exact: flow.iat.mean, unit: us}
  n: {family: count_rate, exact: flow.packets}
  size: {family: volume, exact: flow.payload.sum, unit: B}
  pps: {family: count_rate, exact: flow.packets.rate, unit: packet/s}
  load: {family: count_rate, exact: flow.payload.rate, unit: bit/s}
"""


def write(folder, mapping=MINE, change=lambda row: row):
    rng, lines = random.Random(0), ["dur,gap,n,size,pps,load,verdict"]
    for _ in range(60):
        dur, n, size = rng.randint(10**3, 10**6), rng.randint(2, 50), rng.randint(99, 9999)
        row = [dur, dur / (n - 1), n, size, n / dur * 1e6, size / dur * 8e6]
        lines.append(",".join(map(str, change([*row, rng.choice(["ok", "flood"])]))))
    for name, text in (("mappings/mine.yaml", mapping), ("data/mine/a.csv", "\n".join(lines))):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(text)


def found(folder, *arguments):
    write(folder, *arguments)
    workspace = Workspace(folder / "data", folder / "mappings")
    return check(workspace, [folder / "mappings"]).diagnostics


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("", "", []),
        ("duration, unit: us", "duration, unit: s", ["`dur` is probably in us, not s."]),
        ("mean, unit: us", "mean, unit: ms", ["`gap` is probably in us, not ms."]),
        ("unit: bit/s", "unit: B/s", ["`load` is probably in bit/s, not B/s."]),
        (": us", ": ms", ["`dur` is probably in us, not ms.", "`gap` is probably in us, not ms."]),
    ],
)
def test_the_wrong_unit_is_blamed_and_the_right_one_named(tmp_path, right, wrong, said):
    assert [d.message for d in found(tmp_path, MINE.replace(right, wrong))] == said


def test_refused_columns_and_static_errors_hide_nothing_else(tmp_path):
    mapping = MINE.replace("exact: flow.iat.mean", "exact: flow.iat.men")
    problems = found(tmp_path, mapping, lambda row: [*row[:2], "few", "big", *row[4:6], "scan"])
    assert [(d.code, d.severity, d.line) for d in problems] == [
        ("unlisted-label", "error", 4),
        ("unknown-concept", "error", 7),
        ("unparseable-cell", "error", 8),
        ("unparseable-cell", "error", 9),
    ]


@pytest.mark.parametrize(("mark", "codes"), [("", ["predicts-label"]), (", leaks: a bug", [])])
def test_a_marked_leak_is_not_reported(tmp_path, mark, codes):
    mapping = MINE.replace("exact: flow.packets}", f"zero_fill: odd{mark}}}")
    problems = found(tmp_path, mapping, lambda row: [*row[:2], len(row[6]), *row[3:]])
    assert [d.code for d in problems] == codes


def test_which_data_is_read(nidsmap, tmp_path, monkeypatch, demo_data):
    def read(*arguments):
        return [each["dataset"] for each in nidsmap("check", *arguments, "--json").json()["data"]]

    write(tmp_path)
    (tmp_path / "data" / "KDD99").symlink_to(demo_data / "KDD99")
    monkeypatch.setenv("NIDSMAP_DATA", "data")
    assert read() == ["Mine"]
    assert read("kdd99") == ["KDD99"]
    assert read("--data", "data") == ["KDD99", "Mine"]
    assert "one dataset" in nidsmap("check", "Mine", "KDD99", "--tgt-data", "data/mine").err


def test_real_rows_give_no_error(shared):
    checked = check(Workspace(shared / "data"), all_data=True)
    assert checked.data and [d for d in checked.diagnostics if d.severity == "error"] == []
