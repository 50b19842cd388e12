"""Scores over named classes, as plain values that can be saved as JSON."""

from msgspec import Struct

from nidsmap.learn.evaluation.results import AttackRecall, Interval


class ClassScore(Struct, frozen=True):
    """One class against the other scored classes."""

    name: str
    rows: int
    precision: float
    recall: float
    f1: float
    fpr: float
    fnr: float


class ClassCard(Struct, frozen=True, kw_only=True):
    """One classifier on one set of rows. A ratio of nothing to nothing is 0."""

    # Over the rows of the scored classes
    accuracy: float
    macro_f1: float
    macro_precision: float
    macro_recall: float
    macro_fpr: float
    macro_fnr: float
    classes: list[ClassScore]
    # Over every row, benign against attack
    mcc: float
    fpr: float
    fnr: float
    attack_f1: float
    mcc_interval: Interval
    caught: list[AttackRecall]  # for each attack class, the share not called Benign
    # Over every row and class
    all_classes_f1: float | None  # None when the answers name no kind of attack
    confusion: dict[str, dict[str, int]]  # by true class, then answer; without zeros


class Conduct(Struct, frozen=True, kw_only=True):
    """What can be seen of a classifier on a target without the target's labels."""

    answers: dict[str, float]  # each answer's share of the rows, commonest first
    agreement: float  # with the other classifiers, on average
    fault: str  # how it has collapsed, in words; empty if it has not
    validation_f1: float | None
    training_seconds: float
    latency_ms: float  # a row, in one batch
    importance: dict[str, float]  # by field, largest first


class Recommendation(Struct, frozen=True):
    model: str
    usable: bool  # False when even the best has collapsed
    why: str
