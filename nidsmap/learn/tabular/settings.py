"""How the classifiers of `transfer` are trained. Importing this loads no heavy library."""

from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from nidsmap.errors import NidsmapError

ModelName = Literal["random_forest", "gradient_boosting", "xgboost", "svm", "mlp"]
MODELS: tuple[ModelName, ...] = get_args(ModelName)

ATTACK = "Attack"  # in binary mode, every class but Benign


class TransferSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    recipe: Literal["default", "paper"] = "default"
    models: Annotated[tuple[ModelName, ...], Meta(min_length=1)] = MODELS
    binary: bool = False
    search: bool = False  # try several hyperparameters, judged on source rows
    unlabelled: bool = False  # whether the target's rows, without labels, may be used
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    class_cap: Annotated[int, Meta(ge=2)] = 10_000  # the most source rows of one class
    components: Annotated[int, Meta(ge=0, le=1000)] = 15  # the most PCA components


def transfer_settings(**given: Any) -> TransferSettings:
    """Checked settings from a user's options, where None leaves the default."""
    chosen = {name: value for name, value in given.items() if value is not None}
    if unknown := [name for name in chosen.get("models", ()) if name not in MODELS]:
        raise NidsmapError(
            f"There is no model called {unknown[0]!r}.", f"Choose among {', '.join(MODELS)}."
        )
    try:
        return msgspec.convert(chosen, TransferSettings)
    except msgspec.ValidationError as error:
        raise NidsmapError(f"A setting is wrong: {error}.", "Correct or omit it.") from None
