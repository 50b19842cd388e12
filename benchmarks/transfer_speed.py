"""Train the five classifiers by both recipes on the same rows and fields, and compare them.

python benchmarks/transfer_speed.py --class-cap 1000       # six pairs
python benchmarks/transfer_speed.py CICIoMT2024:CICIoT2023 # SOURCE:TARGET, at the usual cap
"""

import argparse
import os
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np

import nidsmap.learn.tabular.estimators  # noqa: F401  (so that neither recipe pays for imports)
from nidsmap.learn.evaluation.multiclass import class_counts
from nidsmap.learn.tabular.classifiers import fit_classifiers, macro_f1
from nidsmap.learn.tabular.settings import MODELS, TransferSettings
from nidsmap.workflows.transfer_rows import load_pair
from nidsmap.workflows.workspace import Workspace

PAIRS = (
    "CICIoT2023:CICIoMT2024",
    "CICIDS2017:CSE-CIC-IDS2018",
    "KDD99:NSL-KDD",
    "UNSW-NB15:CICIDS2017",
    "CICIoMT2024:CICIoT2023",
    "CICIoMT2024:IoT-23",
)
FEWEST_ROWS = 100  # of a class, on both sides
MOST_TEST_ROWS = 1000  # of a class


@dataclass
class Run:
    wall: float
    cpu: float
    seconds: list[float]  # for each model, as are the rest
    latency: list[float]
    source_f1: list[float]
    target_f1: list[float]


def load(workspace, src, tgt):
    """Both recipes get the default's shared fields, for their row statistics too."""
    pair = load_pair(workspace, src, tgt)
    sides = [replace(side.rows, own=side.rows.aligned) for side in (pair.source, pair.target)]
    ours, theirs = map(class_counts, sides)
    classes = [name for name in ours if min(ours[name], theirs.get(name, 0)) >= FEWEST_ROWS]
    return *sides, classes, pair.concepts


def members(rows, name):
    return np.flatnonzero(rows.classes.eq_missing(name))


def run(source, target, classes, concepts, settings):
    index = np.sort(np.concatenate([members(source, name) for name in classes]))
    wall, cpu = time.perf_counter(), time.process_time()
    models = fit_classifiers(source, index, settings, concepts=concepts).values()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    rng = np.random.default_rng(0)
    tests = [rng.permutation(members(target, name))[:MOST_TEST_ROWS] for name in classes]
    truth = np.arange(len(classes)).repeat([len(test) for test in tests])
    return Run(
        wall,
        cpu,
        [model.seconds for model in models],
        [model.latency for model in models],
        [model.validation_f1 for model in models],
        [macro_f1(truth, model.classify(target, np.concatenate(tests))) for model in models],
    )


def compared(runs, figure, form):
    return " / ".join(format(figure(each), form) for each in runs)


def print_pair(pair, runs):
    paper, default = runs
    cells = (
        f"{compared(runs, lambda r: r.wall, '.1f')} ({paper.wall / default.wall:.1f}x)",
        f"{compared(runs, lambda r: r.cpu, '.1f')} ({paper.cpu / default.cpu:.1f}x)",
        compared(runs, lambda r: fmean(r.source_f1), ".3f"),
        compared(runs, lambda r: fmean(r.target_f1), ".3f"),
    )
    print(f"| {pair.replace(':', ' to ')} | {' | '.join(cells)} |", flush=True)


def print_models(pairs):
    print("\nMeans over the pairs, paper / default\n")
    print(f"| Model | Training s | Microseconds a row | Source F1 | Target F1 |\n{'|---' * 5}|")
    figures = {"seconds": (1, ".1f"), "latency": (1e6, ".0f")}
    figures |= dict.fromkeys(("source_f1", "target_f1"), (1, ".3f"))
    for at, model in enumerate(MODELS):
        cells = [
            " / ".join(
                format(scale * fmean(getattr(each, figure)[at] for each in runs), form)
                for runs in zip(*pairs, strict=True)
            )
            for figure, (scale, form) in figures.items()
        ]
        print(f"| {model} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", default=PAIRS)
    parser.add_argument("--class-cap", type=int, default=TransferSettings().class_cap)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    recipes = [
        TransferSettings(recipe=recipe, class_cap=arguments.class_cap, seed=arguments.seed)
        for recipe in ("paper", "default")
    ]
    print("Paper / default; macro F1 is the mean of the five models\n")
    print(f"| Pair | Wall s | CPU s | Source F1 | Target F1 |\n{'|---' * 5}|")
    pairs = []
    with tempfile.TemporaryDirectory() as home:
        workspace = Workspace(Path(os.environ.get("NIDSMAP_DATA", "data")), home=Path(home))
        for pair in arguments.pairs:
            loaded = load(workspace, *pair.split(":"))
            pairs.append([run(*loaded, settings) for settings in recipes])
            print_pair(pair, pairs[-1])
    print_models(pairs)


if __name__ == "__main__":
    main()
