"""A cautious estimate of a model's MCC on rows that have no labels."""

from dataclasses import dataclass

import numpy as np

from nidsmap.learn.evaluation.metrics import mcc
from nidsmap.learn.evaluation.shift import Flags

# MCC needs both classes, so a target that seems to lack one is judged as if it had this share.
_RAREST_CLASS = 0.02


@dataclass(frozen=True)
class Answers:
    flagged: Flags
    doubted: Flags


@dataclass(frozen=True)
class Estimate:
    attack_share: float  # that would explain the share flagged, at the source's error rates
    if_unshifted: float  # MCC at that share, if the model erred no more than on the source
    cautious: float  # MCC if every doubted answer, beyond the source's usual share, were wrong


def estimate_mcc(source: Answers, attack: Flags, target: Answers) -> Estimate:
    """`source` is for held-out rows of both classes, and `attack` holds their labels."""
    kinds = (~attack, attack)
    false_alarms, recall = (source.flagged[kind].mean() for kind in kinds)
    rates = np.array([[1 - false_alarms, false_alarms], [1 - recall, recall]])
    share = np.clip((target.flagged.mean() - false_alarms) / max(recall - false_alarms, 1e-9), 0, 1)
    mix = np.array([1 - share, share])
    unshifted = mix[:, None] * rates  # the confusion matrix, as shares of rows
    cautious = unshifted.copy()
    for answer in (0, 1):
        at_home = source.doubted & (source.flagged == answer)
        usual = np.array([at_home[kind].mean() for kind in kinds])
        expected = mix @ usual
        variance = (mix**2 * usual * (1 - usual) / np.sum(kinds, axis=1)).sum()
        variance += expected * (1 - expected) / len(target.flagged)
        excess = (target.doubted & (target.flagged == answer)).mean() - expected
        wrong = np.clip(excess - np.sqrt(max(variance, 0)), 0, unshifted[answer, answer])
        cautious[answer, answer] -= wrong
        cautious[1 - answer, answer] += wrong
    padding = np.maximum(_RAREST_CLASS - mix, 0)[:, None] * rates
    hopeful, careful = (float(mcc((cells + padding).ravel())) for cells in (unshifted, cautious))
    return Estimate(float(share), hopeful, max(careful, 0.0))
