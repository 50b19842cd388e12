"""Measure the methods of `nidsmap transfer` on real rows, and print Markdown tables.

python benchmarks/transfer_methods.py            # the pairs on which the methods were chosen
python benchmarks/transfer_methods.py --held-out # CICIoT2023 and IoT-23, with all five models
"""

import argparse
import os
from collections import defaultdict
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier

from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.evaluation.multiclass import named_answers
from nidsmap.learn.rows import Rows
from nidsmap.learn.tabular.classifiers import fit_classifiers, macro_f1
from nidsmap.learn.tabular.settings import MODELS, TransferSettings
from nidsmap.learn.tabular.shift_meeting import encoded
from nidsmap.workflows.transfer_arena import set_arena
from nidsmap.workflows.transfer_rows import load_pair
from nidsmap.workflows.workspace import Workspace

CORRECTED, IOMT = "CICIDS2017-corrected", "CICIoMT2024"
PAIRS = (
    (CORRECTED, "CICIDS2017"),
    ("CICIDS2017", CORRECTED),
    (CORRECTED, "CSE-CIC-IDS2018"),
    ("NSL-KDD", "KDD99"),
    (CORRECTED, "UNSW-NB15"),
    ("UNSW-NB15", CORRECTED),
    ("UNSW-NB15", "NSL-KDD"),
    ("NSL-KDD", "UNSW-NB15"),
    (CORRECTED, "NSL-KDD"),
    ("NSL-KDD", CORRECTED),
    (IOMT, CORRECTED),
    (IOMT, "UNSW-NB15"),
    (CORRECTED, IOMT),
)
METHODS = ("zero-shot", "unlabelled rows", "labels alone", "few-shot", "extra trees alone")
FEWEST, TARGET_ROWS = 100, 2400


def subset(rows, index):
    parts = (getattr(rows, field.name) for field in fields(rows))
    return Rows(*(part[np.sort(index)] for part in parts))


def members(rows):
    """The rows of each class that has enough to be scored."""
    names = rows.classes.to_numpy()
    found = {name: np.flatnonzero(names == name) for name in sorted(set(names) - {None})}
    return {name: index for name, index in found.items() if len(index) >= FEWEST}


def only(rows, classes):
    return subset(rows, np.flatnonzero(rows.classes.is_in(list(classes)).to_numpy()))


def balanced(rows, rng, most=TARGET_ROWS):
    groups = members(rows).values()
    each = min(most // len(groups), *map(len, groups))
    return subset(rows, np.concatenate([rng.choice(g, each, replace=False) for g in groups]))


def natural(rows, rng):
    return subset(rows, rng.permutation(len(rows))[:TARGET_ROWS])


def measure(source, target, classes, concepts, settings, labels):
    """The figures over `classes`, by method and model.

    Without labels every target row is scored, and is also seen unlabelled. With them, the scored
    rows are held out of everything.
    """
    whole = set_arena(source, target, settings)
    few = set_arena(source, target, settings, Budget(per_class=labels))
    known = {"labelled": (target, few.labelled)}
    runs = (
        (whole, {}),
        (whole, {"unlabelled": (target, whole.pool)}),
        (few, known),
        (few, known | {"unlabelled": (target, few.pool)}),
    )

    def scored(arena):
        return arena.test[target.classes.gather(arena.test).is_in(classes).to_numpy()]

    names = target.classes.to_numpy()
    for method, (arena, given) in zip(METHODS, runs, strict=False):
        models = fit_classifiers(source, arena.learn, settings, concepts=concepts, **given)
        test = scored(arena)
        for name, model in models.items():
            yield method, name, figures(names[test], named_answers(model, target, test).to_numpy())
    # The five models spare a fifth of so few labels to validate. This rival spares none.
    matrix, test = encoded(target.own), scored(few)
    rival = ExtraTreesClassifier(200, class_weight="balanced", random_state=settings.seed)
    said = rival.fit(matrix[few.labelled], names[few.labelled]).predict(matrix[test])
    for name in settings.models:
        yield METHODS[-1], name, figures(names[test], said)


def figures(truth, said):
    recall = (said[truth == "Benign"] == "Benign").mean()
    return macro_f1(truth, said), recall, np.unique(said, return_counts=True)[1].max() / len(said)


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def choosing_pairs(workspace, seeds, labels):
    table("Source", "Target", *METHODS)
    overall = defaultdict(list)
    for src, tgt in PAIRS:
        pair = load_pair(workspace, src, tgt, own=True, row_budget=100_000)
        source, target = (only(s.rows, members(s.rows)) for s in (pair.source, pair.target))
        classes, scores = sorted(members(source).keys() & members(target)), defaultdict(list)
        for seed in range(seeds):
            settings = TransferSettings(models=("random_forest",), seed=seed, class_cap=400)
            for mix in (natural, balanced):
                rows = mix(target, np.random.default_rng(seed))
                for method, _, score in measure(
                    source, rows, classes, pair.concepts, settings, labels
                ):
                    scores[method].append(score[0])
                    overall[mix.__name__, method].append(score)
        row(src, tgt, *(f"{np.mean(scores[method]):.2f}" for method in METHODS))
    for place, figure in enumerate(("Mean", "Benign recall")):
        for mix in ("natural", "balanced"):
            means = (np.mean(overall[mix, method], axis=0)[place] for method in METHODS)
            row(figure, f"{mix} mix", *(f"{mean:.3f}" for mean in means))


def held_out(workspace, seeds, labels):
    iot, zeek = (load_pair(workspace, IOMT, tgt, own=True) for tgt in ("CICIoT2023", "IoT-23"))
    four, three = ["Benign", "DoS", "Recon", "Spoofing"], ["Benign", "DoS", "Recon"]

    def merged(rows):
        return only(replace(rows, classes=rows.classes.replace("DDoS", "DoS")), three)

    cases = (
        ("CICIoT2023", iot, four, lambda rows: only(rows, four), lambda rows, _: rows),
        ("IoT-23", zeek, three, merged, balanced),
    )
    for title, pair, classes, kept, mix in cases:
        source, target, scores = kept(pair.source.rows), kept(pair.target.rows), defaultdict(list)
        for seed in range(seeds):
            rows, settings = mix(target, np.random.default_rng(seed)), TransferSettings(seed=seed)
            for method, name, score in measure(
                source, rows, classes, pair.concepts, settings, labels
            ):
                scores[name, method].append(score)
        print(f"\n{title}: {dict(sorted(rows.classes.value_counts().iter_rows()))}")
        print("Macro F1 / Benign recall / share of the commonest answer")
        table("Model", *METHODS)
        for name in MODELS:
            means = (np.mean(scores[name, method], axis=0) for method in METHODS)
            row(name, *("{:.3f} / {:.2f} / {:.2f}".format(*mean) for mean in means))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--labels", type=int, default=25, help="for each class")
    arguments = parser.parse_args()
    workspace = Workspace(Path(os.environ.get("NIDSMAP_DATA", "data")))
    run = held_out if arguments.held_out else choosing_pairs
    run(workspace, arguments.seeds, arguments.labels)


if __name__ == "__main__":
    main()
