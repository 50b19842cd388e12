"""Run `align` on some rows and on ten times as many, in each format, on four threads.

python benchmarks/align_scale.py [--scale 0.1] [--only 'AWID3 csv to parquet' ...]
"""

import argparse
import tempfile
from pathlib import Path

from align_speed import ROWS, align
from big_files import Seed
from harness import Timing, measure

FORMS = [("csv", "parquet"), ("csv.gz", "csv"), ("parquet", "parquet"), ("folder", "parquet")]
CASES = {f"{name} {a} to {b}": (name, a, b) for name in ROWS for a, b in FORMS}
FILE_ROWS = 10_000


def run(seed: Seed, case: str, rows: int) -> Timing:
    dataset, given, wanted = CASES[case]
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / f"rows.{given}"
        if given == "folder":
            seed.write_many(data, rows, max(1, rows // FILE_ROWS))
        else:
            seed.write(data, rows)
        command = align(dataset, data, Path(folder) / f"aligned.{wanted}")
        return measure(command, {"POLARS_MAX_THREADS": "4"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES)
    options = parser.parse_args()
    seeds = {dataset: Seed(dataset) for dataset in {CASES[case][0] for case in options.only}}
    print("| Case | Rows | Wall s | CPU s | Private MB |\n|---|--:|--:|--:|--:|")
    for case in options.only:
        dataset = CASES[case][0]
        rows = round(ROWS[dataset] * options.scale)
        few, many = (run(seeds[dataset], case, count) for count in (rows, 10 * rows))
        print(
            f"| {case} | {rows:,} → {10 * rows:,} | {few.wall:.1f} → {many.wall:.1f} "
            f"| {few.cpu:.1f} → {many.cpu:.1f} | {few.megabytes:.0f} → {many.megabytes:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
