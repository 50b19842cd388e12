"""Check a file's shape against the JSON Schema."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from jsonschema import Draft202012Validator, ValidationError

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Document, Node
from nidsmap.mapping.names import did_you_mean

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
    problems = list(document.problems)
    misshapen = []
    for error in _validator(kind).iter_errors(document.root.plain()):
        node = document.at(tuple(error.absolute_path))
        problems += _explain(error, node)
        if error.validator not in ("additionalProperties", "required"):
            misshapen.append(node)
    for node in misshapen:
        node.value, node.misshapen = None, True
    return problems


def _explain(error: ValidationError, node: Node) -> Iterator[Diagnostic]:
    schema: Any = error.schema
    name = next((step for step in reversed(node.path) if isinstance(step, str)), "the file")
    if error.validator == "additionalProperties":
        yield from _unknown_keys(node, list(schema["properties"]))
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
        yield node.problem("bad-value", f"`{node.text}` is not a valid `{name}`.", hint)
    elif node.value is None and name in _NEEDS_REASON:
        hint = "Say why in a few words."
        yield node.problem("missing-reason", f"`{name}` gives no reason.", hint, on_key=True)
    elif error.validator == "type":
        allowed = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        wanted = "a number" if allowed[0] == "number" else _TYPE_WORDS[allowed[0]]
        hint = 'Write "" for an empty text, and quote "null".' if node.value is None else ""
        yield node.problem("bad-value", f"`{name}` needs {wanted} here.", hint)
    else:
        yield node.problem(
            "bad-value", f"This is not a valid `{name}`.", schema.get("description", "")
        )


def _unknown_keys(node: Node, known: list[str]) -> Iterator[Diagnostic]:
    for key, child in node.entries.items():
        if key in known:
            continue
        if node.inline and child.value is None and ":" not in key:
            message = f"A comma has split `{key}` from the text before it."
            hint = "Inside {}, put quotes round a value that holds a comma."
            yield child.problem("unquoted-comma", message, hint, on_key=True)
        else:
            hint = did_you_mean(key, known, f"The keys here are {', '.join(known)}.")
            yield child.problem("unknown-key", f"`{key}` is not a key here.", hint, on_key=True)
