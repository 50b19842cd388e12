import json
import subprocess
import sys

import pytest

from nidsmap_cli.app import COMMANDS
from tests.support import write_mappings

BROKEN = """
dataset: Mine
row: flow
fields:
  a: {family: temporal, exact: flow.duraton, unit: s}
  b: {family: volume, exact: fwd.packets}
"""


@pytest.mark.parametrize("command", [c.__name__ for group in COMMANDS.values() for c in group])
def test_help_shows_an_example(nidsmap, command):
    assert f"Example: nidsmap {command}" in nidsmap(command, "--help").out


def test_coverage_of_a_pair(nidsmap):
    pair = ("coverage", "--src", "CICIDS2017", "--tgt", "UNSW-NB15")
    fields = {field["name"]: field for field in nidsmap(*pair, "--json").json()["fields"]}
    assert len(fields) == 78
    assert fields["Flow Duration"].items() >= {
        ("family", "temporal"),
        ("concept", "flow.duration"),
        ("match", "exact"),
        ("reviewed", True),
    }
    assert "dur (s to us)" in nidsmap(*pair).out
    assert nidsmap(*pair[:3]).status == 2


def test_the_matrix_has_every_pair(nidsmap):
    matrix = nidsmap("coverage", "--json").json()["matrix"]
    assert all(list(row) == list(matrix) and row[src] == 1 for src, row in matrix.items())


def test_datasets_says_which_have_data(nidsmap, tmp_path):
    (tmp_path / "data" / "kdd_99").mkdir(parents=True)
    listed = nidsmap("datasets", "--json").json()["datasets"]
    assert [each["name"] for each in listed if each["data"]] == ["KDD99"]
    assert not any(each["unreviewed"] for each in listed)


def test_concepts_can_be_searched(nidsmap):
    assert "fwd.iat.mean" in nidsmap("concepts", "mean gap").out


def test_the_built_in_mappings_pass_their_own_check(nidsmap):
    assert nidsmap("check", "--json").json()["diagnostics"] == []


def test_a_wrong_mapping_stops_check_and_other_commands(nidsmap, tmp_path):
    write_mappings(tmp_path / "mappings", mine=BROKEN)
    done = nidsmap("check", "mappings/mine.yaml", "--json")
    found = [(d["code"], d["line"], d["column"]) for d in json.loads(done.out)["diagnostics"]]
    assert (done.status, found) == (1, [("unknown-concept", 5, 32), ("family-mismatch", 6, 15)])
    done = nidsmap("coverage", "--src", "KDD99", "--tgt", "Mine")
    assert done.status == 1 and "Did you mean `flow.duration`?" in done.err


def test_light_commands_load_no_heavy_library():
    script = """
import sys
from nidsmap_cli.app import main
try:
    main(["coverage", "--src", "KDD99", "--tgt", "AWID3"])
finally:
    print(sorted({"numpy", "pandas", "polars", "sklearn", "torch", "xgboost"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.splitlines()[-1] == b"[]"
