"""The zero-shot paper's experiment and figures, and what we measure beside them."""

from importlib.resources import files

import msgspec
from msgspec import Struct

from nidsmap.workflows.transfer_records import MethodResult, TransferRows

PAPER, DEFAULT, WITH_LABELS = "paper", "default", "labels"


class PublishedModel(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    accuracy: float
    macro_f1: float | None = None
    fpr: float
    fnr: float
    seconds: float
    latency_ms: float | None = None
    says: str | None = None
    classes: dict[str, tuple[float, float, float]] = {}  # precision, recall, F1
    confusion: dict[str, list[int]] = {}


class Published(Struct, frozen=True, forbid_unknown_fields=True):
    source_rows: int
    rows: dict[str, int]
    features: int
    models: dict[str, PublishedModel]


class Target(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    dataset: str
    classes: list[str]
    merge: dict[str, str] = {}
    balance: int | None = None
    published: Published


class Experiment(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    source: str
    labels: int
    targets: list[Target]


class Measured(Struct, frozen=True, kw_only=True):
    """One cell: one method, with some or all of the models, on one target."""

    result: MethodResult
    rows: TransferRows
    fields: int
    source_left_out: dict[str, int]  # rows by class, before the cap
    target_left_out: dict[str, int]
    limits: list[str]  # of this method
    notes: list[str]
    warnings: list[str]


def read_experiment() -> Experiment:
    text = files(__package__).joinpath("zero_shot.yaml").read_bytes()
    return msgspec.yaml.decode(text, type=Experiment)


def cell_name(target: Target, run: str, part: str) -> str:
    """`part` is a model for the paper's run, and a method for the others."""
    return f"{target.dataset}/{run}/{part}"
