import numpy as np
import polars as pl
import pytest
from scipy.stats import ks_2samp

from nidsmap.learn.evaluation.assessment import Conduct, Signals, Trial, verdict
from nidsmap.learn.evaluation.assessment_estimate import Answers, estimate_mcc
from nidsmap.learn.evaluation.shift import Neighbours, as_points, field_shift


def test_shift_of_numbers_is_the_kolmogorov_smirnov_distance():
    rng = np.random.default_rng(0)
    ours, theirs = rng.poisson(4, 300).astype(float), rng.poisson(5, 200).astype(float)
    expected = ks_2samp(ours, theirs).statistic
    assert field_shift(pl.Series(ours), pl.Series(theirs)) == pytest.approx(expected)


def test_shift_of_categories_counts_missing_as_a_value():
    ours, theirs = pl.Series(["a", "b", "c", "c"]), pl.Series([None, "b", "c", "d"])
    assert field_shift(ours, theirs) == 0.5


def test_points_keep_distance_beyond_the_source_range_in_fields_that_matter():
    source = pl.DataFrame({"used": [1.0, 2, 3], "idle": [1.0, 2, 3], "kind": ["a", "b", "a"]})
    target = pl.DataFrame({"used": [3e6, 3], "idle": [3.0, 3e6], "kind": ["a", "a"]})
    ours, theirs = as_points(source, target, {"used": 0.5, "kind": 0.5})
    far, near = np.linalg.norm(theirs - ours[2], axis=1)
    assert far > 10
    assert near == 0


def test_an_answer_is_doubted_when_far_from_its_class_or_nearer_the_other():
    points = np.array([[0], [0.1], [1], [1.1]], dtype=np.float32)
    attack = points[:, 0] > 0.5
    neighbours = Neighbours(
        points, attack, attack.astype(int), np.array([False, True, False, True])
    )
    rows = np.array([[0], [-5], [1], [1]], dtype=np.float32)
    doubts = neighbours.doubts(rows, np.array([False, False, False, True]))
    assert doubts.far.tolist() == [False, True, True, False]
    assert doubts.disputed.tolist() == [False, False, True, False]


@pytest.mark.parametrize(("coverage", "said"), [(0.1, "retrain"), (0.3, "adapt"), (1, "zero-shot")])
def test_rows_that_look_familiar_on_few_fields_are_not_trusted(coverage, said):
    conduct = Conduct(flagged=0.5, benign_near=1, attacks_near=1, agreement=1)
    trial = Trial(0.95, conduct, conduct, 0.5, 0.5, 0.95, 0.95)
    assert verdict(Signals(1000, 1000, coverage, 0.99, (), trial)) == said


def answers(*groups):
    """From (rows, flagged, doubted) groups."""
    counts, flagged, doubted = zip(*groups, strict=True)
    return Answers(np.repeat(flagged, counts), np.repeat(doubted, counts))


ATTACK = np.arange(2000) >= 1000


def test_doubted_answers_count_as_wrong():
    perfect = answers((1000, False, False), (1000, True, False))
    target = answers((500, False, False), (250, False, True), (250, True, False))
    estimate = estimate_mcc(perfect, ATTACK, target)
    assert estimate.if_unshifted == pytest.approx(1)
    assert estimate.cautious == pytest.approx(3**-0.5)  # tn 500, fn 250, tp 250


def test_the_source_s_usual_doubt_costs_nothing_in_any_class_mix():
    source = answers((800, False, False), (200, False, True), (1000, True, False))
    target = answers((720, False, False), (180, False, True), (100, True, False))
    assert estimate_mcc(source, ATTACK, target).cautious == pytest.approx(1)


def test_usual_false_alarms_swamp_rare_attacks():
    source = answers((900, False, False), (1100, True, False))
    estimate = estimate_mcc(source, ATTACK, answers((873, False, False), (127, True, False)))
    assert estimate.attack_share == pytest.approx(0.03)
    assert estimate.cautious == pytest.approx(0.461, abs=0.001)  # tn 873, fp 97, tp 30
