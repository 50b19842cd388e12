import numpy as np
import pytest
from sklearn.metrics import f1_score

from nidsmap.learn.evaluation.thresholds import best_threshold


@pytest.mark.parametrize("seed", range(3))
def test_no_other_threshold_has_a_better_f1(seed):
    rng = np.random.default_rng(seed)
    scores = rng.random(200).round(1).astype(np.float32)
    labels = (rng.random(200) < scores / 2).astype(np.int8)
    best = max(f1_score(labels, scores >= level) for level in np.unique(scores))
    assert f1_score(labels, scores >= best_threshold(scores, labels)) == pytest.approx(best)


def test_it_lies_in_the_middle_of_the_gap():
    scores = np.array([0.9, 0.1, 0.2, 0.8], dtype=np.float32)
    assert best_threshold(scores, np.array([1, 0, 0, 1])) == pytest.approx(0.5)


@pytest.mark.parametrize("low", [0.0, 0.5, 0.99999994])
def test_it_separates_neighbouring_floats(low):
    scores = np.array([low, np.nextafter(np.float32(low), np.float32(2))], dtype=np.float32)
    assert (scores >= best_threshold(scores, np.array([0, 1]))).tolist() == [False, True]


@pytest.mark.parametrize("labels", [[], [0, 0], [1, 1]])
def test_one_class_says_nothing(labels):
    assert best_threshold(np.full(len(labels), 0.9), np.array(labels, dtype=np.int8)) == 0.5
