"""Scores as plain values that can be saved as JSON. Attack is the positive class."""

from msgspec import Struct

CONSTANT = "constant"
FEW_TEST_ROWS = 30  # of either class


class Confusion(Struct, frozen=True):
    tn: int
    fp: int
    fn: int
    tp: int

    @property
    def rows(self) -> int:
        return self.tn + self.fp + self.fn + self.tp

    @property
    def caution(self) -> str | None:
        """What to say when a class has test rows, but too few to judge by."""
        benign, attack = self.tn + self.fp, self.fn + self.tp
        fewest, rate = min(
            (side for side in ((attack, "recall"), (benign, "FPR")) if side[0]),
            default=(FEW_TEST_ROWS, ""),
        )
        if fewest >= FEW_TEST_ROWS:
            return None
        return (
            f"Only {attack:,} attack and {benign:,} benign test rows: one row moves {rate} by "
            f"{1 / fewest:.2f}. These scores show little, and small gaps between them nothing."
        )


class Weighted(Struct, frozen=True):
    """Averages over both classes, weighted by their rows. Recall then equals accuracy."""

    precision: float
    recall: float
    f1: float


class Interval(Struct, frozen=True):
    """A 95% interval from a block bootstrap, widened when a class has few test rows."""

    low: float
    high: float


class AttackRecall(Struct, frozen=True):
    name: str  # as the file words it
    count: int
    recall: float


class Scorecard(Struct, frozen=True):
    """One detector on one set of rows. A ratio of nothing to nothing is 0."""

    accuracy: float
    precision: float
    recall: float
    f1: float
    mcc: float
    fpr: float
    fnr: float
    weighted: Weighted
    confusion: Confusion
    attacks: list[AttackRecall]  # commonest first
    f1_interval: Interval
    mcc_interval: Interval
    threshold: float


class Telltale(Struct, frozen=True):
    """A field that nearly predicts the label by itself."""

    field: str
    balanced_accuracy: float


class RowCounts(Struct, frozen=True):
    train: int
    validation: int
    test: int
    repeated: int  # test rows whose model inputs equal a training or validation row's

    @property
    def unseen(self) -> int:
        return self.test - self.repeated


class Comparison(Struct, frozen=True):
    """Several detectors and a constant answer on the same test rows, each under its name."""

    scores: dict[str, Scorecard]
    unseen: dict[str, Scorecard]  # on the test rows that are no repeats; empty when all are
    without_history: dict[str, Scorecard]  # when asked, for detectors that read earlier rows
    validation_f1: dict[str, float]  # empty when there are no validation rows
    rows: RowCounts
    telltales: list[Telltale]
