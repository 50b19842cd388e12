import msgspec
import numpy as np
import polars as pl
import pytest

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.workflows.evaluate import evaluate
from nidsmap.workflows.predict import predict
from nidsmap.workflows.store import Store
from nidsmap.workflows.transfer import transfer
from nidsmap.workflows.transfer_arena import set_arena
from nidsmap.workflows.transfer_rows import load_pair
from tests.workflows.three_classes import SOURCE, clinic_rows, house_rows, make_workspace, quick
from tests.workflows.two_networks import save


@pytest.fixture
def place(tmp_path):
    return make_workspace(tmp_path)


def run(place, rows=None, labels=None, name=None, **settings):
    data = None if rows is None else save(rows, place.data / "other.csv")
    options = {"tgt_data": data, "settings": quick(**settings), "labels": labels, "name": name}
    return transfer(place, "Clinic", "House", **options)


def weights(saved):
    return {path.name: path.read_bytes() for path in (saved.folder / "weights").iterdir()}


def test_fields_match_by_meaning_without_leaks_or_by_name_with_them(place):
    ours, paper = (load_pair(place, "Clinic", "House", recipe=r) for r in ("default", "paper"))
    milliseconds = house_rows()["time"]
    assert (ours.features.aligned, ours.features.leaks) == (("sent", "time", "got"), ("ttl",))
    assert paper.features.aligned == ("sent", "time", "ttl")
    assert np.allclose(ours.target.rows.aligned["time"], milliseconds / 1000)
    assert np.allclose(paper.target.rows.aligned["time"], milliseconds)


def test_the_default_scores_every_row_and_names_the_shared_classes(place):
    found = run(place).run
    card = found.result.scores["xgboost"]
    assert found.method == "zero_shot"
    assert found.classes == ("Benign", "DoS", "Recon")
    assert found.rows.test == {"Benign": 140, "Botnet": 50, "DoS": 110, "Recon": 60}
    assert "DDoS" in found.rows.source
    assert card.macro_f1 > 0.9 > found.result.scores["constant"].macro_f1
    assert (
        card.fnr
        == sum(card.confusion[c].get("Benign", 0) for c in ("Botnet", "DoS", "Recon")) / 220
    )


def test_the_paper_keeps_large_shared_classes_and_says_what_it_drops(place):
    outcome = run(place, recipe="paper", class_cap=130)
    assert outcome.run.rows.test == {"Benign": 140, "DoS": 110}
    assert outcome.run.rows.source == {"Benign": 130, "DoS": 120}
    notes = " ".join(outcome.run.notes)
    assert all(part in notes for part in ("DDoS 40, Recon 110", "Botnet 50, Recon 60", "Benign 20"))
    confusion = evaluate(place, outcome.model.name).run.classes.confusion
    assert confusion["DoS"] == outcome.run.result.scores["xgboost"].confusion["DoS"]


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_a_pair_with_no_shared_attack_is_scored_as_benign_against_attack(place, recipe):
    found = run(place, house_rows({"ok": 120, "bot": 120}), recipe=recipe).run
    assert [(c.name, c.rows) for c in found.result.scores["xgboost"].classes] == [
        ("Benign", 120),
        ("Attack", 120),
    ]


def test_binary_mode_draws_labels_for_two_classes(place):
    found = run(place, labels=Budget(per_class=10), binary=True).run
    assert (found.classes, sum(found.rows.labelled.values())) == (("Benign", "Attack"), 20)
    assert all(
        set(r.conduct["xgboost"].answers) == {"Benign", "Attack"} for r in found.methods.values()
    )


@pytest.mark.parametrize("unlabelled", [False, True])
def test_target_labels_shape_neither_the_models_nor_the_recommendation(place, unlabelled):
    options = {"models": ("xgboost", "random_forest"), "unlabelled": unlabelled}
    labelled, bare = run(place, **options), run(place, house_rows().drop("verdict"), **options)
    assert bare.run.method == ("unlabelled_rows" if unlabelled else "zero_shot")
    assert not bare.run.result.scores
    assert bare.run.result.recommendation == labelled.run.result.recommendation
    assert weights(bare.model) == weights(labelled.model)
    scores = labelled.run.result.scores[bare.run.result.recommendation.model]
    assert evaluate(place, bare.model.name).run.classes.confusion == scores.confusion


def test_files_with_and_without_labels_are_all_read(place):
    save(house_rows(seed=5).drop("verdict"), place.data / "House/bare.csv")
    found = run(place).run
    assert (found.data.rows_used, sum(found.rows.test.values())) == (720, 360)
    assert "Target rows without a label: 360." in found.notes


def test_few_shot_stands_beside_its_baselines_on_the_same_rows(place):
    outcome = run(place, labels=Budget(per_class=8), unlabelled=True)
    found = outcome.run
    assert list(found.methods) == ["few_shot", "labels_alone", "unlabelled_rows", "zero_shot"]
    assert found.rows.labelled == dict.fromkeys(("Benign", "Botnet", "DoS", "Recon"), 8)
    for result in found.methods.values():
        confusion = result.scores["xgboost"].confusion
        assert {name: sum(row.values()) for name, row in confusion.items()} == found.rows.test
    for saved, method in ((outcome.model, "few_shot"), (outcome.labels_alone, "labels_alone")):
        again = evaluate(place, saved.name).run.classes
        assert again.confusion == found.methods[method].scores["xgboost"].confusion


def test_test_rows_are_never_labelled_or_pooled_and_do_not_move_with_the_budget(place):
    pair = load_pair(place, "Clinic", "House")
    small, large = (
        set_arena(pair.source.rows, pair.target.rows, quick(), budget)
        for budget in (Budget(per_class=3), Budget(share=1))
    )
    assert np.array_equal(small.test, large.test)
    assert np.isin(small.labelled, large.labelled).all()
    for arena in (small, large):
        assert sorted([*arena.test, *arena.labelled, *arena.pool]) == list(range(360))


def test_rows_that_repeat_the_source_are_counted_and_scored_apart(place):
    found = run(
        place,
        pl.concat([house_rows(), house_rows(SOURCE, 1).head(30)]),
    ).run
    assert found.rows.repeated == 30
    assert (
        sum(sum(row.values()) for row in found.result.unseen["xgboost"].confusion.values()) == 360
    )


def test_a_saved_classifier_evaluates_and_predicts_as_it_scored(place, tmp_path):
    card = run(place, name="carried").run.result.scores["xgboost"]
    again = evaluate(place, "carried").run
    assert msgspec.structs.replace(again.classes, mcc_interval=card.mcc_interval) == card
    assert (again.comparison.scores["classifier"].mcc, again.fitted_files) == (card.mcc, ())

    bare = save(house_rows().drop("verdict"), tmp_path / "bare.csv")
    prediction = predict(place, "carried", "House", tmp_path / "out.csv", tgt_data=bare)
    out = pl.read_csv(tmp_path / "out.csv")
    assert ((out["class"] == "Benign") == (out["verdict"] == "benign")).all()
    assert prediction.classes == dict(out["class"].value_counts().iter_rows())
    assert prediction.classes["DoS"] == sum(row.get("DoS", 0) for row in card.confusion.values())


def test_a_zero_shot_classifier_reads_other_datasets_but_never_tests_on_its_own_rows(place):
    run(place, name="carried")
    later = save(clinic_rows(seed=9), place.data / "later.csv")
    assert evaluate(place, "carried", "Clinic", tgt_data=later).run.classes.macro_f1 > 0.9
    with pytest.raises(NidsmapError, match="none of their rows was held out"):
        evaluate(place, "carried", "Clinic")


def test_a_name_is_kept_for_the_same_run_and_refused_for_another(place):
    first = run(place, name="carried")
    assert run(place, name="carried").model.card.created == first.model.card.created
    with pytest.raises(NidsmapError, match="already called `carried`"):
        run(place, name="carried", seed=1)
    assert [saved.model.name for saved in Store(place.home).runs().values()] == ["carried"] * 2


def test_what_cannot_work_is_refused_before_anything_is_saved(place):
    with pytest.raises(NidsmapError, match=r"ward\.csv is also the source"):
        transfer(place, "Clinic", "Clinic")
    with pytest.raises(NidsmapError, match="needs labelled target rows"):
        run(place, house_rows().drop("verdict"), Budget(per_class=5))
    with pytest.raises(NidsmapError, match="does not give both benign and attack"):
        run(place, labels=Budget(share=0.001))
    save(clinic_rows({"flood": 50}), place.data / "Clinic/ward.csv")
    with pytest.raises(NidsmapError, match="no labelled benign rows"):
        run(place)
    mapping = place.mappings / "house.yaml"
    mapping.write_text(
        mapping.read_text()
        .replace("exact:", "leaks: all of it, exact:")
        .replace(", leaks: attackers sit one hop away", "")
    )
    with pytest.raises(NidsmapError, match="share no field"):
        run(type(place)(place.data, place.mappings, place.home))
    assert not place.home.exists()
