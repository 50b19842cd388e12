"""Read a dataset's `label`, and keep everything else away from its columns."""

from collections.abc import Iterator

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Node
from nidsmap.mapping.labels import label_key
from nidsmap.mapping.model import FILE_NAME, Label, Vocabulary
from nidsmap.mapping.names import column_key, did_you_mean

_NEEDED = {
    "from": "List the columns that hold the label, or write `[$file]`.",
    "classes": 'Give each class its labels, as in `{Benign: [normal], DoS: ["flood*"]}`.',
}


def read_label(
    keys: dict[str, Node], node: Node, vocabulary: Vocabulary, problems: list[Diagnostic]
) -> Label | None:
    """`keys` are those of `node`, laid over the inherited ones."""
    if not keys:
        return None
    source, classes, also, aliases = (
        keys.get(key, node[key]) for key in ("from", "classes", "also", "aliases")
    )
    for key, value in (("from", source), ("classes", classes)):
        if not value.value and not value.misshapen:
            problems.append(value.problem("missing-key", f"`label` needs `{key}`.", _NEEDED[key]))
    if FILE_NAME in source.texts and source.texts[1:]:
        message = f"`{FILE_NAME}` cannot be joined with a column."
        problems.append(source.problem("bad-value", message, "Move the columns to `also`."))
    claimed: dict[str, str] = {}
    for name, patterns in classes.entries.items():
        if name not in (known := vocabulary.classes):
            hint = did_you_mean(name, known, f"The classes are {', '.join(known)}.")
            message = f"`{name}` is not a class."
            problems.append(patterns.problem("unknown-class", message, hint, on_key=True))
        for item in (item for item in patterns.items if not item.misshapen):
            if (first := claimed.setdefault(label_key(item.text, "*"), name)) != name:
                message = f"`{item.text}` already belongs to {first}."
                problems.append(item.problem("two-classes", message, "Keep it under one."))
    patterns_of = {name: patterns.texts for name, patterns in classes.entries.items()}
    return Label(source.texts, patterns_of, node.place, also.texts, aliases.texts)


def answer_keys(label: Label | None) -> set[str]:
    """Every name of a column that states the answer."""
    names = (*label.columns, *label.also, *label.aliases) if label else ()
    return {column_key(name) for name in names if name}


def reads_label(node: Node, name: str, on_key: bool = False) -> Diagnostic:
    hint = "Nothing but `label` may read the answer."
    return node.problem("reads-label", f"`{name}` is the label.", hint, on_key=on_key)


def check_apart(
    own: dict[str, Node], every: dict[str, Node], answers: set[str]
) -> Iterator[Diagnostic]:
    """No field may be a label column. An inherited field may become one, and is then dropped."""
    for name, node in every.items():
        if column_key(name) not in answers:
            for alias in node["aliases"].items:
                if column_key(alias.text) in answers:
                    yield reads_label(alias, alias.text)
        elif name in own:
            message, hint = f"`{name}` is a label column.", "Remove it from `fields`."
            yield node.problem("reads-label", message, hint, on_key=True)
