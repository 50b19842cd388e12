"""Made-up rows and detectors for the tests of evaluation, trees and score reports."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from nidsmap.learn.rows import UNLABELLED, Rows, Split


def rows_of(names, own=None, *, aligned=None, segment=None, ordered=True):
    """Rows labelled by name: "normal" is benign, and None is unlabelled."""
    names = list(names)
    label = [UNLABELLED if name is None else name != "normal" for name in names]
    return Rows(
        aligned=pl.DataFrame(aligned),
        own=pl.DataFrame(own),
        label=np.array(label, dtype=np.int8),
        attack=pl.Series(names, dtype=pl.String),
        classes=pl.Series(names, dtype=pl.String),
        segment=np.array(np.zeros(len(names)) if segment is None else segment, dtype=np.int32),
        ordered=np.full(len(names), ordered),
    )


def runs(*lengths):
    return [name for name, length in lengths for _ in range(length)]


def split_of(count, train=(), validation=(), test=()):
    indices = [np.array(part, dtype=np.int64) for part in (train, validation, test)]
    return Split(*indices, np.arange(count, dtype=np.int32), np.isin(np.arange(count), test))


def traffic(count, seed=0):
    """Attacks are large UDP flows, or lack a duration."""
    rng = np.random.default_rng(seed)
    size = rng.lognormal(6, 2, count).round()
    protocol = rng.choice(["tcp", "udp", "icmp"], count)
    timed = rng.random(count) > 0.1
    attack = ((size > 500) & (protocol == "udp")) | ~timed
    duration = pl.Series(np.where(timed, rng.exponential(1e-4, count), np.nan)).fill_nan(None)
    own = {"size": size, "protocol": protocol, "duration": duration}
    return rows_of(np.where(attack, "flood", "normal").tolist(), own)


@dataclass
class Echo:
    """Answers with its one column; with history, ordered rows answer 1."""

    column: str
    history: int = 0
    threshold: float = 0.5
    aligned_inputs = ()

    @property
    def own_inputs(self):
        return (self.column,)

    def score(self, rows, index, block):
        scores = rows.own[self.column].to_numpy()[index].astype(np.float32)
        return np.where(rows.ordered[index] & bool(self.history), np.float32(1), scores)
