"""Check the verdicts of `nidsmap assess` against MCC measured on labelled rows.

python benchmarks/assess_pairs.py DATA --cache DIR          # every pair of the datasets in DATA
python benchmarks/assess_pairs.py DATA --cache DIR --all    # and a line for each case

The cache holds a file a source; empty it when the code, a mapping or the data changes.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

import msgspec
import numpy as np

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.assessment import Signals, verdict
from nidsmap.learn.evaluation.assessment_signals import SourceSample
from nidsmap.learn.evaluation.metrics import mcc, outcomes
from nidsmap.learn.rows import UNLABELLED
from nidsmap.learn.tabular.classifiers import fit_classifiers
from nidsmap.learn.tabular.settings import TransferSettings
from nidsmap.workflows.assess import load_source
from nidsmap.workflows.transfer_rows import load_pair
from nidsmap.workflows.workspace import Workspace

BAD, GOOD = 0.5, 0.8
SCORED_ROWS = 20_000
BLOCK = 50
KINDS = PAIR, SELF, UNSEEN, RARE = (
    "Two datasets",
    "A dataset split against itself",
    "Split, with a common attack class kept from the source",
    "Split, with the target's attacks cut to 5%",
)


class Case(msgspec.Struct):
    kind: str
    src: str
    tgt: str
    signals: Signals
    measured: float
    note: str = ""


def forest(rows, concepts):
    """The random forest that `transfer` gives by default: trained on all rows, not a sample."""
    settings = TransferSettings(models=("random_forest",))
    return fit_classifiers(rows, np.arange(len(rows)), settings, concepts=concepts)["random_forest"]


def measure(model, rows, index):
    index = np.random.default_rng(0).permutation(index[rows.label[index] != UNLABELLED])
    index = index[:SCORED_ROWS]
    cells = outcomes(rows.label[index], model.score(rows, index) >= model.threshold)
    return float(mcc(np.bincount(cells, minlength=4)))


def cases_from(workspace, src, names):
    pairs = {tgt: load_pair(workspace, src, tgt) for tgt in names if tgt != src}
    source, concepts = load_source(next(iter(pairs.values())))
    sample = SourceSample(source.rows, concepts, 0)
    for tgt, pair in pairs.items():
        rows, measured = pair.target.rows, 0.0  # with no shared field there is no model
        if rows.aligned.width:
            measured = measure(forest(pair.source.rows, pair.concepts), rows, np.arange(len(rows)))
        yield Case(PAIR, src, tgt, sample.signals(rows.aligned, len(rows)), measured)
    yield from splits(src, source.rows, concepts)


def splits(name, rows, concepts):
    """Blocks of rows dealt at random to a source and a target."""
    rng = np.random.default_rng(0)
    in_source = (rng.random(len(rows) // BLOCK + 1) < 0.5).repeat(BLOCK)[: len(rows)]
    target = np.flatnonzero(~in_source)
    benign, attacks = (target[rows.label[target] == label] for label in (0, 1))
    rare = np.concatenate([benign, rng.permutation(attacks)[: len(benign) // 19]])
    common = Counter(rows.classes.filter(rows.label == 1).to_list()).most_common(2)
    trials = [("", in_source, {SELF: target, RARE: rare})]
    for unseen, _ in common:
        kept = in_source & (rows.classes != unseen).fill_null(False).to_numpy()
        trials.append((unseen, kept, {UNSEEN: target}))
    for note, kept, targets in trials:
        source = replace(rows, label=np.where(kept, rows.label, UNLABELLED).astype(np.int8))
        try:
            sample, model = SourceSample(source, concepts, 0), forest(source, concepts)
        except NidsmapError:  # its only attacks were kept from it
            continue
        for kind, index in targets.items():
            signals = sample.signals(rows.aligned[index], len(index))
            yield Case(kind, name, name, signals, measure(model, rows, index), note)


def estimate(case):
    return case.signals.trial.cautious_mcc if case.signals.trial else 0.0


def midway(cases, signal, rivals):
    """Between the highest signal of a bad case among `rivals`, and the median of the good cases."""
    bad = max((signal(case) for case in rivals if case.measured < BAD), default=0)
    return (bad + median([signal(case) for case in cases if case.measured > GOOD] or [1])) / 2


def fit_limits(cases):
    """Coverage must stop the bad cases that the estimate passes, and the estimate the rest."""
    cases = [case for case in cases if case.kind in (PAIR, SELF)]
    fooled = [case for case in cases if estimate(case) >= BAD]
    coverage = midway(cases, lambda case: case.signals.coverage, fooled)
    covered = [case for case in cases if case.signals.coverage >= coverage]
    return midway(cases, estimate, covered), coverage


def shown(limits):
    return "{:.2f}, {:.0%}".format(*limits)


def table(*rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    print(lines[0], "|---" * len(rows[0]) + "|", *lines[1:], "", sep="\n")


def tally(cases, said):
    """How many were called zero-shot, of the bad, the middling and the good."""
    bands = [[], [], []]
    for case in cases:
        bands[(case.measured >= BAD) + (case.measured > GOOD)].append(said(case) == "zero-shot")
    return [f"{sum(band)} of {len(band)}" for band in bands]


def report(cases, names, every):
    limits = {name: fit_limits([case for case in cases if case.tgt != name]) for name in names}

    def said(case):
        return verdict(case.signals, *limits[case.tgt])

    bands = (f"MCC below {BAD}", f"{BAD} to {GOOD}", f"above {GOOD}")
    by_kind = {kind: [case for case in cases if case.kind == kind] for kind in KINDS}
    table(("Called zero-shot", *bands), *((k, *tally(c, said)) for k, c in by_kind.items()))
    table(
        ("Target left out", "Limits: MCC, coverage", *bands, "Against itself"),
        *(
            (
                own.tgt,
                shown(limits[own.tgt]),
                *tally([case for case in by_kind[PAIR] if case.tgt == own.tgt], said),
                f"{own.measured:.2f}, {said(own)}",
            )
            for own in by_kind[SELF]
        ),
    )
    notable = [
        case
        for case in cases
        if every
        or (case.kind == PAIR and case.measured > GOOD)
        or (said(case) == "zero-shot" and (case.kind == PAIR or case.measured < BAD))
    ]
    table(
        ("Source", "Target", "Measured MCC", "Cautious MCC", "Coverage", "Verdict"),
        *(
            (
                case.src,
                case.tgt if case.kind == PAIR else f"{case.kind} {case.note}".strip(),
                *(f"{x:.2f}" for x in (case.measured, estimate(case), case.signals.coverage)),
                said(case),
            )
            for case in sorted(notable, key=lambda case: -estimate(case))
        ),
    )
    print(f"Fitted on all targets, the limits are {shown(fit_limits(cases))}. As shipped:\n")
    shipped = ((k, *tally(c, lambda case: verdict(case.signals))) for k, c in by_kind.items())
    table(("Called zero-shot", *bands), *shipped)
    for answer in ("adapt", "retrain"):
        scores = [case.measured for case in by_kind[PAIR] if said(case) == answer]
        print(f"{answer}: {len(scores)} pairs, median MCC {median(scores or [0]):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--all", action="store_true")
    arguments = parser.parse_args()
    workspace = Workspace(arguments.data)
    names = [name for name in workspace.catalog.names() if workspace.data_folder(name)]
    arguments.cache.mkdir(parents=True, exist_ok=True)
    cases = []
    for src in names:
        if not (path := arguments.cache / f"{src}.json").exists():
            print(src, file=sys.stderr)
            path.write_bytes(msgspec.json.encode(list(cases_from(workspace, src, names))))
        cases += msgspec.json.decode(path.read_bytes(), type=list[Case])
    report(cases, names, arguments.all)


if __name__ == "__main__":
    main()
