"""Adapt with all labels on real rows, and print attack F1 as Markdown tables.

python benchmarks/adapt_pairs.py recipes    # 12 pairs, 10,000 rows: both recipes and XGBoost
python benchmarks/adapt_pairs.py trees      # 12 pairs, all rows: the default recipe and XGBoost
python benchmarks/adapt_pairs.py history KDD99 UNSW-NB15=raw.csv   # targets in time order
python benchmarks/adapt_pairs.py command    # `nidsmap adapt` itself, CICIDS2017 to AWID3

The models in one line of a table share their rows, split and leak-free fields. An interval is
95% of the differences in F1 when the same resampled test blocks judge both models.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache
from itertools import permutations
from math import ceil
from pathlib import Path

import numpy as np

from nidsmap.learn.evaluation.metrics import f1, outcomes
from nidsmap.learn.evaluation.splitting import make_split
from nidsmap.learn.evaluation.thresholds import best_threshold
from nidsmap.learn.sequence.adaptation import adapt
from nidsmap.learn.sequence.settings import adapt_settings, train_settings
from nidsmap.learn.sequence.training import train_source
from nidsmap.learn.tabular.baseline import XGBOOST, _Training
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.features import choose_features
from nidsmap.workflows.inputs import open_source, open_target
from nidsmap.workflows.loading import labelled_files, load_rows
from nidsmap.workflows.workspace import Workspace

WORKSPACE = Workspace(Path(os.environ.get("NIDSMAP_DATA", "data")))
DATASETS = ("AWID3", "CICIDS2017", "KDD99", "UNSW-NB15")
PAIR_ROWS = 10_000  # of each dataset, for every model
PAPER_WINDOWS = 40_000  # that a paper-recipe source learns from, unless 100 epochs hold fewer
PAPER_STEPS = 3_000  # of adaptation, however many epochs they take
HISTORY_ROWS = 100_000
SEEDS = range(5)


def load(files, budget, **choice):
    labelled = labelled_files(files)
    features = choose_features(labelled.plans, leaks=False, **choice)
    rows = load_rows(labelled, features, seed=0, budget=budget, even=True).rows
    return rows, make_split(rows, 0)


@cache
def source_rows(src):
    pairing, files = open_source(WORKSPACE, src, None)
    return pairing.src, *load(files, PAIR_ROWS)


def target_rows(src, tgt, budget, path=None):
    layout, rows, _ = source_rows(src)
    files = open_target(WORKSPACE, WORKSPACE.catalog.pairing_from(layout, tgt), path)
    return load(files, budget, wanted=rows.aligned.columns, own=True)


def undersampled(rows, split):
    return 2 * int(np.bincount(rows.label[split.train]).min())


@cache
def source_model(src, recipe):
    _, rows, split = source_rows(src)
    epochs = min(100, ceil(PAPER_WINDOWS / undersampled(rows, split)))
    settings = train_settings(recipe, epochs=epochs if recipe == "paper" else None)
    return train_source(rows, split, settings)


def paper_f1(src, rows, split):
    steps = ceil(undersampled(rows, split) / adapt_settings("paper").batch)
    settings = adapt_settings("paper", epochs=max(100, ceil(PAPER_STEPS / steps)))
    model = adapt(source_model(src, "paper"), rows, split, settings)
    return pooled_f1(block_counts(model, model.threshold, rows, split))


def block_counts(model, threshold, rows, split):
    """The test rows' tn, fp, fn and tp, with a column for each block."""
    flagged = model.score(rows, split.test, split.block) >= threshold
    blocks, block = np.unique(split.block[split.test], return_inverse=True)
    counts = np.zeros((4, len(blocks)))
    np.add.at(counts, (outcomes(rows.label[split.test], flagged), block), 1)
    return counts


def default_counts(src, rows, split, seed=0):
    model = adapt(source_model(src, "default"), rows, split, adapt_settings(seed=seed))
    return block_counts(model, model.threshold, rows, split)


def xgboost_counts(rows, split, seed=0):
    model = _Training(rows, split.train, split.validation, seed).fit(XGBOOST)
    scores = model.score(rows, split.validation, split.block)
    return block_counts(model, best_threshold(scores, rows.label[split.validation]), rows, split)


def pooled_f1(counts):
    return float(f1(counts.sum(axis=1)))


def lead(ours, theirs):
    """The difference in F1, and the ends of its interval."""
    drawn = np.random.default_rng(0).integers(ours.shape[1], size=(2_000, ours.shape[1]))
    differences = f1(ours[:, drawn].sum(axis=2)) - f1(theirs[:, drawn].sum(axis=2))
    return pooled_f1(ours) - pooled_f1(theirs), *np.quantile(differences, [0.025, 0.975])


def line(*cells):
    def text(cell):
        if isinstance(cell, tuple):
            return "{:+.3f} ({:+.3f} to {:+.3f})".format(*cell)
        return f"{cell:.3f}" if isinstance(cell, float) else str(cell)

    print(f"| {' | '.join(map(text, cells))} |", flush=True)


def heading(*names):
    line(*names)
    print("|---" * len(names) + "|")


def pairs(budget, paper):
    heading("Source", "Target", *["Paper"] * paper, "Default", "XGBoost", "Default's lead")
    scores, trailing = [], 0
    for src, tgt in permutations(DATASETS, 2):
        rows, split = target_rows(src, tgt, budget)
        ours, trees = default_counts(src, rows, split), xgboost_counts(rows, split)
        theirs = [paper_f1(src, rows, split)] if paper else []
        scores.append([*theirs, pooled_f1(ours), pooled_f1(trees)])
        line(src, tgt, *scores[-1], difference := lead(ours, trees))
        trailing += difference[-1] < -0.01
    errors = 1 - np.mean(scores, axis=0)
    line("Mean error", "", *errors, "")
    print(f"\nPairs whose whole interval is below -0.01: {trailing}")
    if paper:
        print(f"The default's mean error is {errors[1] / errors[0]:.2f} of the paper recipe's.")


def label_runs_only(rows, block):
    """Rows trade places within their block and label: runs of a label stay, true neighbours go."""
    places = np.lexsort((rows.label, block))
    shuffled = np.lexsort((np.random.default_rng(0).random(len(rows)), rows.label, block))
    moved = shuffled[np.argsort(places)]
    return replace(rows, aligned=rows.aligned[moved], own=rows.own[moved])


def history(targets, src="CICIDS2017"):
    """A block may be tested under several seeds, so its counts are summed before resampling."""
    models = ("Default", "Label runs only", "No history", "XGBoost")
    heading("Target", "Rows", *models, "Default's lead")
    for target in targets:
        tgt, _, path = target.partition("=")
        rows, _ = target_rows(src, tgt, HISTORY_ROWS, Path(path) if path else None)
        if not rows.ordered.all():
            sys.exit(f"{target} is not in time order.")
        alone = replace(rows, ordered=np.zeros_like(rows.ordered))
        splits = [make_split(rows, seed) for seed in SEEDS]  # they share their blocks
        counts = np.zeros((len(models), 4, splits[0].block.max() + 1))
        for seed, split in zip(SEEDS, splits, strict=True):
            counts[..., np.unique(split.block[split.test])] += [
                default_counts(src, rows, split, seed),
                default_counts(src, label_runs_only(rows, split.block), split, seed),
                default_counts(src, alone, split, seed),
                xgboost_counts(rows, split, seed),
            ]
        counts = counts[..., counts.any(axis=(0, 1))]
        figures = (f"{pooled_f1(each):.4f}" for each in counts)
        line(tgt, f"{len(rows):,}", *figures, lead(counts[0], counts[-1]))


def command(src="CICIDS2017", tgt="AWID3"):
    models = ("adapted", "target_only", "source_only", "constant")
    heading("Seed", *models, "seconds")
    runs = []
    with tempfile.TemporaryDirectory() as home:
        for seed in SEEDS:
            words = ["adapt", "--src", src, "--tgt", tgt, "--seed", str(seed), "--home", home]
            started = time.perf_counter()
            output = subprocess.check_output(
                [sys.executable, "-m", "nidsmap_cli", *words, "--json"]
            )
            scores = json.loads(output)["scores"]
            runs.append([scores[model]["f1"] for model in models])
            line(seed, *runs[-1], round(time.perf_counter() - started))
    line("Mean", *np.mean(runs, axis=0), "")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", choices=["recipes", "trees", "history", "command"])
    parser.add_argument("targets", nargs="*", default=["KDD99", "AWID2", "IoT-23"])
    arguments = parser.parse_args()
    tables = {
        "recipes": lambda: pairs(PAIR_ROWS, paper=True),
        "trees": lambda: pairs(ROW_BUDGET, paper=False),
        "history": lambda: history(arguments.targets),
        "command": command,
    }
    tables[arguments.table]()


if __name__ == "__main__":
    main()
