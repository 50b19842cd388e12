"""What a decision makes of one field's declaration."""

from collections.abc import Mapping, Sequence
from typing import Any

from nidsmap.authoring.decisions import (
    Assign,
    Clear,
    FieldDecision,
    MarkLeak,
    SetFamily,
    SetUnit,
    SetValues,
    ZeroFill,
)
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import MATCHES, OTHER, Concept, Field, Vocabulary
from nidsmap.mapping.names import did_you_mean
from nidsmap.mapping.units import UnitError, parse_unit

Keys = dict[str, Any]

_ORDER = ("family", *MATCHES, "type", "unit", "values", "why")
_PURE = parse_unit("1").powers
_UNMATCHED: Keys = dict.fromkeys((*MATCHES, "why"))


def declare(keys: Keys, field: Field, decision: FieldDecision, vocabulary: Vocabulary) -> Keys:
    """The keys that `field`, now declared by `keys`, has after the decision."""
    # A type or unit that only the concept implied must outlive it: formulas rest on them.
    plain = "text" if field.family == "identifier" else "number"
    implied = "category" if keys.get("values") else plain
    unmatched = _UNMATCHED | ({"type": field.kind} if field.kind != implied else {})
    if field.concept and field.kind == "number" and parse_unit(field.unit).powers != _PURE:
        unmatched["unit"] = field.unit
    match decision:
        case Assign():
            changes = _assigned(keys, field, decision, _concept(decision.concept, vocabulary))
        case ZeroFill():
            changes = unmatched | {"zero_fill": decision.reason}
        case Clear():
            changes = unmatched
        case SetFamily(family) if family != field.family:
            changes = {"family": family} | (unmatched if field.concept else {})
            numeric = field.concept or keys.keys() & {"unit", "undefined", "resolution"}
            if numeric and "identifier" in (family, field.family):
                changes["type"] = field.kind
        case SetFamily():
            changes = {}
        case SetUnit():
            changes = {"unit": decision.unit or None}
        case MarkLeak():
            changes = {"leaks": decision.reason or None}
        case SetValues():
            changes = {"values": listed(decision.values, keys.get("values")) or None}
            if not field.concept and not changes["values"]:
                changes["type"] = field.kind
    return _changed(keys, changes)


def listed(lists: Mapping[str, Sequence[str]], written: Keys | None) -> Keys:
    """The lists that are not empty, each as it is written if it says the same."""
    old = written or {}
    return {
        name: old[name] if [old.get(name)] == list(texts) else list(texts)
        for name, texts in lists.items()
        if texts
    }


def _concept(name: str, vocabulary: Vocabulary) -> Concept:
    if name not in vocabulary.concepts:
        hint = did_you_mean(name, vocabulary.concepts, "`nidsmap concepts` lists them.")
        raise NidsmapError(f"`{name}` is not a concept.", hint)
    return vocabulary.concepts[name]


def _assigned(keys: Keys, field: Field, decision: Assign, concept: Concept) -> Keys:
    if decision.match == "zero_fill":
        raise NidsmapError("A zero-fill names no concept.", "Choose exact, aggregated or proxy.")
    same = (field.concept, field.match) == (concept.name, decision.match)
    values = listed(decision.values, keys.get("values")) or {
        value: spellings
        for value, spellings in (keys.get("values") or {}).items()
        if concept.kind == "category" and (not concept.values or value in (*concept.values, OTHER))
    }
    changes = _UNMATCHED | {
        "family": concept.family,
        decision.match: concept.name,
        "unit": _unit(keys.get("unit"), field, decision.unit, concept),
        "values": values or None,
        "why": decision.why or (keys.get("why") if same else None),
    }
    if field.kind != concept.kind:
        changes |= dict.fromkeys(("type", "format", "undefined", "resolution"))
    return changes


def _unit(stated: str | None, field: Field, chosen: str, concept: Concept) -> str | None:
    if concept.kind not in ("number", "time"):
        return None
    wanted = parse_unit("s" if concept.kind == "time" else concept.unit)
    if chosen:
        needless = chosen == concept.unit != stated and not wanted.involves_time
        return None if needless else chosen
    if not stated or field.concept == concept.name:
        return stated
    try:
        powers = parse_unit(stated).powers
    except UnitError:
        return None
    # Percent and packets convert, as pure numbers, but say nothing of another concept.
    telling = powers != _PURE or not field.concept
    return stated if powers == wanted.powers and telling else None


def _changed(keys: Keys, changes: Keys) -> Keys:
    """None removes a key. A new one follows those that usually come before it."""
    items = list(keys.items())
    for key, value in changes.items():
        if key in keys or value is None:
            continue
        earlier = _ORDER[: _ORDER.index(key)] if key in _ORDER and key != "why" else keys | changes
        if key in MATCHES and keys.keys() & set(MATCHES):
            earlier = MATCHES  # it takes the old match's place
        after = max((at for at, (name, _) in enumerate(items) if name in earlier), default=-1)
        items.insert(after + 1, (key, value))
    return {key: changes.get(key, old) for key, old in items if changes.get(key, True) is not None}
