"""Made-up traffic of three classes, for the tests of classifiers."""

from dataclasses import replace

import numpy as np
import polars as pl

from nidsmap.learn.tabular.classifiers import fit_classifiers
from nidsmap.learn.tabular.settings import TransferSettings
from tests.learn.evaluation.made_up import rows_of

CONCEPTS = {"sent": "fwd.packets", "answered": "bwd.packets"}


def classed(names, columns, own=None):
    rows = rows_of(["normal" if n == "Benign" else n for n in names], own, aligned=columns)
    return replace(rows, classes=pl.Series(list(names), dtype=pl.String))


def traffic(count, seed=0):
    """Floods send far more, and backdoors use ICMP. The other fields tell nothing."""
    rng = np.random.default_rng(seed)
    names = rng.choice(["Benign", "Backdoor", "DoS"], count)
    columns = {
        "sent": rng.uniform(1, 20, count) + np.where(names == "DoS", 500, 0),
        "answered": rng.uniform(1, 20, count),
        "protocol": np.where(names == "Backdoor", "icmp", rng.choice(["tcp", "udp"], count)),
        "^gap.*$": [None if gap < 0.1 else gap for gap in rng.random(count).tolist()],
        "constant": np.full(count, 0.1),
    }
    return classed(names.tolist(), columns, columns)


def everything(rows):
    return np.arange(len(rows))


def fit(rows, **settings):
    return fit_classifiers(rows, everything(rows), TransferSettings(**settings), concepts=CONCEPTS)


def answers(classifier, rows):
    return np.array(classifier.classes)[classifier.classify(rows, everything(rows))]
