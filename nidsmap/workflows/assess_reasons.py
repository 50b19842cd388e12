"""Why an assessment came out as it did, in plain words."""

from collections.abc import Iterator

from nidsmap.learn.evaluation.assessment import (
    LEAST_COVERAGE,
    LEAST_ROWS,
    LEAST_SOURCE_MCC,
    MOST_FLAGGED,
    TRUSTED_COVERAGE,
    TRUSTED_MCC,
    Signals,
    Trial,
    verdict,
)

# These choose what is worth a sentence. They have no part in the verdict.
_NOTABLE_DROP = 0.1
_NOTABLE_SHIFT = 0.5
_NEXT_TO_NONE = 0.01
_REPEATS = (
    "Nearly all the target's rows are also in the source's data, so this says nothing of "
    "another network or another day."
)


def reasons(signals: Signals, *, repeats_source: bool) -> tuple[str, ...]:
    trial, answer = signals.trial, verdict(signals)
    if trial is None:
        return ("The target supplies none of the fields that a model of the source could use.",)
    explain = {"retrain": _too_little, "adapt": _doubts, "zero-shot": _grounds}[answer]
    return (*([_REPEATS] if repeats_source else []), *explain(signals, trial))


def _too_little(signals: Signals, trial: Trial) -> Iterator[str]:
    if signals.coverage < LEAST_COVERAGE:
        yield _lacking(signals)
    if trial.source_mcc < LEAST_SOURCE_MCC:
        yield _weak_at_home(signals, trial)


def _doubts(signals: Signals, trial: Trial) -> Iterator[str]:
    if signals.target_rows < LEAST_ROWS:
        yield (
            f"The target has too few rows to vouch for a model: {signals.target_rows}, where "
            f"{LEAST_ROWS} are needed."
        )
        return
    if signals.coverage < TRUSTED_COVERAGE:
        yield _lacking(signals)
    home, abroad = trial.source, trial.target
    if abroad.flagged > MOST_FLAGGED:
        yield f"The model would flag {abroad.flagged:.1%} of the rows: it hardly ever says Benign."
    elif abroad.flagged < _NEXT_TO_NONE:
        yield f"The model would flag only {abroad.flagged:.1%} of the rows."
    strange = False
    for share, usual, near, called, kind in (
        (1 - abroad.flagged, home.benign_near, abroad.benign_near, "calls benign", "benign rows"),
        (abroad.flagged, home.attacks_near, abroad.attacks_near, "flags", "attacks"),
    ):
        if share >= _NEXT_TO_NONE and usual and near is not None and near < usual - _NOTABLE_DROP:
            strange = True
            yield (
                f"Of the rows that the model {called}, {1 - near:.0%} look like none of the "
                f"source's {kind} ({1 - usual:.0%} on the source itself)."
            )
    if abroad.agreement < home.agreement - _NOTABLE_DROP:
        strange = True
        yield (
            f"On {1 - abroad.agreement:.0%} of the rows, the nearest source row has the other "
            f"label ({1 - home.agreement:.0%} on the source itself)."
        )
    fields = sorted(signals.fields, key=lambda field: -field.importance * (field.shift or 0))
    moved = [f.name for f in fields[:3] if f.importance and (f.shift or 0) >= _NOTABLE_SHIFT]
    if strange and moved:
        yield (
            f"The shift that matters most is in {', '.join(moved)}. A wrong unit in a mapping "
            "looks the same, so check theirs."
        )
    if trial.source_mcc < TRUSTED_MCC:
        yield _weak_at_home(signals, trial)
    elif not strange and trial.mcc_if_unshifted < TRUSTED_MCC:
        rare, errors = (
            ("attacks", "false alarms") if trial.attack_share < 0.5 else ("benign rows", "misses")
        )
        yield f"The target seems to hold so few {rare} that the usual {errors} would swamp them."
    if trial.cautious_mcc < TRUSTED_MCC:
        yield _estimate(trial)


def _grounds(signals: Signals, trial: Trial) -> Iterator[str]:
    yield f"The shared fields suffice on the source: MCC {trial.source_mcc:z.2f} on held-out rows."
    yield "Most target rows lie near source rows of the class that the model gives them."
    yield _estimate(trial)
    if trial.attack_share < _NEXT_TO_NONE:
        yield "The target seems to hold next to no attacks, so detection is untested."


def _lacking(signals: Signals) -> str:
    lacking = [field.name for field in signals.fields if field.shift is None][:3]
    most = f" The most important fields that it lacks: {', '.join(lacking)}." if lacking else ""
    return f"The target supplies only {signals.coverage:.0%} of what the model relies on.{most}"


def _weak_at_home(signals: Signals, trial: Trial) -> str:
    whole = signals.source_mcc_all_fields
    beside = f", against {whole:z.2f} with all its fields" if signals.coverage < 0.999 else ""
    return f"Even on the source, the shared fields give an MCC of {trial.source_mcc:z.2f}{beside}."


def _estimate(trial: Trial) -> str:
    return (
        f"Counting doubtful answers as wrong, MCC on the target would be "
        f"{trial.cautious_mcc:z.2f}; zero-shot needs {TRUSTED_MCC:.2f}."
    )
