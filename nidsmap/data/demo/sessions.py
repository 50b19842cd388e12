"""Simulated hosts, and the packets that they exchange."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

T = TypeVar("T")
MICROSECONDS = 1_000_000
IP_HEADER = 20
UDP_HEADER = 8
FLAGS = dict(zip(("syn", "ack", "fin", "rst", "psh", "urg", "ece", "cwr"), "SAFRPUEC", strict=True))

Row = dict[str, float | str | None]
"""Quantities by name: the vocabulary's concepts, in its units, and a few that it lacks."""


class Dice:
    """Draws built on `random()` alone, the one sequence that Python promises never to change."""

    def __init__(self, seed: str) -> None:
        self.uniform = random.Random(seed).random

    def chance(self, probability: float) -> bool:
        return self.uniform() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self.uniform() * (high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def weighted(self, weights: dict[T, float]) -> T:
        left = self.uniform() * math.fsum(weights.values())
        for choice, weight in weights.items():  # noqa: B007
            left -= weight
            if left < 0:
                break
        return choice

    def around(self, median: float) -> float:
        """A heavy-tailed draw. It avoids `log` and `exp`, whose last bit differs by platform."""
        share = 0.005 + 0.99 * self.uniform()
        return median * math.sqrt(share / (1 - share))


class Host(NamedTuple):
    address: str
    ttl: int
    window: int
    inside: bool


class Packet(NamedTuple):
    time: int  # microseconds since the capture began
    forward: bool
    flags: str  # TCP's, by first letter
    payload: int
    resent: bool = False


@dataclass
class Session:
    behaviour: str
    client: Host
    server: Host
    client_port: int
    server_port: int
    protocol: str
    service: str
    header: int  # bytes of transport header
    clock: int
    state: str = "SF"  # a value of the concept `connection.state`
    logins: tuple[bool, ...] = ()  # whether each attempt succeeded
    packets: list[Packet] = field(default_factory=list)

    def send(
        self, after: float, forward: bool, flags: str = "", payload: int = 0, resent: bool = False
    ) -> None:
        self.clock += 1 + int(after * MICROSECONDS)
        self.packets.append(Packet(self.clock, forward, flags, payload, resent))
