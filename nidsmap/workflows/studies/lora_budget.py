"""The paper's recipe, shortened to a study's budget."""

from dataclasses import dataclass

from msgspec.structs import asdict

from nidsmap.learn.sequence.settings import (
    AdaptSettings,
    Backbone,
    FitSettings,
    Method,
    TrainSettings,
    adapt_settings,
    train_settings,
)
from nidsmap.workflows.studies.lora_paper import Abridged
from nidsmap.workflows.study import Terms


@dataclass(frozen=True)
class Schedule:
    terms: Terms
    abridged: Abridged

    def source(self, backbone: Backbone) -> TrainSettings:
        pace = self._pace(frozen=False)
        return train_settings("paper", backbone=backbone, seed=self.terms.seed, **pace)

    def adapter(self, method: Method = "lora", draw: int = 0, **more: object) -> AdaptSettings:
        pace = self._pace(frozen=method != "full")
        return adapt_settings("paper", method=method, seed=self.terms.seed + draw, **pace | more)

    def _pace(self, *, frozen: bool) -> dict[str, object]:
        if self.terms.unabridged:
            return {"epochs": self.terms.epochs}
        short = self.abridged
        epochs = (self.terms.epochs or short.epochs) * (short.frozen_epochs_each if frozen else 1)
        return {"epochs": epochs, **asdict(short.frozen if frozen else short.backbone)}

    def __str__(self) -> str:
        return (
            f"Budget: source models and full fine-tuning get {_worded(self.source('lstm'))}; "
            f"LoRA and the head alone get {_worded(self.adapter())}. "
            f"The paper's recipe is {_worded(adapt_settings('paper'))}, on whole datasets."
        )


def _worded(settings: FitSettings) -> str:
    steps = f"up to {settings.epoch_steps} batches" if settings.epoch_steps else "all batches"
    return f"{settings.epochs} epochs of {steps} of {settings.batch} at rate {settings.rate:g}"
