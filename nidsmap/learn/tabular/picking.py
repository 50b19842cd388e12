"""Choosing which rows are worth a label, without seeing any."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import StandardScaler

from nidsmap.learn.evaluation.repeats import take
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.tabular.shift_meeting import encoded


def pick_rows(rows: Rows, among: Index, count: int, seed: int) -> tuple[Index, Index]:
    """The most typical row of each of `count` clusters, and how many of `among` it stands for.

    Rows drawn at random mostly repeat the commonest traffic. There are fewer picks when `among`
    holds fewer different rows.
    """
    matrix = StandardScaler().fit_transform(encoded(take(rows.own, among)).astype(np.float64))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # it found fewer clusters
        clusters = KMeans(min(count, len(among)), n_init=1, max_iter=20, random_state=seed)
        distance = clusters.fit_transform(matrix).min(axis=1)
    nearest_first = np.argsort(distance, kind="stable")
    _, first, size = np.unique(
        clusters.labels_[nearest_first], return_index=True, return_counts=True
    )
    picked = among[nearest_first[first]]
    order = np.argsort(picked)
    return picked[order], size[order]
