"""The JSON Schema, with a catalogue's names offered to an editor."""

import json
from typing import Any

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.model import MATCHES
from nidsmap.mapping.structure import schema_text
from nidsmap.mapping.units import UNITS

_RATES = ("B/s", "bit/s", "kbit/s", "Mbit/s", "packet/s")


def editor_schema(catalog: Catalog) -> dict[str, Any]:
    """Names are offered and never enforced, so a schema that has grown old refuses nothing."""
    schema: dict[str, Any] = json.loads(schema_text())
    parts, vocabulary = schema["$defs"], catalog.vocabulary

    def keys(part: str) -> Any:
        return parts[part]["properties"]

    for match in MATCHES[:3]:
        keys("field")[match]["examples"] = list(vocabulary.concepts)
    for part in ("field", "concept"):
        keys(part)["unit"]["examples"] = [*UNITS, *_RATES]
    for part, key in (("dataset", "extends"), ("pair", "src"), ("pair", "tgt")):
        keys(part)[key]["examples"] = catalog.names()
    keys("label")["classes"]["properties"] = {
        name: {"$ref": "#/$defs/texts", "description": about}
        for name, about in vocabulary.classes.items()
    }
    parts["derived"] = keys("dataset")["derived"] | {
        "properties": {
            name: {"$ref": "#/$defs/rules", "description": concept.about}
            for name, concept in vocabulary.concepts.items()
        }
    }
    for part in ("dataset", "layout"):
        keys(part)["derived"] = {"$ref": "#/$defs/derived"}
    return schema
