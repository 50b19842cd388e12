"""Tree ensembles as plain node arrays, whichever library grew them."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.learn.tabular.encoding import Matrix

_WALKERS = 65_536  # rows times trees in one batch, sized for the processor's cache
_STEPS_BETWEEN_SWEEPS = 4


@dataclass(frozen=True)
class Forest:
    """A row's outputs are the sums of the values of the leaves that it reaches, one in each tree.

    A row goes to a node's second child when its feature is at or above the cut. Children come
    after their parent; a leaf is its own two children.
    """

    roots: NDArray[np.int32]  # (trees,)
    feature: NDArray[np.int32]  # (nodes,)
    cut: NDArray[np.float32]  # (nodes,)
    children: NDArray[np.int32]  # (nodes, 2)
    value: NDArray[np.float32]  # (nodes, outputs)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def outputs(self, matrix: Matrix) -> NDArray[np.float64]:
        """Shaped (rows, outputs)."""
        is_leaf = self.children[:, 0] == np.arange(len(self.children))
        batches = np.array_split(matrix, 1 + len(matrix) * len(self.roots) // _WALKERS)
        with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
            return np.concatenate(list(pool.map(lambda rows: self._walk(rows, is_leaf), batches)))

    def _walk(self, matrix: Matrix, is_leaf: NDArray[np.bool_]) -> NDArray[np.float64]:
        """Step every row down every tree at once, sweeping out those that have arrived."""
        (height, width), trees = matrix.shape, len(self.roots)
        cells, children = matrix.ravel(), self.children.ravel()
        node = self.roots.astype(np.intp).repeat(height)
        row = np.tile(np.arange(height) * width, trees)
        walker = np.arange(len(node))
        reached = np.empty_like(node)
        while len(node):
            for _ in range(_STEPS_BETWEEN_SWEEPS):
                above = cells.take(row + self.feature.take(node)) >= self.cut.take(node)
                node = children.take(2 * node + above).astype(np.intp)
            reached[walker] = node
            walking = np.flatnonzero(~is_leaf.take(node))
            node, row, walker = node.take(walking), row.take(walking), walker.take(walking)
        values = self.value.take(reached.reshape(trees, height), axis=0)
        totals: NDArray[np.float64] = values.sum(axis=0, dtype=np.float64)
        return totals


def single_tree(
    feature: NDArray[Any], cut: NDArray[Any], children: NDArray[Any], value: NDArray[Any]
) -> Forest:
    """One tree, from arrays in which a leaf's children are negative."""
    leaf = children[:, :1] < 0
    return Forest(
        roots=np.zeros(1, dtype=np.int32),
        feature=np.where(leaf[:, 0], 0, feature).astype(np.int32),
        cut=np.where(leaf[:, 0], 0, cut).astype(np.float32),
        children=np.where(leaf, np.arange(len(leaf))[:, None], children).astype(np.int32, "C"),
        value=np.where(leaf, value, 0).astype(np.float32, "C"),
    )


def join(trees: Sequence[Forest]) -> Forest:
    """Lay single trees end to end."""
    roots = np.cumsum([0] + [len(tree.cut) for tree in trees[:-1]]).astype(np.int32)
    return Forest(
        roots=roots,
        feature=np.concatenate([tree.feature for tree in trees]),
        cut=np.concatenate([tree.cut for tree in trees]),
        children=np.concatenate([t.children + at for t, at in zip(trees, roots, strict=True)]),
        value=np.concatenate([tree.value for tree in trees]),
    )


def checked_forest(arrays: Mapping[str, NDArray[Any]], width: int, outputs: int) -> Forest:
    """A forest from untrusted arrays, whose every walk ends, in bounds. Raises ValueError."""
    nodes, trees = (np.size(arrays.get(name, ())) for name in ("cut", "roots"))
    expected = {
        "roots": ("int32", (trees,)),
        "feature": ("int32", (nodes,)),
        "cut": ("float32", (nodes,)),
        "children": ("int32", (nodes, 2)),
        "value": ("float32", (nodes, outputs)),
    }
    if {name: (array.dtype.name, array.shape) for name, array in arrays.items()} != expected:
        raise ValueError("its arrays do not have the names, types and shapes of a forest")
    forest = Forest(**arrays)
    if not trees or forest.roots.min() < 0 or forest.roots.max() >= nodes:
        raise ValueError("a tree starts outside the nodes")
    if forest.feature.min() < 0 or forest.feature.max() >= width:
        raise ValueError("a node reads a column that does not exist")
    itself = np.arange(nodes)[:, None]
    is_leaf = (forest.children == itself).all(axis=1)
    descends = ((forest.children > itself) & (forest.children < nodes)).all(axis=1)
    if not (is_leaf | descends).all():
        raise ValueError("a node's child lies before it or outside the nodes")
    # Trees that shared nodes could make a small file take any time to walk.
    tree = np.searchsorted(forest.roots, np.arange(nodes), side="right")
    if (np.diff(forest.roots) <= 0).any() or (tree[forest.children] != tree[:, None]).any():
        raise ValueError("its trees overlap")
    if not (np.isfinite(forest.cut).all() and np.isfinite(forest.value).all()):
        raise ValueError("a node holds a number that is not finite")
    return forest
