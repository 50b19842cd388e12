"""Labelling a target's rows with none of its labels."""

import numpy as np
from numpy.typing import NDArray

from nidsmap.learn.tabular.shift_meeting import Meeting, Names, Votes
from nidsmap.mapping.model import BENIGN

_DOUBT = 0.02  # added to every vote, so that neither forest has a veto
_RANK_SAY = 0.3
_UNSEEN_SHARE = 0.2  # of the source's weight, spread evenly over its classes
_EVENING = 0.8  # 0 leaves the classes' shares alone, and 1 makes them equal if it can
_ROUNDS = 60


def label_by_shift(meeting: Meeting) -> Names:
    """A class for each target row.

    Where the target has left the source's ground, a forest gives whole regions one arbitrary
    answer. Rows there lean to the classes that are short of rows; familiar rows do not.
    """
    if not len(meeting.target):
        return meeting.classes[:0]
    classes, by_value = np.unique(meeting.classes), meeting.by_value()
    votes = (by_value + _DOUBT) ** (1 - _RANK_SAY) * (meeting.by_rank() + _DOUBT) ** _RANK_SAY
    votes = evened(votes, classes == BENIGN, strangeness(meeting, by_value.mean(axis=0)))
    names: Names = classes[votes.argmax(axis=1)]
    return names


def strangeness(meeting: Meeting, mix: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each target row, from 0 where source rows are as common to 1 where there are none.

    The source is weighted to the target's supposed class mix, since another mix is no shift.
    """
    _, code, count = np.unique(meeting.classes, return_inverse=True, return_counts=True)
    sources, targets = len(code), len(meeting.target)
    if targets < 2:
        return np.zeros(targets)
    share = (mix + _UNSEEN_SHARE / len(mix)) / count
    weight = np.append(share[code] * targets, np.ones(targets))
    matrix = np.vstack([meeting.source, meeting.target])
    is_target = np.arange(len(matrix)) >= sources
    even, odds = np.arange(len(matrix)) % 2 == 0, np.empty(len(matrix))
    for half in (even, ~even):
        forest = meeting.forest(trees=25, min_samples_leaf=3).set_params(class_weight=None)
        forest.fit(matrix[~half], is_target[~half], weight[~half])
        odds[half & is_target] = forest.predict_proba(matrix[half & is_target])[:, 1]
    return np.clip(2 * odds[sources:] - 1, 0, 1) ** 3


def evened(votes: Votes, is_benign: NDArray[np.bool_], freedom: NDArray[np.float64]) -> Votes:
    """Each class gets one bonus, larger the rarer it is, which a row takes by its `freedom`.

    Attacks take only from each other, and Benign can only gain: a quiet network is the usual
    case, and must not be made to show its share of attacks.
    """
    moved, is_attack = _shares(votes), ~is_benign
    benign, attacks = moved[:, is_benign], moved[:, is_attack]
    lift, bonus = np.zeros(benign.shape[1]), np.zeros(attacks.shape[1])
    for _ in range(_ROUNDS):
        kinds = _shares(attacks * np.exp(np.outer(freedom, bonus)))
        moved[:, is_attack] = kinds * attacks.sum(axis=1, keepdims=True)
        moved[:, is_benign] = benign * np.exp(np.outer(freedom, lift))
        moved = _shares(moved)
        mix = moved.mean(axis=0)
        bonus = _EVENING * (bonus - np.log(_shares(mix[is_attack]) * len(bonus)))
        lift = np.maximum(0, _EVENING * (lift - np.log(mix[is_benign] * len(mix))))
    return moved


def _shares(votes: Votes) -> Votes:
    shares: Votes = votes / votes.sum(axis=-1, keepdims=True)
    return shares
