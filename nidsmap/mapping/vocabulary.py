"""Read the vocabulary: the built-in file, then whatever the user adds."""

from collections.abc import Sequence
from typing import cast, get_args

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Node
from nidsmap.mapping.model import MATCHES, Concept, Grain, Kind, Rule, Vocabulary
from nidsmap.mapping.rules import read_derivations, read_unit


def read_vocabulary(roots: Sequence[Node], problems: list[Diagnostic]) -> Vocabulary:
    def merged(nodes: Sequence[Node], key: str) -> dict[str, Node]:
        return {name: child for node in nodes for name, child in node[key].entries.items()}

    def derivations_of(grain: Grain) -> list[Node]:
        return [root["rows"][grain] for root in roots]

    return Vocabulary(
        families={name: node.text for name, node in merged(roots, "families").items()},
        classes={name: node.text for name, node in merged(roots, "classes").items()},
        concepts={
            name: _read_concept(name, node, problems)
            for name, node in merged(roots, "concepts").items()
        },
        rows={
            grain: read_derivations(
                merged(derivations_of(grain), "groups"),
                merged(derivations_of(grain), "derived"),
                problems,
            )
            for grain in get_args(Grain)
        },
    )


def implied_kind(node: Node, family: str) -> Kind:
    """The type of a concept, or of a field without a concept."""
    if node["type"].text:
        return cast(Kind, node["type"].text)
    if node["values"].value:
        return "category"
    return "text" if family == "identifier" and not node["unit"].text else "number"


def _read_concept(name: str, node: Node, problems: list[Diagnostic]) -> Concept:
    why = node["why"].text
    if node["proxy"].items and not why:
        message, hint = "This `proxy` gives no reason.", "Add `why:`, and say how it differs."
        problems.append(node["proxy"].problem("missing-reason", message, hint, on_key=True))
    return Concept(
        name=name,
        family=node["family"].text,
        at=node.place,
        kind=implied_kind(node, node["family"].text),
        unit=read_unit(node["unit"], problems) or "",
        about=node["about"].text,
        values=node["values"].texts,
        defined=node["defined"].text,
        rules=tuple(
            Rule(match, item.text, item.place, why if match == "proxy" else "")
            for match in MATCHES[:3]
            for item in node[match].items
        ),
    )


def search_concepts(vocabulary: Vocabulary, words: str) -> list[Concept]:
    """The concepts whose name, family or definition holds every word."""
    return [
        concept
        for concept in vocabulary.concepts.values()
        if all(
            word in f"{concept.name} {concept.family} {concept.about}".casefold()
            for word in words.casefold().split()
        )
    ]
