import msgspec
import numpy as np
import pytest
from sklearn import metrics

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.results import AttackRecall, Confusion, Scorecard
from nidsmap.learn.evaluation.scoring import score_rows
from tests.learn.evaluation.made_up import rows_of, runs


def card_of(names, scores, block=None):
    index = np.arange(len(names))
    block = index if block is None else block
    return score_rows(rows_of(names), index, np.array(scores, dtype=np.float32), 0.5, block, 0)


def test_figures_agree_with_scikit_learn_at_a_size_that_overflows_integers():
    rng = np.random.default_rng(0)
    truth = rng.random(200_000) < 0.4
    scores = (rng.random(len(truth)) * 0.7 + truth * 0.3).astype(np.float32)
    card, said = card_of(np.where(truth, "dos", "normal").tolist(), scores), scores >= 0.5

    tn, fp, fn, tp = metrics.confusion_matrix(truth, said).ravel()
    assert card.confusion == Confusion(tn, fp, fn, tp)
    binary, weighted = (
        metrics.precision_recall_fscore_support(truth, said, average=average)[:3]
        for average in ("binary", "weighted")
    )
    assert (card.precision, card.recall, card.f1) == pytest.approx(binary)
    assert msgspec.structs.astuple(card.weighted) == pytest.approx(weighted)
    assert card.accuracy == pytest.approx(metrics.accuracy_score(truth, said))
    assert card.mcc == pytest.approx(metrics.matthews_corrcoef(truth, said))
    assert (card.fpr, card.fnr) == pytest.approx((said[~truth].mean(), 1 - said[truth].mean()))
    assert card.f1_interval.low < card.f1 < card.f1_interval.high
    assert card.mcc_interval.low < card.mcc < card.mcc_interval.high


@pytest.mark.parametrize("name", ["normal", "dos"])
@pytest.mark.parametrize("score", [0, 1])
def test_one_class_and_one_answer_survive_json(name, score):
    card = card_of([name] * 3, [score] * 3)
    assert card.mcc == 0
    assert msgspec.json.decode(msgspec.json.encode(card), type=Scorecard) == card


def test_recall_is_given_for_each_attack_type_and_unlabelled_rows_are_left_out():
    card = card_of(["scan", "dos", "dos", "normal", None], [0, 0.5, 0.4, 1, 1])
    assert card.attacks == [AttackRecall("dos", 2, 0.5), AttackRecall("scan", 1, 0.0)]
    assert card.confusion == Confusion(tn=0, fp=1, fn=2, tp=1)


def test_errors_that_come_in_blocks_widen_the_interval():
    names, scores = runs(("normal", 1000), ("dos", 1000)), np.arange(2000) >= 1300
    by_row = card_of(names, scores).f1_interval
    by_block = card_of(names, scores, np.arange(2000) // 100).f1_interval
    assert by_block.high - by_block.low > 5 * (by_row.high - by_row.low)


def test_resamples_without_an_attack_do_not_drag_the_interval_to_zero():
    labels, block = runs(("normal", 300), ("dos", 30)), np.arange(330, dtype=np.int32) // 30
    rows = rows_of(labels)
    card = score_rows(rows, np.arange(330), rows.label.astype(np.float32), 0.5, block, 0)
    assert card.f1_interval.low == 1 and card.confusion.caution is None


def test_a_few_right_answers_do_not_pass_for_certainty():
    card = card_of(runs(("normal", 6), ("dos", 4)), [0] * 6 + [1] * 4)
    assert card.f1 == card.f1_interval.high == 1 and card.f1_interval.low < 0.7
    assert "Only 4 attack and 6 benign test rows: one row moves recall by 0.25" in (
        card.confusion.caution
    )


def test_what_cannot_be_scored_is_refused():
    with pytest.raises(NidsmapError, match="no labelled rows"):
        card_of([None, None], [0, 1])
    with pytest.raises(NidsmapError, match="no score to 1 of 2"):
        card_of(["normal", "dos"], [np.nan, 1])
