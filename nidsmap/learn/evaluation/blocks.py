"""Cutting rows into contiguous blocks, and dealing whole blocks out to the three splits."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.learn.rows import UNLABELLED, Index, Rows

TRAIN, VALIDATION, TEST = range(3)
SHARES = np.array([0.64, 0.16, 0.20])

# With five blocks of a class, some split can always spare one for a split that has none.
FEWEST_BLOCKS = 5
_BLOCKS = 200
_LONGEST = 1_000
_SHORTEST_ORDERED = 32  # shorter blocks leave most rows without a full window of history


def label_types(rows: Rows) -> Index:
    """A code from 0 for each wording of each label; unlabelled rows share one."""
    wording = rows.attack.cast(pl.String).fill_null("").rank("dense").to_numpy().astype(np.int64)
    code = wording * 3 + rows.label + 1
    renumbered: Index = np.cumsum(np.bincount(code) > 0) - 1
    return renumbered[code]


def cut_blocks(rows: Rows, types: Index) -> NDArray[np.int32]:
    """Number each row's block.

    Cuts fall on a regular grid, never where the label changes: a window that ended wherever an
    attack began would give the answer away. Only a block that hoards a rare label is halved.
    """
    count = len(rows)
    length = int(np.clip(count // _BLOCKS, 1, _LONGEST))
    ordered_length = max(length, min(2 * _SHORTEST_ORDERED, count // 50))
    firsts = np.append(0, np.flatnonzero(np.diff(rows.segment)) + 1)
    sizes = np.diff(firsts, append=count)
    pieces = -(-sizes // np.where(rows.ordered[firsts], ordered_length, length))
    piece = np.arange(pieces.sum()) - np.repeat(pieces.cumsum() - pieces, pieces)
    starts = firsts.repeat(pieces) + piece * sizes.repeat(pieces) // pieces.repeat(pieces)

    starts = _halve(starts, rows, types, 2 * FEWEST_BLOCKS, _SHORTEST_ORDERED)
    starts = _halve(starts, rows, rows.label.astype(np.int64) + 1, FEWEST_BLOCKS, 1)
    return np.arange(len(starts), dtype=np.int32).repeat(np.diff(starts, append=count))


def _halve(starts: Index, rows: Rows, group: Index, parts: int, shortest_ordered: int) -> Index:
    """Halve blocks until none holds more than one of `parts` of any group."""
    totals = np.bincount(group)
    most = np.maximum(totals / parts, 1)
    rare = np.flatnonzero((most < _LONGEST)[group] & (rows.label != UNLABELLED))
    while True:
        sizes = np.diff(starts, append=len(rows))
        block = np.searchsorted(starts, rare, side="right") - 1
        pairs, held = np.unique(block * len(totals) + group[rare], return_counts=True)
        crowded = np.unique(pairs[held > most[pairs % len(totals)]] // len(totals))
        shortest = np.where(rows.ordered[starts[crowded]], shortest_ordered, 1)
        crowded = crowded[sizes[crowded] >= 2 * shortest]
        if not len(crowded):
            return starts
        starts = np.insert(starts, crowded + 1, starts[crowded] + sizes[crowded] // 2)


def deal_blocks(
    block: NDArray[np.int32], label: NDArray[np.int8], types: Index, rng: np.random.Generator
) -> Index:
    """Give each block a split, serving the rarest label first, while its blocks are still free."""
    blocks = int(block[-1]) + 1
    pairs, held = np.unique(types * blocks + block, return_counts=True)
    bounds = np.searchsorted(pairs, np.arange(types.max() + 2) * blocks)
    split = np.full(blocks, -1)
    for code in np.argsort(np.diff(bounds), kind="stable"):
        shuffled = rng.permutation(np.arange(bounds[code], bounds[code + 1]))
        _deal_type(split, pairs[shuffled] % blocks, held[shuffled])
    holds = np.stack([np.bincount(block[label == value], minlength=blocks) > 0 for value in (0, 1)])
    _supply_missing_classes(split, holds, rng)
    return split


def _deal_type(split: Index, blocks: Index, held: Index) -> None:
    free = split[blocks] < 0
    owned = np.bincount(split[blocks[~free]], held[~free], minlength=3).astype(np.float64)
    due = SHARES * held.sum()
    blocks, held = blocks[free], held[free]
    for part in (TRAIN, TEST, VALIDATION):
        if len(blocks) and not owned[part]:
            split[blocks[0]], owned[part] = part, held[0]
            blocks, held = blocks[1:], held[1:]
    if len(blocks):
        owed = np.maximum(due - owned, 0).cumsum()
        middles = (held.cumsum() - held / 2) / held.sum()
        split[blocks] = np.searchsorted(owed / owed[-1], middles)


def _supply_missing_classes(
    split: Index, holds: NDArray[np.bool_], rng: np.random.Generator
) -> None:
    for has_class in holds:
        for part in (TRAIN, TEST, VALIDATION):
            if not has_class[split == part].any():
                company = np.stack([np.bincount(split, has, minlength=3) for has in holds])
                last_of_a_class = (holds & (company[:, split] == 1)).any(axis=0)
                split[rng.choice(np.flatnonzero(has_class & ~last_of_a_class))] = part
