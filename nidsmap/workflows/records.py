"""What is stored about models and runs. Reading it loads no numerical library."""

import hashlib
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from platform import python_version
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from nidsmap.learn.evaluation.multiclass_results import ClassCard
from nidsmap.learn.evaluation.results import Comparison


class Features(Struct, frozen=True):
    """The columns that a model is given, and those kept from it."""

    aligned: tuple[str, ...] = ()  # by the source's names
    own: tuple[str, ...] = ()  # by the target's
    ordered: bool = False  # whether a row's neighbours are its history
    leaks: tuple[str, ...] = ()
    unreviewed: tuple[str, ...] = ()
    uneven: tuple[str, ...] = ()  # missing from some files, or made another way in them


class FileRecord(Struct, frozen=True):
    name: str
    digest: str
    layout: str
    rows: int


class DataRecord(Struct, frozen=True):
    dataset: str
    files: tuple[FileRecord, ...]
    plans: tuple[str, ...]  # fingerprints
    synthetic: bool
    absent: tuple[str, ...]  # the layout's fields that some file lacks
    rows_used: int
    row_budget: int | None  # set when it applied
    counts: dict[str, Any]
    warnings: tuple[str, ...]
    repeats_dropped: int = 0

    @property
    def digests(self) -> tuple[str, ...]:
        return tuple(file.digest for file in self.files)

    @property
    def named_warnings(self) -> list[str]:
        return [f"{self.dataset}: {warning}" for warning in self.warnings]

    @property
    def rows_read(self) -> int:
        return sum(file.rows for file in self.files)


class ModelRef(Struct, frozen=True):
    name: str
    key: str


class ModelCard(Struct, frozen=True, kw_only=True):
    """A model's `model.json`."""

    format: int
    kind: str  # source, adapted, few-label, trees or classifier
    key: str  # equal for models made from the same data, plans and settings
    created: str
    synthetic: bool
    src: str
    recipe: str
    seed: Annotated[int, Meta(ge=0, lt=2**32)]
    labels: str | None = None
    settings: dict[str, Any]
    features: Features
    data: DataRecord  # what it was fitted on
    source: ModelRef | None = None
    source_data: DataRecord | None = None
    trees: ModelRef | None = None
    threshold: float
    max_fpr: float | None = None  # what set the threshold, if not the best F1
    benign_validation: int = 0  # distinct rows, which bound how small a rate can be set
    parameters: dict[str, int] = {}  # of a network
    versions: dict[str, str]

    @property
    def reads_any_dataset(self) -> bool:
        """Other models read only the dataset that they were fitted on."""
        zero_shot = self.kind == "classifier" and not (self.source_data or self.features.own)
        return self.kind == "source" or zero_shot


class Run(Struct, frozen=True, kw_only=True):
    """One `train`, `adapt` or `evaluate`, as saved under `runs/`."""

    format: int
    job: Literal["train", "adapt", "evaluate"]
    created: str
    synthetic: bool
    model: ModelRef
    src: str
    recipe: str
    seed: int
    labels: str | None = None
    settings: dict[str, Any]
    parameters: dict[str, int] = {}
    max_fpr: float | None = None
    curve: list[dict[str, Any]] = []
    comparison: Comparison
    classes: ClassCard | None = None  # of a classifier
    features: Features
    coverage: dict[str, Any] = {}
    data: DataRecord
    source: ModelRef | None = None
    source_data: DataRecord | None = None
    source_features: Features | None = None
    trees: ModelRef | None = None
    trees_win: bool = False  # on validation rows
    fitted_on: str | None = None  # the dataset of an evaluated model
    fitted_files: tuple[str, ...] = ()  # evaluated files of which only held-out rows count
    repeats_checked: bool = True
    drift: dict[str, float] = {}  # fields far from what the model was fitted on
    notes: tuple[str, ...] = ()
    versions: dict[str, str]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@cache
def versions() -> dict[str, str]:
    found = {"python": python_version(), "code": code_digest()}
    for name in ("nidsmap", "numpy", "polars", "scikit-learn", "torch", "xgboost", "xgboost-cpu"):
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    return found


def code_digest() -> str:
    """In a clone the code changes while its version number stays."""
    root, digest = Path(__file__).parents[1], hashlib.sha256()
    for package in ("data", "learn", "mapping", "workflows"):
        for path in sorted((root / package).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
