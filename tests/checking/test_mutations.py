"""No text gives a traceback in `check`, nor passes it and then breaks a job."""

import copy
import random
from pathlib import Path

import pytest
import yaml

from nidsmap.errors import NidsmapError
from nidsmap.mapping.index import BUILT_IN
from nidsmap.report.diagnostics import check_view
from nidsmap.workflows.align import align
from nidsmap.workflows.check import check
from nidsmap.workflows.workspace import Workspace

INPUTS = Path(__file__).resolve().parents[2] / "golden" / "inputs"
# A file to damage, and the source and target of a pair that rests on it.
CASES = {
    "kdd99": ("UNSW-NB15", "KDD99"),
    "unsw-nb15": ("KDD99", "UNSW-NB15"),
    "cicids2017": ("CICIDS2017", "KDD99"),
    "awid3": ("CICIDS2017", "AWID3"),
    "awid3-to-cicids2017": ("CICIDS2017", "AWID3"),
    "vocabulary": ("CICIDS2017", "AWID3"),
}
ODD = [
    None,
    "",
    " ",
    [],
    {},
    [[]],
    [None],
    {"a": None},
    "0",
    "-1",
    "1e99",
    "*",
    "^a$",
    "`",
    "$file",
]


def slots(node):
    keys = list(node) if isinstance(node, dict) else range(len(node))
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def mutate(tree, rng):
    """Delete, blank, retype, swap or rename one node. Rare keys are as likely as common ones."""
    every = list(slots(tree))
    near_top = [
        slot for slot in every if slot[0] is tree or any(slot[0] is v for v in tree.values())
    ]
    wanted = rng.choice(
        sorted({str(key) for _, key in every}, key=lambda key: (len(key), key))[:90]
    )
    named = [slot for slot in every if str(slot[1]) == wanted]
    parent, key = rng.choice(rng.choice([every, near_top, named, named]))
    other, other_key = rng.choice(rng.choice([every, named]))
    how = rng.randrange(5)
    if how == 0:
        del parent[key]
    elif how == 1:
        parent[key] = copy.deepcopy(rng.choice(ODD))
    elif how == 2:
        parent[key] = rng.choice([[parent[key]], {"exact": parent[key]}, str(parent[key])[:30]])
    elif how == 3 or isinstance(parent, list):
        parent[key], other[other_key] = copy.deepcopy(other[other_key]), copy.deepcopy(parent[key])
    else:
        parent[rng.choice([str(other_key), key[1:], "", "*", "label"])] = parent.pop(key)


def try_mutant(folder, name, seed):
    rng = random.Random(f"{name}{seed}")
    tree = yaml.load((BUILT_IN / f"{name}.yaml").read_text("utf-8"), yaml.CBaseLoader)
    for _ in range(rng.randint(1, 3)):
        mutate(tree, rng)
    path = folder / "mutant.yaml"
    path.write_text(yaml.dump(tree, Dumper=yaml.CSafeDumper, sort_keys=False), "utf-8")
    workspace = Workspace(INPUTS, folder)
    checked = check(workspace, [path])
    assert check_view(checked).plain
    lines = path.read_text("utf-8").split("\n")
    for each in (d for d in checked.diagnostics if d.file == str(path)):
        assert each.source == lines[each.line - 1]
    if checked.passed:
        try:
            align(workspace, *CASES[name], folder / "out.csv")
        except NidsmapError as error:
            # The data of a mapping that was not checked may still be refused.
            assert "nidsmap check" not in error.remedy


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", CASES)
def test_a_damaged_built_in_file(tmp_path, name, seed):
    try_mutant(tmp_path, name, seed)
