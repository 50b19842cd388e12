"""The part of a mapping that can change a result."""

from nidsmap.mapping.model import Value

_NO_EFFECT = ("at", "why", "about", "credit", "get", "tests")


def effect(value: object) -> object:
    """A value without its positions and its prose."""
    if isinstance(value, Value):
        parts = ((n, getattr(value, n)) for n in value.__struct_fields__ if n not in _NO_EFFECT)
        return [bool(part) if name in ("leaks", "mends") else effect(part) for name, part in parts]
    if isinstance(value, dict):
        return [(name, effect(part)) for name, part in value.items()]
    return [*map(effect, value)] if isinstance(value, tuple) else value
