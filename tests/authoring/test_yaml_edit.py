from pathlib import Path

import pytest

from nidsmap.authoring.yaml_edit import rewrite
from nidsmap.mapping.document import Document
from nidsmap.mapping.index import BUILT_IN


def document(text):
    return Document(text, Path("t.yaml"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: {b: 1,  # one\n  c: 2,\n  d: 3}\n", "a: {b: 1,  # one\n  d: 3}\n"),
        ("a: 'x'  # é\n", "a: 'it''s'  # é\n"),
        ("a:\r\n- x\r\n# c\r\n- y", "a:\r\n- x\r\n# c\r\n- y\r\n- z"),
        ("a:\n  - b: 1\n    c: 2\n", "a:\n  - c: 2\n"),
        ("a: &n x\nb: *n\nc: *n\n", "a: y\nb: &n x\nc: *n\n"),
        ("a: &n {x: 1}\nb: {<<: *n}\n", "a: &n {x: 1}\nb: {<<: *n, x: 2}\n"),
        ("a: &n {x: 1}\nb: {<<: *n}\n", "a: &n {x: 2}\nb: {<<: *n, x: 1}\n"),
        ("a: &n {x: 1, y: 2}\nb: {<<: *n}\n", "a: &n {x: 1, y: 2}\nb: {y: 2}\n"),
        ("fields: {}  # none\n", "fields:  # none\n  a: {b: c}\n"),
    ],
)
def test_only_what_differs_is_rewritten(before, after):
    assert rewrite(document(before), document(after).root.plain()) == after


@pytest.mark.parametrize("name", ["argus", "awid3", "suricata", "zeek"])
def test_every_field_of_a_built_in_file_can_change_and_change_back(name):
    original = document((BUILT_IN / f"{name}.yaml").read_text(encoding="utf-8"))
    tree = original.root.plain()
    marked = {key: keys | {"mark": "a, b"} for key, keys in tree["fields"].items()}
    text = rewrite(original, tree | {"fields": marked})
    assert text.count('mark: "a, b"') == len(marked)
    assert rewrite(document(text), tree) == original.text
