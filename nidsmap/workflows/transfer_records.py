"""What is stored about a `transfer`. Reading it loads no numerical library."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from nidsmap.learn.evaluation.multiclass_results import ClassCard, Conduct, Recommendation
from nidsmap.workflows.records import DataRecord, Features, ModelRef

METHOD_TITLES = {
    "zero_shot": "zero-shot",
    "unlabelled_rows": "unlabelled rows",
    "few_shot": "few-shot",
    "labels_alone": "labels alone",
}
ZERO_SHOT, UNLABELLED_ROWS, FEW_SHOT, LABELS_ALONE = METHOD_TITLES


class MethodResult(Struct, frozen=True, kw_only=True):
    """Each model of one method, by name."""

    scores: dict[str, ClassCard]  # with the constant answer; empty without target labels
    unseen: dict[str, ClassCard]  # without the repeats; empty when none or all are repeats
    conduct: dict[str, Conduct]
    recommendation: Recommendation


class TransferRows(Struct, frozen=True, kw_only=True):
    """Rows by class, and two totals."""

    source: dict[str, int]  # after the cap
    labelled: dict[str, int]
    test: dict[str, int]
    unlabelled: int  # target rows that a method saw without their labels
    repeated: int  # test rows whose inputs equal a labelled row's: the target's, else the source's


class TransferRun(Struct, frozen=True, kw_only=True):
    """One `transfer`, as saved under `runs/`."""

    format: int
    job: Literal["transfer"]
    created: str
    synthetic: bool
    model: ModelRef  # the recommended one
    models: dict[str, ModelRef]  # all of `method`'s
    labels_alone: ModelRef | None  # the best that learnt only the target's labels
    src: str
    recipe: str
    seed: int
    labels: str | None
    settings: dict[str, Any]
    method: str  # the one that was asked for
    methods: dict[str, MethodResult]  # it first, then what it stands beside
    classes: tuple[str, ...]  # those that macro figures cover
    rows: TransferRows
    features: Features
    coverage: dict[str, Any]
    data: DataRecord  # the target's
    source_data: DataRecord
    source_features: Features
    notes: tuple[str, ...]
    versions: dict[str, str]

    def __post_init__(self) -> None:
        if self.method not in self.methods:
            raise ValueError("its method has no result")

    @property
    def result(self) -> MethodResult:
        return self.methods[self.method]


def tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())
