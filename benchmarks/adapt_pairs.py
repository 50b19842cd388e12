"""Run `nidsmap adapt` on real rows and print its scores as a Markdown table.

python benchmarks/adapt_pairs.py                             # all 12 pairs, seed 0
python benchmarks/adapt_pairs.py --seeds 5 CICIDS2017:AWID3  # SOURCE:TARGET, mean of seeds
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from itertools import permutations
from statistics import fmean

DATASETS = ("AWID3", "CICIDS2017", "KDD99", "UNSW-NB15")
MODELS = ("adapted", "target_only", "source_only", "constant")


def adapt(src, tgt, seed, home):
    command = ["adapt", "--src", src, "--tgt", tgt, "--seed", str(seed), "--home", home, "--json"]
    started = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-m", "nidsmap_cli", *command])
    scores = json.loads(output)["scores"]
    return [scores[model]["f1"] for model in MODELS], time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", type=lambda pair: pair.split(":"))
    parser.add_argument("--seeds", type=int, default=1)
    arguments = parser.parse_args()
    print(f"| Source | Target | {' | '.join(MODELS)} | seconds |\n{'|---' * 7}|")
    with tempfile.TemporaryDirectory() as home:
        for src, tgt in arguments.pairs or permutations(DATASETS, 2):
            runs = [adapt(src, tgt, seed, home) for seed in range(arguments.seeds)]
            f1 = [f"{fmean(each):.3f}" for each in zip(*(run[0] for run in runs), strict=True)]
            seconds = fmean(run[1] for run in runs)
            print(f"| {src} | {tgt} | {' | '.join(f1)} | {seconds:.0f} |", flush=True)


if __name__ == "__main__":
    main()
