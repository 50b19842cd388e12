"""Each code has its golden file and its line in the docs; the schema suits an editor."""

import ast
import re

import pytest
import yaml
from jsonschema import Draft202012Validator

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.completion import editor_schema
from nidsmap.mapping.index import BUILT_IN, mapping_paths
from tests.golden_files import GOLDEN, diagnosed_codes

ROOT = GOLDEN.parent


def codes_in_source():
    calls = (
        node
        for folder in ("mapping", "authoring", "workflows")
        for path in (ROOT / "nidsmap" / folder).rglob("*.py")
        if path.name != "review.py"  # its refusals of a decision are not findings of `check`
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and len(node.args) > 1
    )
    return {
        call.args[0].value
        for call in calls
        if getattr(call.func, "attr", getattr(call.func, "id", ""))
        in ("problem", "warning", "FormulaError", "Diagnostic")
        and isinstance(call.args[0], ast.Constant)
    }


def test_each_code_has_a_golden_file_that_shows_it():
    assert set(diagnosed_codes()) == codes_in_source()
    for code in diagnosed_codes():
        assert f"[{code}]: " in (GOLDEN / "diagnostics" / f"{code}.txt").read_text("utf-8")


def test_each_code_has_its_line_in_the_docs():
    text = (ROOT / "docs" / "checking.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([a-z-]+)` \|", text, re.MULTILINE)) == codes_in_source()


@pytest.fixture(scope="module")
def editor():
    return Draft202012Validator(editor_schema(Catalog()))


@pytest.mark.parametrize("path", mapping_paths(BUILT_IN), ids=lambda path: path.name)
def test_an_editor_accepts_the_built_in_files(editor, path):
    typed = yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
    assert [error.message for error in editor.iter_errors(typed)] == []


def test_an_editor_refuses_a_misspelt_key(editor):
    assert not editor.is_valid({"nidsmap": 1, "dataset": "A", "fields": {"a": {"famly": "host"}}})


def test_the_printed_schema_offers_the_catalogue(nidsmap):
    schema = nidsmap("check", "--schema").json()
    Draft202012Validator.check_schema(schema)
    parts = schema["$defs"]
    assert "fwd.iat.mean" in parts["field"]["properties"]["exact"]["examples"]
    assert "bit/s" in parts["field"]["properties"]["unit"]["examples"]
    assert "DDoS" in parts["label"]["properties"]["classes"]["properties"]
    assert "fwd.iat.mean" in parts["derived"]["properties"]
