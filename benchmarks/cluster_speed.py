"""Time `align` and `predict` alone and on a local Dask cluster, and compare their bytes.

python benchmarks/cluster_speed.py align|predict [--files 6 60] [--rows 20000] [--workers 2]

The tables' CPU time and memory are the client's alone.
"""

import argparse
import filecmp
import os
import tempfile
import time
from pathlib import Path

from big_files import Seed
from distributed import Client, LocalCluster
from harness import NIDSMAP, Command, measure, race, show

JOBS = {"align": ("align", "--src", "UNSW-NB15"), "predict": ("predict", "model")}
MALLOC = {"MALLOC_TRIM_THRESHOLD_": str(256 << 20), "MALLOC_MMAP_THRESHOLD_": str(32 << 20)}
SMALL_MODEL = ("--hidden", "16", "--window", "4")


def compare(title: str, command: Command, folder: Path, client: Client, rounds: int) -> None:
    local, spread = folder / "local.parquet", folder / "spread.parquet"
    commands = {
        "local": [*command, "--out", local],
        "cluster": [*command, "--out", spread, "--cluster", client.scheduler.address],
    }
    before = sum(client.run(time.process_time).values())
    show(title, race(commands, rounds))
    spent = (sum(client.run(time.process_time).values()) - before) / rounds
    same = filecmp.cmp(local, spread, shallow=False)
    print(f"\nWorkers' CPU: {spent:.1f} s. Same bytes: {same}.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("--files", type=int, nargs="+", default=[6, 60])
    parser.add_argument("--rows", type=int, default=20_000, help="in each file")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    os.environ.update(MALLOC)
    cluster = LocalCluster(
        n_workers=options.workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )
    with cluster, Client(cluster) as client, tempfile.TemporaryDirectory() as name:
        folder, seed = Path(name), Seed("CICIDS2017")
        os.environ["NIDSMAP_HOME"] = str(folder / "home")
        source = ["--src", "CICIDS2017", "--src-data", seed.write(folder / "source.csv", 5_000)]
        if options.job == "predict":
            measure([*NIDSMAP, "train", *source, "--name", "model", "--epochs", "1", *SMALL_MODEL])
        for files in options.files:
            data = seed.write_many(folder / f"{files}-files", files * options.rows, files)
            target = ["--tgt", "CICIDS2017", "--tgt-data", data]
            title = f"{options.job}, {files} files, {files * options.rows:,} rows"
            compare(title, [*NIDSMAP, *JOBS[options.job], *target], folder, client, options.rounds)


if __name__ == "__main__":
    main()
