"""Time the Python API on frames in memory, beside the hand-written scripts' own functions.

python benchmarks/api_speed.py [--rows 500000]
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import polars as pl
from big_files import Seed

from nidsmap.api import compile_pair
from nidsmap.transformer import Aligner

sys.path.append(str(Path(__file__).parent / "peers"))
import unsw
import with_pandas
import with_polars


def calls(dataset: str, frame: pl.DataFrame) -> dict[str, Callable[[], object]]:
    pair, table = compile_pair("UNSW-NB15", dataset), frame.to_pandas()
    aligner = Aligner("UNSW-NB15", dataset, ordered=True).fit(frame.head(1000))
    short = getattr(unsw, dataset)
    names = {name: short[name.strip()] for name in frame.columns if name.strip() in short}
    convert = "from_frames" if dataset == "AWID3" else "from_flows"

    def by_polars() -> object:
        rows = frame.lazy().select(list(names)).rename(names)
        rows = rows.cast({n: pl.String if n in unsw.TEXTS else pl.Float64 for n in short.values()})
        return with_polars.finish(getattr(with_polars, convert)(rows)).collect()

    def by_pandas() -> object:
        rows = table[list(names)].rename(columns=names)
        rows = rows.astype({name: "str" if name in unsw.TEXTS else float for name in rows})
        return with_pandas.finish(getattr(with_pandas, convert)(rows))

    return {
        "transform, Polars": lambda: pair.transform(frame),
        "by hand, Polars": by_polars,
        "transform, pandas": lambda: pair.transform(table),
        "Aligner, pandas": lambda: aligner.transform(table),
        "by hand, pandas": by_pandas,
    }


def milliseconds(call: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    call()
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=500_000)
    most, headed = parser.parse_args().rows, False
    for dataset in ("CICIDS2017", "AWID3"):
        with tempfile.TemporaryDirectory() as folder:
            frame = pl.read_parquet(Seed(dataset).write(Path(folder) / "rows.parquet", most))
        for rows in (1000, most):
            timed = calls(dataset, frame.head(rows))
            if not headed:
                print(f"| Wall (CPU) ms | {' | '.join(timed)} |\n|---|{'--:|' * len(timed)}")
                headed = True
            rounds = [[milliseconds(call) for call in timed.values()] for _ in range(3)]
            cells = (
                "{:.0f} ({:.0f})".format(*map(statistics.median, zip(*runs, strict=True)))
                for runs in zip(*rounds, strict=True)
            )
            print(f"| {rows:,} {dataset} rows | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
