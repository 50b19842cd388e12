"""Put rows in the order that groups need: by key, and then by time."""

from collections.abc import Sequence

import polars as pl


def arrange(
    clock: pl.Series,
    by: Sequence[pl.Series],
    senders: Sequence[pl.Series],
    receivers: Sequence[pl.Series],
) -> pl.DataFrame:
    """The rows with whole keys, by key and time, each with its `place` in the file's time order."""
    columns = {f"by{i}": key for i, key in enumerate(by)}
    keys = [pl.col(name) for name in columns]
    swapped = pl.lit(False)
    ends = []
    for i, (sender, receiver) in enumerate(zip(senders, receivers, strict=True)):
        columns |= {f"sender{i}": sender, f"receiver{i}": receiver}
        ends.append((pl.col(f"sender{i}"), pl.col(f"receiver{i}")))
    for first, second in reversed(ends):
        swapped = (first > second) | ((first == second) & swapped)
    for first, second in ends:
        for kept, other in ((first, second), (second, first)):
            keys.append(pl.when("swapped").then(other).otherwise(kept).alias(f"end{len(keys)}"))
    key = pl.col("place").first().over(keys) if keys else pl.lit(0)
    return (
        pl.DataFrame({"time": clock, **columns})
        .with_row_index("row")
        .sort("time", maintain_order=True, nulls_last=True)
        .with_row_index("place")
        .drop_nulls()
        .with_columns(swapped=swapped)
        .select("row", "place", "time", "swapped", key=key)
        .sort("key", maintain_order=True)
    )
