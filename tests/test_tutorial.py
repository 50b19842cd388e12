import re
import shlex
import shutil
from pathlib import Path

from nidsmap.data.demo import load_demo

DOCS = Path(__file__).resolve().parents[1] / "docs"
DRAFT = Path("mappings/Campus.yaml")


def page_lines():
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", (DOCS / "tutorial.md").read_text(), re.S):
        yield from ((kind, line) for line in block.splitlines())


def test_the_tutorial_works_as_written(nidsmap, demo_data):
    """`sh` lines are run, `text` lines are in the draft, and `yaml` lines are edits to it."""
    shutil.copy(DOCS / "campus.csv", ".")
    ran = []
    for kind, line in page_lines():
        if kind == "text":
            assert line in DRAFT.read_text().splitlines()
        elif kind == "yaml":
            text, count = re.subn(rf"(?m)^{line.partition(':')[0]}:.*$", line, DRAFT.read_text())
            assert count == 1, line
            DRAFT.write_text(text)
        elif line == "nidsmap demo":  # tested elsewhere; only its data is needed here
            source = load_demo().src
            shutil.copytree(demo_data / source, Path(".nidsmap/demo-data", source))
        else:
            words = shlex.split(line)[1:]
            done = nidsmap(*words, *(["--epochs", 1] if words[0] == "adapt" else []))
            assert done.status == 0, (line, done.out, done.err)
            ran.append(words[0])
    assert ran == ["init", "check", "check", "coverage", "adapt"]

    DRAFT.write_text(DRAFT.read_text().replace("unit: ms", "unit: s"))
    assert "probable-unit" in nidsmap("check", DRAFT, "--tgt-data", "campus.csv").out
