"""When things happen: quiet stretches, with runs of attacks between them."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import TypeVar

from nidsmap.data.demo.behaviours import Site
from nidsmap.data.demo.sessions import MICROSECONDS, Host

T = TypeVar("T")
LONGEST_RUN = 150  # rows
HASTE = 8  # how much faster sessions start during an attack
BYSTANDERS = 0.1  # the share of sessions in a run that are benign


def unfold(
    site: Site, attacks: Sequence[str], rows: int, play: Callable[[str, Host, int], list[T]]
) -> list[T]:
    """At least `rows` rows. `play` gives those of one behaviour, from its client and start."""
    dice, network = site.dice, site.network
    # Even a small file holds every attack.
    run = max(1, min(LONGEST_RUN, rows // (4 * len(attacks))))
    made: list[T] = []
    clock = 0
    upcoming = cycle(attacks)
    while len(made) < rows:
        # Some attackers are taken-over clients, so an address or a TTL does not name them.
        attacker = dice.pick(site.clients if dice.chance(0.5) else site.remote)
        for attack, length in (("", 2 * run), (next(upcoming), run)):
            end = len(made) + dice.between(1 + length // 2, length)
            while len(made) < end:
                clock += int(dice.around(network.pace / (HASTE if attack else 1)) * MICROSECONDS)
                if attack and not dice.chance(BYSTANDERS):
                    made += play(attack, attacker, clock)
                else:
                    made += play(dice.weighted(network.mix), dice.pick(site.clients), clock)
    return made
