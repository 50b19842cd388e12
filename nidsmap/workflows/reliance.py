"""Warnings that a saved model's verdicts cannot be relied on as they stand."""

from nidsmap.workflows.records import Run
from nidsmap.workflows.transfer_records import TransferRun


def run_warnings(run: Run | TransferRun, source_read: bool = True) -> list[str]:
    """From the saved run alone. What reading met comes first, in the source's data too."""
    source = run.source_data if source_read and run.job in ("adapt", "transfer") else None
    met = [warning for data in (source, run.data) if data for warning in data.named_warnings]
    if isinstance(run, TransferRun):
        return met
    tgt, threshold = run.data.dataset, next(iter(run.comparison.scores.values())).threshold
    rate = threshold_warnings(run.fitted_on or tgt, run.max_fpr, tgt, threshold)
    return met + rate + drift_warning(run.drift)


def drift_warning(drift: dict[str, float], most: int = 8) -> list[str]:
    named = ", ".join(f"`{name}` {distance:.2f}" for name, distance in [*drift.items()][:most])
    more = f" and {len(drift) - most} more" if len(drift) > most else ""
    warning = (
        f"The data has drifted far from what the model was fitted on: {named}{more} (0 is alike, "
        "1 is nothing in common). Check its units and its sensor, or adapt on data like this."
    )
    return [warning] if drift else []


def threshold_warnings(fitted_on: str, rate: float | None, tgt: str, threshold: float) -> list[str]:
    """Where a false-positive rate does not mean what it seems to."""
    notes = []
    if rate and tgt != fitted_on:
        notes.append(f"The false-positive rate was set on {fitted_on}, and may not hold on {tgt}.")
    if threshold > 1:
        notes.append(
            "No row can be called an attack at this false-positive rate: too many benign "
            "validation rows have the highest score. Give a larger --max-fpr."
        )
    return notes
