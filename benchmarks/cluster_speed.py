"""Time `align` and `predict` alone and on a local Dask cluster, and compare their bytes.

python benchmarks/cluster_speed.py [--files 6 60] [--rows 50000] [--workers 2]

CPU time and memory are the client's alone.
"""

import argparse
import filecmp
import os
import tempfile
from pathlib import Path

from big_files import Seed
from distributed import LocalCluster
from harness import NIDSMAP, Command, measure, race, show


def compare(title: str, command: Command, folder: Path, address: str, rounds: int) -> None:
    local, spread = folder / "local.parquet", folder / "spread.parquet"
    commands = {
        "local": [*command, "--out", local],
        "cluster": [*command, "--out", spread, "--cluster", address],
    }
    show(title, race(commands, rounds))
    print(f"\nSame bytes: {filecmp.cmp(local, spread, shallow=False)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, nargs="+", default=[6, 60])
    parser.add_argument("--rows", type=int, default=50_000, help="in each file")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    cluster = LocalCluster(
        n_workers=options.workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )
    with cluster, tempfile.TemporaryDirectory() as name:
        folder, seed, address = Path(name), Seed("CICIDS2017"), cluster.scheduler_address
        os.environ["NIDSMAP_HOME"] = str(folder / "home")
        source = ["--src", "CICIDS2017", "--src-data", seed.write(folder / "source.csv", 5_000)]
        measure([*NIDSMAP, "train", *source, "--name", "model", "--epochs", "1"])
        for files in options.files:
            data = seed.write_many(folder / f"{files}-files", files * options.rows, files)
            target = ["--tgt", "CICIDS2017", "--tgt-data", data]
            for job in (["align", "--src", "UNSW-NB15"], ["predict", "model"]):
                title = f"{job[0]}, {files} files, {files * options.rows:,} rows"
                compare(title, [*NIDSMAP, *job, *target], folder, address, options.rounds)


if __name__ == "__main__":
    main()
