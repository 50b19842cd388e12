"""`in` and `out` are the observer's words, and either may be the initiator."""

from collections.abc import Sequence

from nidsmap.authoring.suggest.sample import ENOUGH, Sample
from nidsmap.authoring.suggest.suggestion import Guesses, leaders
from nidsmap.authoring.suggest.words import Name

_OTHER = {"fwd": "bwd", "bwd": "fwd"}


def settle_sides(names: Sequence[Name], guesses: Guesses, sample: Sample) -> bool:
    """Turn them so that the initiator always sent something. False if the rows cannot tell."""
    facing = {name.text: guesses[name.text] for name in names if name.has("facing")}
    columns = sample.by_concept(facing)
    if "fwd.packets" not in columns or "bwd.packets" not in columns:
        return False
    fwd, bwd = columns["fwd.packets"], columns["bwd.packets"]
    only_fwd, only_bwd = ((fwd > 0) & (bwd == 0)).sum(), ((bwd > 0) & (fwd == 0)).sum()
    if max(only_fwd, only_bwd) < ENOUGH + 20 * min(only_fwd, only_bwd):
        return False
    for guess in leaders(facing).values():
        guess.reasons.append("the initiator is the side that always has packets")
    for guess in (guess for some in facing.values() for guess in some):
        side, _, rest = guess.concept.partition(".")
        if only_bwd > only_fwd and side in _OTHER:
            guess.concept = f"{_OTHER[side]}.{rest}"
    return True
