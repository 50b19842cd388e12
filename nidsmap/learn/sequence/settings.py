"""The two recipes, as settings. Importing this does not load torch."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from nidsmap.errors import NidsmapError

Recipe = Literal["default", "paper"]
Backbone = Literal["rnn", "lstm"]
Method = Literal["lora", "head", "full"]
Scaling = Literal["log", "minmax"]

MOST_WINDOW_NUMBERS = 200_000

Count = Annotated[int, Meta(ge=1, le=10_000_000)]
Size = Annotated[int, Meta(ge=1, le=2048)]
Share = Annotated[float, Meta(ge=0, lt=1)]


class FitSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What training and adaptation have in common."""

    recipe: Recipe
    epochs: Count
    epoch_steps: Count | None  # batches an epoch; None is one pass over the rows
    patience: Count | None  # epochs without a better validation score before stopping
    batch: Annotated[int, Meta(ge=2, le=1_000_000)]
    rate: Annotated[float, Meta(gt=0, le=1)]
    weight_decay: Annotated[float, Meta(ge=0, le=100)] = 0.01
    clip: Annotated[float, Meta(gt=0, le=1e6)] = 1.0
    average: Share = 0.0  # how much of the running average of the weights each step keeps
    sampling: Literal["distinct", "undersample"]
    select: Literal["loss", "f1"]  # the validation figure that picks the epoch
    threshold: Annotated[float, Meta(gt=0, lt=1)] | None  # None takes it from validation rows
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0


class TrainSettings(FitSettings, frozen=True, kw_only=True):
    """Everything that shapes a source model, and nothing else: equal settings allow its reuse."""

    backbone: Backbone = "lstm"
    hidden: Size
    window: Annotated[int, Meta(ge=1, le=1000)] = 10
    dropout: Share = 0.2
    scaling: Scaling


class AdaptSettings(FitSettings, frozen=True, kw_only=True):
    """The backbone, its size and its window are the source model's."""

    method: Method = "lora"  # or train the head's own weights, or the backbone's too
    rank: Size = 8
    alpha: Annotated[float, Meta(gt=0, le=4096)] = 16.0
    side_rank: Annotated[int, Meta(ge=0, le=2048)]  # 0 leaves the side path out
    side_alpha: Annotated[float, Meta(gt=0, le=4096)] = 64.0
    side_window: Annotated[int, Meta(ge=1, le=10)] = 1  # rows that it reads, if they are in order


_PAPER = {
    "epochs": 100,
    "epoch_steps": None,
    "patience": None,
    "batch": 512,
    "rate": 1e-4,
    "sampling": "undersample",
    "select": "f1",
    "threshold": 0.5,
}
_DEFAULT = {"batch": 256, "rate": 5e-3, "sampling": "distinct", "select": "loss", "threshold": None}
_TRAIN = {
    "default": _DEFAULT
    | {"epochs": 10, "epoch_steps": 30, "patience": 3, "hidden": 64, "scaling": "log"},
    "paper": _PAPER | {"hidden": 256, "scaling": "minmax"},
}
_ADAPT = {
    "default": _DEFAULT
    | {"epochs": 50, "epoch_steps": 50, "patience": 8, "average": 0.98}
    | {"side_rank": 32, "side_window": 2},
    "paper": _PAPER | {"side_rank": 0},
}

_Settings = TypeVar("_Settings", bound=FitSettings)


def train_settings(recipe: str = "default", **overrides: object) -> TrainSettings:
    """A recipe's settings for a source model. Overrides that are None are ignored."""
    return _build(TrainSettings, _TRAIN, recipe, overrides)


def adapt_settings(recipe: str = "default", **overrides: object) -> AdaptSettings:
    """A recipe's settings for an adapter. Overrides that are None are ignored."""
    return _build(AdaptSettings, _ADAPT, recipe, overrides)


def require_window_fits(settings: TrainSettings, inputs: int) -> None:
    if settings.window * (inputs + settings.hidden) > MOST_WINDOW_NUMBERS:
        raise NidsmapError(
            f"A window of {settings.window:,} rows, with {inputs:,} inputs and {settings.hidden:,} "
            "hidden units, would take gigabytes for one batch.",
            f"Keep window x (inputs + hidden) within {MOST_WINDOW_NUMBERS:,}.",
        )


def _build(
    kind: type[_Settings], recipes: dict[str, Any], recipe: str, overrides: dict[str, object]
) -> _Settings:
    if recipe not in recipes:
        raise NidsmapError(f"There is no recipe {recipe!r}.", f"Use {' or '.join(recipes)}.")
    given = {name: value for name, value in overrides.items() if value is not None}
    if unknown := [name for name in given if name not in kind.__struct_fields__]:
        raise NidsmapError(
            f"There is no setting {unknown[0]!r}.", f"Use {', '.join(kind.__struct_fields__)}."
        )
    values = recipes[recipe] | {"recipe": recipe}
    for name, value in given.items():
        try:
            msgspec.convert(values | {name: value}, kind)
        except msgspec.ValidationError as error:
            expected = str(error).partition(" - at ")[0].replace("`", "")
            raise NidsmapError(
                f"{name} cannot be {value!r}. {expected}.",
                f"Give another value, or leave it out to use the {recipe} recipe's.",
            ) from None
    return msgspec.convert(values | given, kind)
