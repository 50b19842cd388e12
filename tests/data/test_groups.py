"""Aggregates against a loop that follows the manual word for word."""

import random
import statistics

import polars as pl
import pytest

from nidsmap.data.groups import Windows

FUNCTIONS = {
    "count": len,
    "sum": sum,
    "mean": lambda v: statistics.fmean(v) if v else None,
    "std": lambda v: statistics.stdev(v) if v[1:] else None,
    "min": lambda v: min(v, default=None),
    "max": lambda v: max(v, default=None),
    "first": lambda v: v[0] if v else None,
    "last": lambda v: v[-1] if v else None,
}


def traffic(seed, count=250):
    """Tied and backward-stepping times, with gaps in every column."""
    rng, now = random.Random(seed), 0

    def maybe(value):
        return None if rng.random() < 0.05 else value

    for _ in range(count):
        now += rng.choice([0, 0, 0, 1, 1, 2, -1, 4]) * 500_000
        yield {
            "time": maybe(now),
            "from": maybe(rng.choice("abc")),
            "to": maybe(rng.choice("abc")),
            "port": maybe(float(rng.choice([1, 2]))),
            "value": maybe(rng.uniform(-5, 100)),
            "where": maybe(rng.random() < 0.7),
        }


def window_of(row, rows, span, size, between):
    def key(each):
        ends = (each["from"], each["to"]) if between else (each["from"],)
        return None if None in (*ends, each["port"]) else (sorted(ends), each["port"])

    if row["time"] is None or key(row) is None:
        return None
    in_order = sorted((each for each in rows if each["time"] is not None), key=lambda r: r["time"])
    so_far = in_order[: next(i for i, each in enumerate(in_order) if each is row) + 1]
    peers = [
        each for each in (so_far[-size:] if span == "rows" else so_far) if key(each) == key(row)
    ]
    if span == "last":
        return [each for each in peers if row["time"] - each["time"] < size * 1e6]
    if span == "idle":
        for i in range(len(peers) - 1, 0, -1):
            if peers[i]["time"] - peers[i - 1]["time"] > size * 1e6:
                return peers[i:]
    return peers


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("span", "size", "between"),
    [
        ("last", 2, False),
        ("last", 30, False),
        ("rows", 20, False),
        ("idle", 3, False),
        ("idle", 9, True),
    ],
)
def test_aggregates_equal_a_brute_force_loop(seed, span, size, between):
    rows = list(traffic(seed))
    frame = pl.DataFrame(rows)
    ends = ([frame["from"]], [frame["to"]]) if between else ()
    by = [frame["port"]] if between else [frame["port"], frame["from"]]
    windows = Windows(span, size, frame["time"], by, *ends)
    seen = [window_of(row, rows, span, size, between) for row in rows]
    counted = [w and [r for r in w if r["where"] and r["value"] is not None] for w in seen]

    for name, function in FUNCTIONS.items():
        expected = [None if w is None else function([r["value"] for r in w]) for w in counted]
        found = windows.aggregate(name, frame["value"], frame["where"]).to_list()
        assert found == pytest.approx(expected), name
    gaps = [
        row["time"] - w[-2]["time"] if w and w[1:] and w[-1] is row else None
        for row, w in zip(rows, counted, strict=True)
    ]
    assert windows.aggregate("gap", frame["value"], frame["where"]).to_list() == gaps
    if between:
        forward = [w and w[0]["from"] == w[-1]["from"] for w in seen]
        assert windows.forward().to_list() == forward


@pytest.mark.parametrize("span", ["last", "rows", "idle"])
@pytest.mark.parametrize("function", [*FUNCTIONS, "gap"])
def test_rows_with_no_key_at_all(span, function):
    nothing = pl.Series([None, None], dtype=pl.Float64)
    windows = Windows(span, 2, pl.Series([1, 2]), [nothing])
    found = windows.aggregate(function, pl.Series([1.0, 2.0]), pl.Series([True, True]))
    assert found.to_list() == [None, None]
