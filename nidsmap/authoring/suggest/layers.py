"""Which layer a count of bytes is taken at: payload, IP packet or frame."""

from collections.abc import Sequence

from nidsmap.authoring.suggest.forms import LAYERS, in_layer
from nidsmap.authoring.suggest.suggestion import LIKELY, Guess, Guesses, leaders
from nidsmap.authoring.suggest.words import Name
from nidsmap.mapping.model import Vocabulary

_WORDS = {"payload": ("payload", "data"), "frame_bytes": ("frame",), "ip_bytes": ("ip", "octets")}

Finding = tuple[str, str, float]  # the layer, the reason, and the most that it may score


def named_layer(name: Name) -> str:
    return next((layer for layer, words in _WORDS.items() if name.has(*words)), "")


def choose_layers(
    names: Sequence[Name], guesses: Guesses, measured: Finding | None, vocabulary: Vocabulary
) -> None:
    """Put each guess about bytes in a layer. Columns that name none share one."""
    sized = {name for name, guess in leaders(guesses).items() if ".bytes." in guess.concept}
    shared = measured or _from_siblings([name for name in names if name.text in sized])
    for name in names:
        named = named_layer(name)
        layer, reason, ceiling = (named, "", 1.0) if named else shared
        some = guesses[name.text]
        for guess in [guess for guess in some if ".bytes." in guess.concept]:
            some.remove(guess)
            for each in [named] if named else LAYERS:
                if (concept := in_layer(guess.concept, each)) not in vocabulary.concepts:
                    continue
                if each == layer:
                    reasons = [*guess.reasons, reason] if reason else guess.reasons
                    some.append(Guess(concept, guess.score, reasons, min(ceiling, guess.ceiling)))
                else:
                    some.append(Guess(concept, guess.worth * 0.5, ["if it counts another layer"]))


def _from_siblings(names: Sequence[Name]) -> Finding:
    stated = {named_layer(name) for name in names if not name.has("min", "max")}
    if "ip_bytes" in stated and "payload" not in stated:
        return "payload", "other columns count IP bytes", LIKELY
    if "payload" in stated:
        return "frame_bytes", "other columns count payload", 0.6
    if sum(name.has("size") and name.has("sum") and name.has("fwd", "bwd") for name in names) > 1:
        return "payload", "the layer is a guess", 0.6
    return "ip_bytes", "the layer is a guess", 0.6
