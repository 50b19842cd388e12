"""What `study few-labels` measures, and its tables."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from nidsmap.workflows.study_results import Entry, Estimate, Heading, HeatMap, StudyTable

_RESAMPLES = 2_000


class Pair(Struct, frozen=True):
    source: str
    target: str
    half: str

    @property
    def name(self) -> str:
        return f"{self.source} to {self.target}"

    def cell(self, per_class: int) -> str:
        return f"{self.name}, {per_class} a class"


class Draw(Struct, frozen=True):
    """MCC on one set of test rows. The last three have as many labels, but not by class."""

    default: float
    with_source: float
    trees: float
    picked: float
    picked_trees: float
    at_random: float


class Measured(Struct, frozen=True):
    draws: list[Draw]
    warnings: list[str]


_BY_CLASS = {"default": "Default", "with_source": "With source", "trees": "Trees"}
_CHOSEN = {"picked": "Picked", "picked_trees": "Picked, trees", "at_random": "Random"}
_PAIRED = (
    "Each figure is mean MCC. A gain is over the same draws, with a 95% interval from resampling "
    "each pair's draws; it says nothing of other pairs."
)


def tables(
    pairs: Sequence[Pair], budgets: Sequence[int], values: Mapping[str, Measured]
) -> list[StudyTable]:
    groups = {n: list(_groups(pairs, n, values)) for n in budgets}
    by_class = [
        _table(
            f"{n} labels a class",
            groups[n],
            _BY_CLASS,
            {"trees": "Gain on trees", "with_source": "Gain on with source"},
            "Trees are the better of extra trees and XGBoost on the target's labels alone. The "
            "default also reads rows outside the test set unlabelled, and no source model. With "
            "source, it is given that model's score as a column.",
        )
        for n in budgets
    ]
    chosen = [
        _table(
            f"{2 * n} labels in all, on rows chosen without seeing any",
            groups[n],
            _CHOSEN,
            {"at_random": "Gain on random", "trees": "Gain on trees by class"},
            "Picked rows are those of `nidsmap pick`. Picked and Random use the default. All these "
            "labels are learnt from, and score 0 if of one class; `adapt` needs more to test on.",
        )
        for n in budgets
    ]
    return by_class + chosen


def _groups(
    pairs: Sequence[Pair], per_class: int, values: Mapping[str, Measured]
) -> Iterator[tuple[str, list[Measured]]]:
    for half in dict.fromkeys(pair.half for pair in pairs):
        members = {p.name: values[p.cell(per_class)] for p in pairs if p.half == half}
        yield from ((name, [measured]) for name, measured in members.items())
        yield f"Mean, {half}", list(members.values())


def _table(
    title: str,
    groups: Sequence[tuple[str, list[Measured]]],
    methods: Mapping[str, str],
    rivals: Mapping[str, str],
    note: str,
) -> StudyTable:
    """The first of `methods` is set against each of `rivals`."""
    rows: list[list[Entry]] = []
    for name, group in groups:
        ours = _scores(group, next(iter(methods)))
        means = [float(_scores(group, method).mean()) for method in methods]
        rows.append([name, *means, *(gain(ours - _scores(group, rival)) for rival in rivals)])
    columns = [Heading(words, ".3f") for words in methods.values()]
    columns += [Heading(words, "+.3f") for words in rivals.values()]
    shaded = HeatMap(scale=(0, 1))
    return StudyTable(title, [Heading("Pair"), *columns], rows, [_PAIRED, note], shaded)


def _scores(group: Sequence[Measured], method: str) -> NDArray[np.float64]:
    return np.array([[getattr(draw, method) for draw in pair.draws] for pair in group])


def gain(differences: NDArray[np.float64]) -> Estimate:
    """The mean of differences shaped (pairs, draws), with its interval."""
    drawn = np.random.default_rng(0).integers(
        differences.shape[1], size=(_RESAMPLES, *differences.shape)
    )
    means = np.take_along_axis(differences[None], drawn, axis=2).mean(axis=(1, 2))
    low, high = np.quantile(means, [0.025, 0.975])
    return Estimate(float(differences.mean()), float(low), float(high))
