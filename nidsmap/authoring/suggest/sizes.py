"""What the sizes of packets say about the columns that count bytes."""

from collections.abc import Sequence

import numpy as np

from nidsmap.authoring.suggest.layers import Finding, named_layer
from nidsmap.authoring.suggest.sample import ENOUGH, Numbers, Sample, divide
from nidsmap.authoring.suggest.suggestion import LIKELY, UNSURE, Guesses, leaders
from nidsmap.authoring.suggest.words import Name

_IP_HEADER = 20
_ARP_FRAME = 42  # the shortest that Ethernet carries
_TCP_FRAME = 54
_BARE_TCP_FRAMES = (54, 58, 60, 62, 66, 74)


def check_totals(guesses: Guesses, sample: Sample) -> None:
    """A "total" of several packets that never exceeds the largest of them is a mean."""
    columns = sample.by_concept(guesses)
    for name, guess in leaders(guesses).items():
        stem = guess.concept.removesuffix(".sum")
        largest, smallest = columns.get(f"{stem}.max"), columns.get(f"{stem}.min")
        if stem.endswith(".bytes") and name in sample.numbers:
            if largest is None or smallest is None:
                continue
            rows = (largest > smallest) & (smallest > 0)
            if rows.sum() >= ENOUGH and (sample.numbers[name] <= largest)[rows].mean() > 0.9:
                guess.concept = f"{stem}.mean"
                guess.doubt("is below the largest packet, so no total", LIKELY)


def measure_layer(names: Sequence[Name], guesses: Guesses, sample: Sample) -> Finding | None:
    """The smallest packets give the layer away, since headers have a least size."""
    sizes, totals = _sizes(names, guesses, sample)
    pooled = np.concatenate([np.empty(0), *(sizes or totals)])
    pooled = pooled[pooled >= 0]
    if len(pooled) < ENOUGH:
        return None
    if (bare := (pooled < _IP_HEADER).mean()) > 0.01:
        return "payload", "some packets are too small to have headers", _trust(bare > 0.05)
    if not sizes:
        return None
    short = ((pooled < _TCP_FRAME) & (pooled != _ARP_FRAME)).mean()
    framed = np.isin(pooled, _BARE_TCP_FRAMES).mean()
    if short > max(0.002, framed / 5):
        return "ip_bytes", "its smallest packets fit IP", _trust(short > max(0.02, framed))
    if framed:
        clear = framed > 0.02 and not short
        return "frame_bytes", "its smallest packets fit Ethernet", _trust(clear)
    return None


def _trust(clear: bool | np.bool_) -> float:
    return 1 if clear else UNSURE


def _sizes(
    names: Sequence[Name], guesses: Guesses, sample: Sample
) -> tuple[list[Numbers], list[Numbers]]:
    """Bytes a packet; and totals that have no packet count, but at least one packet."""
    columns, best = sample.by_concept(guesses), leaders(guesses)
    sizes, totals = [], []
    for name in names:
        guess, values = best.get(name.text), sample.numbers.get(name.text)
        if not guess or values is None or ".bytes." not in guess.concept:
            continue
        if named_layer(name) or name.has("bit", "kB", "MB", "subflow"):
            continue
        side, _, statistic = guess.concept.split(".")
        packets = columns.get(f"{side}.packets")
        if statistic == "sum" and packets is not None:
            sizes.append(divide(values, packets))
        elif statistic in ("min", "mean") and packets is not None:
            sizes.append(values[packets > 0])
        elif statistic in ("min", "mean") and side != "bwd":
            sizes.append(values)
        elif statistic == "sum" and side != "bwd":
            totals.append(values)
    return sizes, totals
