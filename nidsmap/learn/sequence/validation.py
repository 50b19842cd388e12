"""What examples that a model did not learn from say about it: loss, threshold and F1."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from nidsmap.learn.detector import Probabilities
from nidsmap.learn.evaluation.metrics import attack_f1
from nidsmap.learn.evaluation.thresholds import best_threshold, cautious_threshold
from nidsmap.learn.sequence.examples import Examples


@dataclass(frozen=True)
class Verdict:
    loss: float
    threshold: float
    f1: float  # of the attack class, at the threshold


def attack_scores(logits: Tensor) -> Probabilities:
    return logits.softmax(dim=1)[:, 1].cpu().numpy()


def judge(answers: list[tuple[Tensor, Examples]], threshold: float | None) -> Verdict:
    """Pool the logits of the validation examples, or of several folds, at their natural mix."""
    logits = torch.cat([part for part, _ in answers]).cpu()
    label = np.concatenate([examples.label for _, examples in answers])
    count = np.concatenate([examples.weight for _, examples in answers]).astype(np.int64)
    losses = nn.functional.cross_entropy(logits, torch.from_numpy(label), reduction="none")
    scores, labels = attack_scores(logits).repeat(count), label.astype(np.int8).repeat(count)
    if threshold is None:
        threshold = (cautious_threshold if answers[1:] else best_threshold)(scores, labels)
    loss = float(np.average(losses.numpy(), weights=count))
    return Verdict(loss, threshold, attack_f1(labels, scores >= threshold))
