import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"
CAMPUS = DOCS / "campus.csv"


def test_json_lists_every_field_with_its_best_suggestion_first(nidsmap):
    fields = nidsmap("init", CAMPUS, "--name", "Campus", "--json").json()["fields"]
    assert [f["name"] for f in fields] == CAMPUS.read_text().split("\n")[0].split(",")[:-1]
    for field in fields:
        scores = [each["score"] for each in field["suggestions"]]
        assert scores == sorted(scores, reverse=True)
    elapsed = next(f for f in fields if f["name"] == "elapsed_ms")["suggestions"][0]
    assert (elapsed["concept"], elapsed["unit"]) == ("flow.duration", "ms")
    line = r"  elapsed_ms: \{family: temporal\}  # suggested: exact: flow.duration, unit: ms \("
    assert re.search(line, Path("mappings/Campus.yaml").read_text())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--name", "New", "--out", "mappings/mine.yaml"], "already exists"),
        (["--name", "MINE", "--override"], "already describes"),
        (["--name", "kdd-99"], "would hide it"),
        (["--name", "../up"], "cannot be a dataset's name"),
        (["--name", "New", "--out", "new.txt"], "would not be found"),
        (["--name", "New", "--extends", "KDD99"], "does not look like KDD99"),
        (["--name", "KDD99", "--override", "--extends", "KDD99"], "cannot extend itself"),
    ],
)
def test_a_refusal_writes_nothing(nidsmap, tmp_path, arguments, message):
    (mine := tmp_path / "mappings/mine.yaml").parent.mkdir()
    mine.write_text(text := "nidsmap: 1\ndataset: Mine\nrow: flow\n")
    done = nidsmap("init", CAMPUS, *arguments)
    assert done.status == 1 and message in done.err
    assert [*filter(Path.is_file, tmp_path.rglob("*"))] == [mine] and mine.read_text() == text


def test_the_printed_check_runs_wherever_the_draft_is(nidsmap):
    done = nidsmap("init", CAMPUS, "--name", "KDD99", "--override", "--out", "my maps/a.yaml")
    command = next(line for line in done.out.splitlines() if "nidsmap check" in line)
    assert nidsmap(*shlex.split(command)[1:]).status == 0
