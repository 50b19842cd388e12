"""Choosing among classifiers by what they say of a target, without its labels."""

from collections.abc import Mapping
from statistics import fmean

import polars as pl

from nidsmap.learn.evaluation.multiclass_results import Conduct, Recommendation
from nidsmap.mapping.model import BENIGN

_RARE = 0.01  # an answer given less often than this is hardly given
_CLOSE = 0.02  # validation scores this close say nothing of which model transfers better


def answer_shares(answers: pl.Series) -> dict[str, float]:
    counts = sorted(answers.value_counts().iter_rows(), key=lambda pair: (-pair[1], pair[0]))
    return {name: count / len(answers) for name, count in counts}


def agreement(name: str, answers: Mapping[str, pl.Series]) -> float:
    others = [theirs for other, theirs in answers.items() if other != name] or [answers[name]]
    return fmean((answers[name] == theirs).sum() / len(theirs) for theirs in others)


def fault(shares: Mapping[str, float]) -> str:
    """How a model with these answers has collapsed, if it has."""
    commonest, share = next(iter(shares.items()))
    if share > 1 - _RARE:
        rows = "every row" if share == 1 else f"over {1 - _RARE:.0%} of rows"
        never = "" if BENIGN in shares else f", and never says {BENIGN}"
        return f"has collapsed: it says {commonest} of {rows}{never}"
    if BENIGN not in shares:
        return f"never says {BENIGN}"
    return f"says {BENIGN} of under {_RARE:.0%} of rows" if shares[BENIGN] < _RARE else ""


def recommend(conduct: Mapping[str, Conduct]) -> Recommendation:
    """Of the sound models that validate about as well as the best, the least eccentric."""
    sound = {name: each for name, each in conduct.items() if not each.fault}
    scores = {name: each.validation_f1 or 0.0 for name, each in (sound or conduct).items()}
    close = [name for name in scores if scores[name] >= max(scores.values()) - _CLOSE]
    best = max(close, key=lambda name: (conduct[name].agreement, scores[name]))
    if not sound:
        return Recommendation(best, False, f"Even the best, {best}, {conduct[best].fault}.")
    if len(sound) == 1:
        which = "trained" if len(conduct) == 1 else "that has not collapsed"
        return Recommendation(best, True, f"It is the only model {which}.")
    why = "Of the models that have not collapsed, it validates best."
    if len(close) > 1:
        why = (
            "Of the models that validate best and have not collapsed, it agrees most with the "
            f"others ({conduct[best].agreement:.0%} of target rows)."
        )
    return Recommendation(best, True, why)
