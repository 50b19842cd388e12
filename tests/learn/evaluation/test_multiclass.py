import numpy as np
import polars as pl
import pytest
from sklearn import metrics

from nidsmap.learn.evaluation.multiclass import (
    BINARY,
    constant_answers,
    score_classes,
    scored_classes,
)
from nidsmap.learn.evaluation.multiclass_conduct import agreement, answer_shares, fault, recommend
from nidsmap.learn.evaluation.multiclass_results import Conduct
from nidsmap.learn.rows import Rows

SHARED = ["Benign", "DoS", "Recon"]


def scored(truth, answers, classes):
    names, count = pl.Series(truth), len(truth)
    label = (names != "Benign").to_numpy().astype(np.int8)
    block, index = np.arange(count, dtype=np.int32), np.arange(count)
    rows = Rows(pl.DataFrame(), pl.DataFrame(), label, names, names, block, np.zeros(count, bool))
    given = constant_answers(rows, index, classes) if answers is None else pl.Series(answers)
    return score_classes(rows, index, given, classes, block, seed=0)


def conduct(validation, agrees, fault=""):
    return Conduct(
        answers={},
        agreement=agrees,
        fault=fault,
        validation_f1=validation,
        training_seconds=0,
        latency_ms=0,
        importance={},
    )


def test_figures_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    truth = rng.choice([*SHARED, "Botnet"], 500)
    answers = np.where(rng.random(500) < 0.5, truth, rng.choice([*SHARED, "Web"], 500))
    answers[answers == "Botnet"] = "DoS"
    card, shared = scored(truth, answers, SHARED), truth != "Botnet"

    pair = truth[shared], answers[shared]
    expected = metrics.precision_recall_fscore_support(*pair, labels=SHARED)
    assert np.allclose(
        [(c.precision, c.recall, c.f1, c.rows) for c in card.classes], np.transpose(expected)
    )
    assert card.accuracy == pytest.approx(metrics.accuracy_score(*pair))
    assert card.macro_f1 == pytest.approx(expected[2].mean())
    (tn, fp), (fn, tp) = metrics.multilabel_confusion_matrix(*pair, labels=SHARED).transpose(
        1, 2, 0
    )
    assert card.macro_fpr == pytest.approx((fp / (fp + tn)).mean())
    assert card.macro_fnr == pytest.approx((fn / (fn + tp)).mean())

    attack, flagged = truth != "Benign", answers != "Benign"
    assert card.mcc == pytest.approx(metrics.matthews_corrcoef(attack, flagged))
    assert (card.fpr, card.fnr) == pytest.approx(
        (flagged[~attack].mean(), (~flagged[attack]).mean())
    )
    assert sum(card.confusion["Botnet"].values()) == (~shared).sum()


def test_a_constant_answer_on_three_even_classes_scores_as_published():
    card = scored(SHARED * 10, None, SHARED)
    figures = card.accuracy, card.macro_f1, card.macro_fpr, card.macro_fnr, card.mcc
    assert figures == pytest.approx((1 / 3, 1 / 6, 1 / 3, 2 / 3, 0))


def test_without_a_shared_attack_class_any_attack_is_a_right_answer():
    classes = scored_classes(["Benign", "DoS"], ["Benign", "Botnet"])
    card = scored(["Benign", "Botnet", "Botnet"], ["Benign", "DoS", "DoS"], classes)
    assert classes == BINARY
    assert (card.accuracy, card.macro_f1, card.mcc) == (1, 1, 1)
    assert card.confusion["Botnet"] == {"DoS": 2}


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ({"DoS": 9}, "has collapsed: it says DoS of every row, and never says Benign"),
        ({"Benign": 999, "DoS": 1}, "has collapsed: it says Benign of over 99% of rows"),
        ({"DoS": 5, "Recon": 5}, "never says Benign"),
        ({"Benign": 1, "DoS": 500, "Recon": 500}, "says Benign of under 1% of rows"),
        ({"Benign": 95, "DoS": 5}, ""),
    ],
)
def test_a_collapse_is_named(counts, words):
    answers = pl.Series([name for name, count in counts.items() for _ in range(count)])
    assert fault(answer_shares(answers)) == words


def test_agreement_is_the_mean_over_the_other_models():
    answers = {
        "a": pl.Series(list("xxyy")),
        "b": pl.Series(list("xxyy")),
        "c": pl.Series(list("xxxx")),
    }
    assert [agreement(name, answers) for name in answers] == [0.75, 0.75, 0.5]


def test_the_recommendation_skips_collapsed_and_weak_models():
    models = {
        "collapsed": conduct(0.99, 0.9, "never says Benign"),
        "eccentric": conduct(0.91, 0.5),
        "steady": conduct(0.90, 0.7),
        "weak": conduct(0.60, 0.8),
    }
    assert (recommend(models).model, recommend(models).usable) == ("steady", True)
    assert not recommend({"collapsed": models["collapsed"]}).usable
