"""Warnings that a saved model's verdicts cannot be relied on as they stand."""

from nidsmap.workflows.records import ModelCard


def drift_warning(drift: dict[str, float], most: int = 8) -> list[str]:
    named = ", ".join(f"`{name}` {distance:.2f}" for name, distance in [*drift.items()][:most])
    more = f" and {len(drift) - most} more" if len(drift) > most else ""
    warning = (
        f"The data has drifted far from what the model was fitted on: {named}{more} (0 is alike, "
        "1 is nothing in common). Check its units and its sensor, or adapt on data like this."
    )
    return [warning] if drift else []


def threshold_warnings(
    card: ModelCard, rate: float | None, tgt: str, threshold: float
) -> list[str]:
    """Where a false-positive rate does not mean what it seems to."""
    notes, fitted_on = [], card.data.dataset
    if rate and tgt != fitted_on:
        notes.append(f"The false-positive rate was set on {fitted_on}, and may not hold on {tgt}.")
    if threshold > 1:
        notes.append(
            "No row can be called an attack at this false-positive rate: too many benign "
            "validation rows have the highest score. Give a larger --max-fpr."
        )
    return notes
