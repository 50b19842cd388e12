"""The evidence on whether a source's model will work on a target, and the verdict it gives."""

from typing import Literal

from msgspec import Struct

Verdict = Literal["zero-shot", "adapt", "retrain"]

# No lower than benchmarks/assess_pairs.py fits them. The limits after these are by judgement.
TRUSTED_MCC = 0.7
TRUSTED_COVERAGE = 0.6  # on a few fields, strange rows can look familiar by chance

LEAST_COVERAGE = 0.2
LEAST_SOURCE_MCC = 0.5
LEAST_ROWS = 100
MOST_FLAGGED = 0.99  # beyond it, a target of attacks alone cannot be told from a failed model


class FieldSignal(Struct, frozen=True):
    name: str
    reliance: float  # its share of the importance in a model given all the source's fields
    importance: float  # its share in the model given only the shared fields
    shift: float | None  # from 0 to 1; None when the target does not supply the field


class Conduct(Struct, frozen=True):
    """How the model's answers look on some rows, as shares. None where it has no such rows."""

    flagged: float
    benign_near: float | None  # of the rows called benign, those near the source's benign rows
    attacks_near: float | None  # of the rows flagged, those near the source's attacks
    agreement: float  # with the label of the nearest source row


class Trial(Struct, frozen=True):
    """A random forest on the shared fields, tried on held-out source rows and on the target."""

    source_mcc: float
    source: Conduct
    target: Conduct
    separability: float | None  # AUC of telling the datasets apart; None with too few rows
    attack_share: float  # the target's, as the share flagged implies
    mcc_if_unshifted: float
    cautious_mcc: float


class Signals(Struct, frozen=True):
    source_rows: int
    target_rows: int
    coverage: float  # the share of the model's reliance that the target supplies
    source_mcc_all_fields: float
    fields: tuple[FieldSignal, ...]  # most relied on first
    trial: Trial | None  # None when no field is shared


def verdict(
    signals: Signals, trusted_mcc: float = TRUSTED_MCC, trusted_coverage: float = TRUSTED_COVERAGE
) -> Verdict:
    trial = signals.trial
    if not trial or signals.coverage < LEAST_COVERAGE or trial.source_mcc < LEAST_SOURCE_MCC:
        return "retrain"
    if signals.target_rows < LEAST_ROWS or trial.target.flagged > MOST_FLAGGED:
        return "adapt"
    trusted = trial.cautious_mcc >= trusted_mcc and signals.coverage >= trusted_coverage
    return "zero-shot" if trusted else "adapt"
