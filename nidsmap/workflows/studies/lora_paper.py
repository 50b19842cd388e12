"""The LoRA paper's experiments and figures, and what we measure beside them."""

from importlib.resources import files

import msgspec
from msgspec import Struct

from nidsmap.learn.evaluation.results import CONSTANT, Comparison, Scorecard
from nidsmap.learn.sequence.settings import Backbone, Method

MODEL = "model"  # the one detector of each comparison


class Pair(Struct, frozen=True):
    source: str
    target: str

    @property
    def name(self) -> str:
        return f"{self.source} to {self.target}"


class PublishedScores(Pair, frozen=True, array_like=True):
    accuracy: float
    precision: float
    recall: float
    f1: float


class PublishedShares(Pair, frozen=True, forbid_unknown_fields=True):
    recall: list[tuple[float, float]]  # mean and standard deviation, at each share
    f1: list[tuple[float, float]]


class PublishedMethod(Pair, frozen=True, array_like=True):
    method: Method
    recall: float
    f1: float
    trainable_percent: float
    seconds: float
    megabytes: float
    latency_ms: float


class Pace(Struct, frozen=True, forbid_unknown_fields=True):
    epoch_steps: int
    batch: int
    rate: float


class Abridged(Struct, frozen=True, forbid_unknown_fields=True):
    epochs: int
    frozen_epochs_each: int  # for each of `epochs`
    backbone: Pace  # of source models and full fine-tuning
    frozen: Pace  # of LoRA and head-only tuning


class Experiment(Struct, frozen=True, forbid_unknown_fields=True):
    ranks: list[int]
    alphas: list[int]
    shares: list[float]
    draws: int
    abridged: Abridged
    before: dict[Backbone, list[PublishedScores]]
    after: dict[Backbone, list[PublishedScores]]
    labels: list[PublishedShares]
    methods: list[PublishedMethod]


class Cost(Struct, frozen=True):
    """Times are the CPU time of all threads."""

    parameters: dict[str, int]
    seconds: float
    megabytes: float  # of tensors, at their peak
    latency_ms: float  # for one row, in batches


class Measured(Struct, frozen=True, kw_only=True):
    """One cell: one model on one dataset's test rows."""

    comparison: Comparison
    fields: int  # of the source's, that this data supplies
    kept_epoch: int
    epochs: int
    cost: Cost | None = None
    warnings: list[str]

    @property
    def scores(self) -> Scorecard:
        return self.comparison.scores[MODEL]

    @property
    def constant(self) -> Scorecard:
        return self.comparison.scores[CONSTANT]

    @property
    def labels(self) -> int:
        return self.comparison.rows.train + self.comparison.rows.validation


def read_experiment() -> Experiment:
    text = files(__package__).joinpath("lora.yaml").read_bytes()
    return msgspec.yaml.decode(text, type=Experiment)
