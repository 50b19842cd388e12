"""Time `align` beside hand-written pandas and Polars scripts, and check that all three agree.

python benchmarks/align_speed.py [--scale 0.1] [--cicids2017 FILE.csv] [--awid3 FILE.csv]
"""

import argparse
import tempfile
from pathlib import Path

import polars as pl
from big_files import Seed
from harness import NIDSMAP, PYTHON, Command, race, show
from polars.testing import assert_frame_equal

ROWS = {"CICIDS2017": 3_000_000, "AWID3": 1_000_000}
PEERS = Path(__file__).parent / "peers"


def align(dataset: str, data: Path, out: Path) -> Command:
    pair = ["--src", "UNSW-NB15", "--tgt", dataset]
    return [*NIDSMAP, "align", *pair, "--tgt-data", data, "--out", out]


def compare(dataset: str, data: Path, title: str, rounds: int) -> None:
    outs = {name: data.with_name(f"{name}.parquet") for name in ("nidsmap", "pandas", "polars")}
    commands = {"nidsmap": align(dataset, data, outs["nidsmap"])}
    for peer in ("pandas", "polars"):
        commands[peer] = [*PYTHON, PEERS / f"with_{peer}.py", dataset, data, outs[peer]]
    show(title, race(commands, rounds))
    ours = pl.read_parquet(outs["nidsmap"])
    for peer in ("pandas", "polars"):
        assert_frame_equal(ours, pl.read_parquet(outs[peer]), rel_tol=1e-9, abs_tol=1e-9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=ROWS)
    for dataset in ROWS:
        parser.add_argument(f"--{dataset.lower()}", type=Path, help="repeat this file's rows")
    options = parser.parse_args()
    for dataset in [options.only] if options.only else ROWS:
        rows = round(ROWS[dataset] * options.scale)
        with tempfile.TemporaryDirectory() as folder:
            seed = Seed(dataset, getattr(options, dataset.lower()))
            data = seed.write(Path(folder) / "rows.csv", rows)
            compare(dataset, data, f"{rows:,} {dataset} rows", options.rounds)


if __name__ == "__main__":
    main()
