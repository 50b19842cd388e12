"""Check a file's shape against the JSON Schema."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, Literal, cast

from jsonschema import Draft202012Validator, ValidationError

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Document, Node
from nidsmap.mapping.names import did_you_mean
from nidsmap.mapping.repairs import rejoin_lists, repair_keys

FileKind = Literal["dataset", "pair", "vocabulary"]

_TYPE_WORDS = {"object": "keys and values", "array": "a list", "string": "text"}
_NEEDS_REASON = ("zero_fill", "why", "leaks", "mends")


def schema_text() -> str:
    return (files("nidsmap.mapping") / "schema.json").read_text(encoding="utf-8")


@cache
def _validator(kind: FileKind) -> Draft202012Validator:
    definitions = json.loads(schema_text())["$defs"]

    # Following references is most of jsonschema's time, so put them in place once.
    def inline(part: Any) -> Any:
        if not isinstance(part, dict):
            return part
        if "$ref" in part:
            return inline(definitions[part["$ref"].rpartition("/")[2]])
        return {key: inline(value) for key, value in part.items()}

    return Draft202012Validator(inline(definitions[kind]))


def check_structure(document: Document, kind: FileKind) -> list[Diagnostic]:
    """Report what has the wrong shape, and blank it so that the rest can still be checked."""
    if document.root.value is None and document.problems:
        return list(document.problems)
    problems = [*document.problems, *rejoin_lists(document.root)]
    # A repaired key brings a value that has not been looked at, so look again.
    while True:
        errors = [
            (error, document.at(tuple(error.absolute_path)))
            for error in _validator(kind).iter_errors(document.root.plain())
        ]
        strange = [(e, node) for e, node in errors if e.validator == "additionalProperties"]
        if not strange:
            break
        for error, node in strange:
            problems += repair_keys(node, list(cast(Any, error.schema)["properties"]))
    misshapen = [node for error, node in errors if error.validator != "required"]
    for error, node in errors:
        problems += _explain(error, node)
    for node in misshapen:
        node.value, node.misshapen = None, True
    return problems


def _explain(error: ValidationError, node: Node) -> Iterator[Diagnostic]:
    schema: Any = error.schema
    name = next((step for step in reversed(node.path) if isinstance(step, str)), "the file")
    if not node.path and error.validator == "type":
        hint = "It starts with `nidsmap: 1` and `dataset: NAME`; `nidsmap init` drafts one."
        yield node.problem("bad-value", "This file is not a mapping.", hint)
    elif error.validator == "required":
        for key in schema["required"]:
            if key not in node.entries:
                about = schema["properties"][key].get("description", "")
                hint = "Start the file with `nidsmap: 1`." if key == "nidsmap" else about
                yield node[key].problem("missing-key", f"`{key}` is missing.", hint)
    elif node.path == ("nidsmap",):
        message = f"This nidsmap reads mapping format 1, not `{node.text}`."
        yield node.problem("format-version", message, "Upgrade nidsmap, or write `nidsmap: 1`.")
    elif error.validator == "enum":
        hint = did_you_mean(node.text, schema["enum"], f"Use one of {', '.join(schema['enum'])}.")
        what = f"`{node.text}`" if node.text else "This"
        yield node.problem("bad-value", f"{what} is not a valid `{name}`.", hint)
    elif node.value is None and name in _NEEDS_REASON:
        hint = "Say why in a few words."
        yield node.problem("missing-reason", f"`{name}` gives no reason.", hint, on_key=True)
    elif error.validator == "type":
        allowed = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        wanted = "a number" if allowed[0] == "number" else _TYPE_WORDS[allowed[0]]
        hint = schema.get("description", "Put quotes round text that holds `: `, `[` or `{`.")
        if allowed[0] == "object" and "properties" in schema:
            hint = f"Write it as {{key: value}}. The keys are {', '.join(schema['properties'])}."
        elif node.value is None and not node.key:
            hint = 'Write "" for an empty text, and quote "null".'
        empty = node.value is None
        yield node.problem("bad-value", f"`{name}` needs {wanted} here.", hint, on_key=empty)
    else:
        yield node.problem(
            "bad-value", f"This is not a valid `{name}`.", schema.get("description", "")
        )
