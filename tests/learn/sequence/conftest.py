import numpy as np
import polars as pl
import pytest

from nidsmap.learn.rows import Rows, Split
from nidsmap.learn.sequence.adaptation import adapt
from nidsmap.learn.sequence.settings import adapt_settings, train_settings
from nidsmap.learn.sequence.training import train_source

BLOCK = 20


def _rows(aligned, label, own=None, ordered=True):
    names = pl.Series(np.where(label, "attack", "benign"))
    count = len(label)
    return Rows(
        aligned=pl.DataFrame(aligned, nan_to_null=True),
        own=pl.DataFrame(own, nan_to_null=True),
        label=np.asarray(label, np.int8),
        attack=names,
        classes=names,
        segment=np.zeros(count, np.int32),
        ordered=np.full(count, ordered),
    )


@pytest.fixture(scope="session")
def make_rows():
    return _rows


@pytest.fixture(scope="session")
def split():
    block = np.arange(1000, dtype=np.int32) // BLOCK
    turn = block % 5
    parts = (np.flatnonzero(part) for part in (turn < 3, turn == 3, turn == 4))
    return Split(*parts, block, held_out=turn == 4)


@pytest.fixture(scope="session")
def source_rows():
    """Attacks are the flows with many bytes."""
    random = np.random.default_rng(1)
    label = random.random(1000) < 0.3
    aligned = {
        "bytes": random.lognormal(4 + 4 * label, 0.5),
        "duration": np.where(random.random(1000) < 0.1, np.nan, random.exponential(size=1000)),
        "protocol": random.choice(["tcp", "udp"], 1000),
    }
    return _rows(aligned, label)


@pytest.fixture(scope="session")
def target_rows():
    """Attacks are one frame subtype, which alignment drops; `duration` is zero-filled."""
    random = np.random.default_rng(2)
    subtype = random.choice([0.0, 8.0, 11.0, 12.0, 13.0], 1000)
    size = random.lognormal(5, 1, 1000)
    aligned = {"bytes": size, "protocol": random.choice(["tcp", "icmp"], 1000)}
    own = {"length": size, "subtype": subtype, "band": random.choice(["a", "g"], 1000)}
    return _rows(aligned, subtype == 12, own)


@pytest.fixture(scope="session")
def train_small(split):
    def train(rows, recipe="default", split=split, **overrides):
        small = {"hidden": 16, "window": 4, "epochs": 2, "batch": 64} | overrides
        return train_source(rows, split, train_settings(recipe, **small), device="cpu")

    return train


@pytest.fixture(scope="session")
def adapt_small(split):
    def run(source, rows, recipe="default", split=split, **overrides):
        small = {"epochs": 3, "batch": 64} | overrides
        return adapt(source, rows, split, adapt_settings(recipe, **small), device="cpu")

    return run


@pytest.fixture(scope="session")
def source(train_small, source_rows):
    return train_small(source_rows)


@pytest.fixture(scope="session")
def adapted(adapt_small, source, target_rows):
    return adapt_small(source, target_rows)


@pytest.fixture
def saved(tmp_path_factory):
    """A model's files by name: equal exactly when weights, statistics and threshold are."""

    def read(model):
        folder = tmp_path_factory.mktemp("model")
        model.save(folder)
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    return read
