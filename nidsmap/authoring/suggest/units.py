"""The unit of each guess: from the name, a known mapping, or else a default."""

from nidsmap.authoring.suggest.forms import SIZE_WORDS, TIME_WORDS
from nidsmap.authoring.suggest.suggestion import Guess
from nidsmap.authoring.suggest.words import Name
from nidsmap.mapping.model import Concept
from nidsmap.mapping.units import parse_unit

# What nearly every tool writes, where that is not the concept's unit.
_CUSTOMARY = {"radio.rate": "Mbit/s", "radio.airtime": "us", "wlan.nav": "us"}


def name_unit(name: Name, guess: Guess, concept: Concept) -> None:
    stated = _stated(name, concept)
    if stated:
        guess.unit, guess.unit_known = stated, True
    elif not guess.unit_known:
        default = "bit/s" if name.has("load") and concept.unit == "B/s" else concept.unit
        guess.unit = guess.unit or _CUSTOMARY.get(concept.name, default)
        guess.unit_known = not parse_unit(concept.unit).involves_time


def _stated(name: Name, concept: Concept) -> str:
    size = next((word for word in SIZE_WORDS if name.has(word)), "")
    match parse_unit(concept.unit).powers:
        case (1, 0, 0):
            return next((unit for word, unit in TIME_WORDS.items() if name.has(word)), "")
        case (0, 1, 0):
            return size
        case (-1, 1, 0) if size:
            return f"{size}/s"
        case (-1, 1, 0) if name.has("bytes") and name.has("sec"):
            return "B/s"
        case (-1, 0, 0) if name.has("packets"):
            return concept.unit
        case (0, 0, 0) if name.has("percent") and concept.unit == "1":
            return "percent"
    return ""
