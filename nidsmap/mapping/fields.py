"""Read a field's declaration, and check it against its concept."""

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Node
from nidsmap.mapping.model import MATCHES, OTHER, Concept, Field, Vocabulary
from nidsmap.mapping.names import did_you_mean, value_key
from nidsmap.mapping.rules import read_match, read_unit
from nidsmap.mapping.units import SECOND, parse_unit
from nidsmap.mapping.vocabulary import implied_kind


def read_field(
    name: str, owner: str, node: Node, vocabulary: Vocabulary, problems: list[Diagnostic]
) -> Field:
    """`owner` is the dataset or layout that declares it."""
    match = read_match(node, problems)
    concept = None
    if match and match != "zero_fill":
        concept = find_concept(node[match].text, node[match], vocabulary, problems)
    family = node["family"].text or (concept.family if concept else "")
    if "family" not in node.entries and "same_as" not in node.entries and not node.misshapen:
        hint = f"Add `family: {family}`." if family else f"Use {', '.join(vocabulary.families)}."
        problems.append(node.problem("missing-key", f"`{name}` has no family.", hint, on_key=True))
    kind = concept.kind if concept and not node["type"].text else implied_kind(node, family)
    default_unit = "s" if kind == "time" else concept.unit if concept else ""
    field = Field(
        name=name,
        column=name,
        family=family,
        kind=kind,
        origin=f"{owner}/{name}",
        at=node.place,
        match=match,
        concept=concept.name if concept else "",
        why=node["zero_fill" if match == "zero_fill" else "why"].text,
        about=node["about"].text,
        unit=read_unit(node["unit"], problems) or default_unit,
        aliases=node["aliases"].texts,
        missing=node["missing"].texts,
        undefined=float(node["undefined"].text) if node["undefined"].text else None,
        resolution=float(node["resolution"].text) if node["resolution"].text else None,
        values={value: spellings.texts for value, spellings in node["values"].entries.items()},
        formats=node["format"].texts,
        leaks=node["leaks"].text,
    )
    lost_concept = match != "zero_fill" and not concept and node.entries.keys() & set(MATCHES)
    if not node["type"].misshapen and (node["type"].text or not lost_concept):
        problems += _check_own_keys(field, node)
    if concept:
        problems += _check_against(concept, field, node)
    return field


def find_concept(
    name: str, node: Node, vocabulary: Vocabulary, problems: list[Diagnostic], on_key: bool = False
) -> Concept | None:
    if name not in vocabulary.concepts:
        hint = did_you_mean(name, vocabulary.concepts, "`nidsmap concepts` lists them.")
        message = f"`{name}` is not a concept."
        problems.append(node.problem("unknown-concept", message, hint, on_key=on_key))
    return vocabulary.concepts.get(name)


def _check_own_keys(field: Field, node: Node) -> list[Diagnostic]:
    problems = []
    needs = {"values": ("category",), "undefined": ("number",), "format": ("time",)}
    for key, kinds in (needs | {"resolution": ("number", "time")}).items():
        if node[key].value and field.kind not in kinds:
            message = f"`{key}` belongs to a {kinds[0]}, and `{field.name}` is a {field.kind}."
            hint = f"Remove `{key}`, or change the field's `type` or concept."
            problems.append(node[key].problem("type-mismatch", message, hint, on_key=True))
    if field.kind == "time" and parse_unit(field.unit).powers != SECOND.powers:
        message = f"A time cannot be in {field.unit}."
        problems.append(node["unit"].problem("unit-mismatch", message, "Use s, ms, us or ns."))
    claimed: dict[str, str] = {}
    for value, spellings in node["values"].entries.items():
        if not spellings.items and not spellings.misshapen:
            hint = "List how the file writes it."
            problems.append(spellings.problem("bad-value", f"`{value}` has no spelling.", hint))
        for spelling in spellings.items:
            if (first := claimed.setdefault(value_key(spelling.text), value)) != value:
                message = f"`{spelling.text}` is already a spelling of `{first}`."
                problems.append(spelling.problem("two-values", message, "Keep it under one."))
    return problems


def _check_against(concept: Concept, field: Field, node: Node) -> list[Diagnostic]:
    problems = []
    if field.family != concept.family:
        message = f"`{concept.name}` is in the {concept.family} family, not {field.family}."
        hint = f"A match never leaves its family: write `{concept.family}`, or change the concept."
        problems.append(node["family"].problem("family-mismatch", message, hint))
    if field.kind != concept.kind:
        message = f"`{concept.name}` is a {concept.kind}, not a {field.kind}."
        problems.append(node["type"].problem("type-mismatch", message, "Remove `type`."))
    elif field.kind == "number":
        wanted = parse_unit(concept.unit)
        if parse_unit(field.unit).powers != wanted.powers:
            message = f"`{field.unit}` cannot be converted to {wanted}, as `{concept.name}` needs."
            hint = "Check the unit and the concept."
            problems.append(node["unit"].problem("unit-mismatch", message, hint))
        elif wanted.involves_time and "unit" not in node.entries:
            message = f"`{field.name}` states no unit, and datasets differ a millionfold in this."
            hint = f"Add `unit: {concept.unit}`, or whichever it is."
            problems.append(node.problem("missing-unit", message, hint, on_key=True))
    for value, spellings in node["values"].entries.items():
        if concept.values and value not in (*concept.values, OTHER):
            message = f"`{value}` is not a value of `{concept.name}`."
            hint = did_you_mean(value, concept.values, f"Use {', '.join(concept.values)}.")
            problems.append(spellings.problem("unknown-value", message, hint, on_key=True))
    return problems
