"""Read a dataset file, with its ancestors, into layouts."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from nidsmap.mapping.answers import answer_keys, check_apart, read_label, reads_label
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Node
from nidsmap.mapping.fields import find_concept, read_field
from nidsmap.mapping.model import FILE_NAME, Dataset, Example, Field, Label, Layout, Vocabulary
from nidsmap.mapping.names import column_key, did_you_mean, nearest
from nidsmap.mapping.rules import read_derivations
from nidsmap.mapping.scopes import field_names

DEFAULT_LAYOUT = "default"


def read_dataset(
    roots: Sequence[Node], vocabulary: Vocabulary, problems: list[Diagnostic]
) -> Dataset:
    """`roots` runs from the oldest ancestor to the dataset itself."""
    root = roots[-1]
    fields: dict[str, Field] = {}
    answers = answer_keys(read_label(_merged(roots, "label"), root["label"], vocabulary, []))
    for ancestor in roots:
        owner = ancestor["dataset"].text
        fields = _declare(fields, ancestor, owner, answers, vocabulary, problems)
    if not _latest(roots, "row").text and not any("row" in r.entries for r in roots):
        hint = "Say what one row is: flow, packet or window."
        problems.append(root["dataset"].problem("missing-key", "`row` is missing.", hint))
    declared = _latest(roots, "layouts").entries or {DEFAULT_LAYOUT: root["layouts"]}
    layouts = tuple(
        _LayoutReader([*roots, node], vocabulary, problems).read(name, fields)
        for name, node in declared.items()
    )
    used = {name for layout in layouts for name in layout.fields}
    # A field that is a label column has been reported already.
    labels = {key for layout in layouts for key in answer_keys(layout.label)}
    for name, node in root["fields"].entries.items():
        if name not in used and column_key(name) not in labels:
            message, hint = f"No layout has `{name}`.", "Add it to a layout's `columns`."
            problems.append(node.warning("unused-field", message, hint))
    if not any(
        n["time"].key and n["order"].key and n["order"].text != "arbitrary"
        for n in declared.values()
    ):
        for name, node in root["groups"].entries.items():
            message = f"No layout has a clock, so nothing is ever computed over `{name}`."
            hint = "Give a layout `order: time` and `time: FIELD`."
            problems.append(node.warning("no-clock", message, hint))
    return Dataset(
        name=root["dataset"].text,
        layouts=layouts,
        at=root["dataset"].place,
        about=root["about"].text,
        credit=root["credit"].text,
        get=root["get"].text,
        ancestors=tuple(ancestor["dataset"].text for ancestor in roots[:-1]),
        tests=tuple(_read_example(node) for node in root["tests"].items),
    )


def _latest(levels: Sequence[Node], key: str) -> Node:
    return next((level for level in reversed(levels) if key in level.entries), levels[-1])[key]


def _merged(levels: Sequence[Node], key: str) -> dict[str, Node]:
    return {name: node for level in levels for name, node in level[key].entries.items()}


def _declare(
    inherited: dict[str, Field],
    level: Node,
    owner: str,
    answers: set[str],
    vocabulary: Vocabulary,
    problems: list[Diagnostic],
) -> dict[str, Field]:
    nodes = level["fields"].entries
    fields = inherited | {
        name: read_field(name, owner, node, vocabulary, problems)
        for name, node in nodes.items()
        if "same_as" not in node.entries
    }
    originals = dict(fields)
    for name, node in nodes.items():
        if "same_as" not in node.entries:
            continue
        other = node["same_as"]
        for key in node.entries.keys() - {"same_as", "aliases", "about"}:
            message, hint = f"`{key}` cannot stand beside `same_as`.", "Declare the field in full."
            problems.append(node[key].problem("unknown-key", message, hint, on_key=True))
        if original := originals.get(other.text):
            aliases = node["aliases"].texts
            fields[name] = replace(original, name=name, column=name, at=node.place, aliases=aliases)
        else:
            fields[name] = read_field(name, owner, node, vocabulary, [])
            if column_key(other.text) in answers:
                problems.append(reads_label(other, other.text))
            elif "same_as" in level["fields"][other.text].entries:
                message = f"`{other.text}` has no declaration of its own."
                hint = "Name a field that is declared in full."
                problems.append(other.problem("unknown-column", message, hint))
            elif not other.misshapen:
                problems.append(unknown_column(other, other.text, list(originals)))
    return {name: fields[name] for name in (*inherited, *nodes) if name in fields}


def unknown_column(node: Node, name: str, known: list[str], on_key: bool = False) -> Diagnostic:
    hint = did_you_mean(name, known, "Declare it under `fields`.")
    return node.problem("unknown-column", f"`{name}` is not a declared field.", hint, on_key=on_key)


def _read_example(node: Node) -> Example:
    rows, expect = (
        tuple({name: cell.plain() for name, cell in row.entries.items()} for row in node[key].items)
        for key in ("rows", "expect")
    )
    return Example(rows, expect, node.place, node["layout"].text)


class _LayoutReader:
    def __init__(
        self, levels: Sequence[Node], vocabulary: Vocabulary, problems: list[Diagnostic]
    ) -> None:
        self.levels, self.node, self.root = levels, levels[-1], levels[-2]
        self.vocabulary, self.problems = vocabulary, problems
        self.answers: set[str] = set()

    def read(self, name: str, inherited: dict[str, Field]) -> Layout:
        node = self.node
        owner = f"{node.document.root['dataset'].text}:{name}"
        keys, label_node = _merged(self.levels, "label"), _latest(self.levels, "label")
        label = read_label(keys, label_node, self.vocabulary, self.problems)
        self.answers = answer_keys(label)
        declared = _declare(inherited, node, owner, self.answers, self.vocabulary, self.problems)
        columns, fields = self._columns(declared, label)
        self._check_claims(fields)
        derived = _merged(self.levels, "derived")
        for concept, rules in derived.items():
            find_concept(concept, rules, self.vocabulary, self.problems, on_key=True)
        optional = node["optional"]
        return Layout(
            dataset=self.root["dataset"].text,
            name=name,
            row=cast(Any, _latest(self.levels, "row").text or "flow"),
            order="time" if node["order"].text == "time" else "arbitrary",
            columns=columns,
            fields=fields,
            at=node.place,
            label=label,
            time=self._clock(fields),
            header="optional" if node["header"].text == "optional" else "required",
            optional=tuple(fields)
            if optional.text == "all"
            else tuple(self._field(item, item.text, fields) for item in optional.items),
            only={
                self._field(values, column, fields, on_key=True): values.texts
                for column, values in node["only"].entries.items()
            },
            joiner=_latest(self.levels, "joiner").text,
            derivations=read_derivations(_merged(self.levels, "groups"), derived, self.problems),
        )

    def _columns(
        self, declared: dict[str, Field], label: Label | None
    ) -> tuple[tuple[str, ...], dict[str, Field]]:
        answers = [c for c in (*label.columns, *label.also) if c != FILE_NAME] if label else []
        own, every = _merged(self.levels[-2:], "fields"), _merged(self.levels, "fields")
        self.problems += check_apart(own, every, self.answers)
        by_key = {column_key(alias): f for f in declared.values() for alias in f.aliases}
        by_key |= {column_key(name): field for name, field in declared.items()}
        listed = [(item.text.strip(), item) for item in self.node["columns"].items] or [
            *((name, self.root["fields"][name]) for name in declared),
            *((name, self.root["label"]) for name in answers),
        ]
        taken = {by_key[key].name for name, _ in listed if (key := column_key(name)) in by_key}
        unlisted = [name for name in declared if name not in taken]
        shared_missing = _latest(self.levels, "missing").texts
        fields: dict[str, Field] = {}
        for column, item in listed:
            if column_key(column) in self.answers or item.misshapen:
                continue
            if (field := by_key.get(column_key(column))) is None:
                self.problems.append(unknown_column(item, column, [*declared, *answers]))
                # Read on as it was meant, or each use of the field would be reported too.
                if meant := nearest(column, unlisted):
                    fields[meant] = replace(declared[meant], column=column)
            elif field.name in fields:
                message = f"`{column}` and `{fields[field.name].column}` are the same column."
                hint = (
                    "Names ignore case, spaces and `_`. Write a second column with `.1` after it."
                )
                self.problems.append(item.problem("repeated-column", message, hint, on_key=True))
            else:
                missing = (*shared_missing, *field.missing)
                fields[field.name] = replace(field, column=column, missing=missing)
        return tuple(dict.fromkeys(column for column, _ in listed)), fields

    def _check_claims(self, fields: dict[str, Field]) -> None:
        claims: dict[str, Field] = {}
        documents = {level.document.name: level.document for level in self.levels}
        for field in fields.values():
            if field.match == "exact" and field.concept:
                first = claims.setdefault(field.concept, field)
                if first.origin != field.origin:
                    message = f"`{first.name}` already holds `{field.concept}` exactly."
                    hint = f"If they are one quantity, write `same_as: {first.name}`."
                    node = documents[field.at.file].at(field.at.path)["exact"]
                    self.problems.append(node.problem("two-exact-claims", message, hint))

    def _field(self, node: Node, name: str, fields: dict[str, Field], on_key: bool = False) -> str:
        names = field_names(fields)
        if column_key(name) in self.answers:
            self.problems.append(reads_label(node, name, on_key))
        elif name not in names and not node.misshapen:
            self.problems.append(unknown_column(node, name, list(fields), on_key))
        return names[name].name if name in names else ""

    def _clock(self, fields: dict[str, Field]) -> str:
        node = self.node["time"]
        name = self._field(node, node.text, fields) if node.text else ""
        stated = _merged(self.levels, "fields").get(name, node)["type"]
        if name and fields[name].kind != "time" and not stated.misshapen:
            message = f"The clock `{name}` is a {fields[name].kind}."
            self.problems.append(node.problem("type-mismatch", message, "Give it `type: time`."))
        return name
