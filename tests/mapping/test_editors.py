"""A mapping as editors save it means the same, or gets one message that names the cause."""

import json

import pytest
import yaml

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.diagnostics import MappingError
from nidsmap.workflows.overview import standings
from nidsmap.workflows.review import Review
from nidsmap.workflows.workspace import Workspace

MINE = """\
nidsmap: 1
dataset: Mine
about: \u201cFlows\u201d from the café
row: flow
missing: ["?"]
fields:
  ms: {family: temporal, exact: flow.duration, unit: ms}
  tag: {family: content, zero_fill: "ours, and no one else's"}
"""


def saved(folder, content):
    (folder / "mine.yml").write_bytes(content.encode() if isinstance(content, str) else content)
    return Catalog(folder)


SAME = {
    "bom": "\ufeff" + MINE,
    "crlf": MINE.replace("\n", "\r\n"),
    "no last newline": MINE.rstrip(),
    "markers": f"---\n{MINE}...\n",
    "directive": f"%YAML 1.2\n---\n{MINE}",
    "quoted version": MINE.replace("nidsmap: 1", 'nidsmap: "1"'),
    "merge": MINE.replace("family: temporal", "<<: {family: temporal}"),
    "no-break spaces": MINE.replace(" ", "\xa0"),
    "tabs after keys": MINE.replace(": ", ":\t"),
    "dumped": yaml.safe_dump(yaml.safe_load(MINE)),
    "json": json.dumps(yaml.safe_load(MINE), indent="\t"),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_mapping(tmp_path, form):
    field = saved(tmp_path, SAME[form]).layout("Mine").fields["ms"]
    assert (field.family, field.concept, field.unit) == ("temporal", "flow.duration", "ms")
    assert field.missing == ("?",)


REFUSED = {
    "cp1252": (MINE.encode("cp1252"), 3, "UTF-8"),
    "utf-16": (MINE.encode("utf-16"), 1, "UTF-8"),
    "utf-16 without a bom": (MINE.encode("utf-16-le"), 1, "UTF-8"),
    "too large": (MINE + "#" * 10**6, 1, "larger than"),
    "tabs": (MINE.replace("\n  ", "\n\t"), 7, "not tabs"),
    "curly": (MINE.replace('"?"', "\u201cnone\u201d"), 5, "straight quotes"),
    "curly prose": (MINE.replace('"ours', "\u201cours").replace('s"', "s\u201d"), 8, "straight"),
    "invisible": (MINE.replace("row:", "row\u200b:"), 4, "U+200B"),
    "no space": (MINE.replace("nidsmap: 1", "nidsmap:1"), 2, "space after `nidsmap:`"),
    "fenced": (f"```yaml\n{MINE}```\n", 1, "backticks"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_one_message_names_the_cause(tmp_path, form):
    content, line, cause = REFUSED[form]
    with pytest.raises(MappingError) as refusal:
        saved(tmp_path, content).dataset("Mine")
    (problem,) = refusal.value.diagnostics
    assert problem.line == line and cause in problem.message + problem.hint


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_in_another_encoding_stops_only_its_own_dataset(tmp_path, encoding):
    catalog = saved(tmp_path, MINE.encode(encoding))
    assert [each.name for each in standings(catalog) if each.error] == ["Mine"]
    assert not Review(Workspace(mappings=tmp_path), "KDD99", "Zeek").problems
    assert "UTF-8" in Review(Workspace(mappings=tmp_path), "KDD99", "Mine").problems[0].message


def test_an_unreadable_override_never_gives_way_to_the_built_in_file(tmp_path):
    with pytest.raises(MappingError, match="UTF-8"):
        saved(tmp_path, MINE.replace("Mine", "KDD99").encode("utf-16")).dataset("KDD99")
