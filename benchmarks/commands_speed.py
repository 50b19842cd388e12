"""Time the commands that people wait for while they write a mapping.

Those that read data run beside a pandas script that describes every column of the same file.

python benchmarks/commands_speed.py [--rows 1000000]
"""

import argparse
import tempfile
from pathlib import Path

from big_files import Seed
from harness import NIDSMAP, PYTHON, race, show

from nidsmap.mapping.index import BUILT_IN

PAIR = ["--src", "CICIDS2017", "--tgt", "AWID3"]
DESCRIBE = "import sys, pandas; pandas.read_csv(sys.argv[1]).describe(include='all')"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    files = [str(BUILT_IN / name) for name in ("cicids2017.yaml", "awid3.yaml")]
    without_data = {
        "--help": ["--help"],
        "check, a pair's two files": ["check", *files],
        "check, every built-in file": ["check"],
        "coverage, a pair": ["coverage", *PAIR],
        "coverage, every pair": ["coverage"],
        "datasets": ["datasets"],
    }
    commands = {name: [*NIDSMAP, *words] for name, words in without_data.items()}
    show("Without data", race(commands, options.rounds))
    seed = Seed("CICIDS2017")
    for rows in (1000, options.rows):
        with tempfile.TemporaryDirectory() as folder:
            root, mappings = Path(folder) / "data", Path(folder) / "mappings"
            data = seed.write(root / "CICIDS2017" / "rows.csv", rows)
            pair = ["--src", "UNSW-NB15", "--tgt", "CICIDS2017"]
            commands = {
                "pandas describe": [*PYTHON, "-c", DESCRIBE, data],
                "init": [*NIDSMAP, "init", data, "--name", "Campus", "--mappings", mappings],
                "check": [*NIDSMAP, "check", files[0], "--data", root],
                "coverage": [*NIDSMAP, "coverage", *pair, "--tgt-data", data],
                "datasets": [*NIDSMAP, "datasets", "--data", root],
            }
            mappings.mkdir()
            draft = mappings / "Campus.yaml"
            timings = race(commands, options.rounds, before=lambda d=draft: d.unlink(True))
            show(f"{rows:,} CICIDS2017 rows", timings)


if __name__ == "__main__":
    main()
