import numpy as np
import polars as pl
import pytest

from nidsmap.errors import NidsmapError
from nidsmap.workflows.assess import assess
from nidsmap.workflows.assess_ranking import rank_sources
from nidsmap.workflows.workspace import Workspace
from tests.workflows.sites import flows, make_sites
from tests.workflows.two_networks import save


@pytest.fixture
def judge(tmp_path):
    """Assess these rows, as Branch's, against Home."""
    workspace = make_sites(tmp_path)

    def run(rows, src="Home", tgt="Branch", **options):
        return assess(workspace, src, tgt, tgt_data=save(rows, tmp_path / "new.csv"), **options)

    return run


def said(found):
    return " ".join(found.reasons)


def test_the_same_distribution_is_zero_shot(judge):
    found = judge(flows(seed=5))
    assert found.verdict == "zero-shot"
    assert found.signals.coverage == pytest.approx(1)
    assert found.signals.trial.separability < 0.6
    assert not found.repeats_source


def test_another_class_mix_tells_the_datasets_apart_yet_is_zero_shot(judge):
    found = judge(flows(seed=5, attacks=0.9))
    assert found.signals.trial.separability > 0.7
    assert found.signals.trial.attack_share == pytest.approx(0.9, abs=0.03)
    assert found.verdict == "zero-shot"


@pytest.mark.parametrize("factor", [1000, 0.001])
def test_a_wrong_unit_is_adapt_and_names_the_field(judge, factor):
    found = judge(flows(seed=5).with_columns(pl.col("seconds") * factor))
    assert found.verdict == "adapt"
    assert "most is in seconds." in said(found)


def test_new_attacks_that_pass_as_benign_are_adapt(judge):
    quiet = flows(seed=6, count=200, attacks=0).with_columns(pl.col("seconds", "size") * 300)
    found = judge(pl.concat([flows(seed=5, attacks=0), quiet]))
    assert found.signals.trial.target.flagged < 0.02
    assert found.verdict == "adapt"
    assert "look like none of the source's benign rows" in said(found)


def test_nothing_shared_is_retrain(judge):
    found = judge(pl.DataFrame({"hops": range(200)}), tgt="Radio")
    assert (found.verdict, found.signals.trial, found.signals.coverage) == ("retrain", None, 0)


def test_sharing_only_what_the_model_ignores_is_retrain(judge):
    found = judge(flows(seed=5).select("ttl", "verdict"))
    assert found.verdict == "retrain"
    assert found.signals.coverage < 0.1  # though a quarter of the fields is shared
    assert found.signals.trial.source_mcc < 0.3 < 0.9 < found.signals.source_mcc_all_fields
    assert "Even on the source" in said(found)


def test_an_all_benign_target_is_zero_shot_with_detection_untested(judge):
    found = judge(flows(seed=5, attacks=0))
    assert found.verdict == "zero-shot"
    assert "detection is untested" in said(found)


@pytest.mark.parametrize("count", [1, 60])
def test_a_tiny_target_is_never_zero_shot(judge, count):
    found = judge(flows(seed=5, count=count))
    assert found.verdict == "adapt"
    assert "too few rows" in said(found)


def test_a_column_of_empty_cells_is_wholly_shifted(judge):
    found = judge(flows(seed=5).with_columns(seconds=None))
    assert {field.name: field.shift for field in found.signals.fields}["seconds"] == 1
    assert found.verdict == "adapt"


def test_labels_are_shown_but_change_nothing_else(judge):
    rows = flows(seed=5)
    labelled, bare = judge(rows), judge(rows.drop("verdict"))
    wrong = judge(rows.with_columns(verdict=np.random.default_rng(0).choice(["ok", "scan"], 1000)))
    for other in (bare, wrong):
        assert (other.verdict, other.reasons) == (labelled.verdict, labelled.reasons)
        assert other.signals == labelled.signals
    assert bare.classes is None
    assert set(labelled.classes.shared) == {"Benign", "DoS"}
    assert (list(wrong.classes.target_only), wrong.classes.source_only) == (["Recon"], ("DoS",))


def test_labels_that_match_no_class_do_not_withhold_the_verdict(judge):
    found = judge(flows(seed=5).with_columns(verdict=pl.lit("maybe")))
    assert (found.verdict, found.classes) == ("zero-shot", None)
    assert "'maybe' matches no class" in found.warnings[0]


def test_a_model_that_flags_everything_is_never_zero_shot(judge):
    found = judge(flows(seed=5, attacks=1))
    assert found.verdict == "adapt"
    assert "hardly ever says Benign" in said(found)


def test_the_same_files_are_refused(tmp_path):
    with pytest.raises(NidsmapError, match="also the source"):
        assess(make_sites(tmp_path), "Home", "Home")


def test_the_same_rows_saved_again_are_called_out(judge):
    found = judge(flows().drop("verdict").reverse().head(400))
    assert found.repeats_source
    assert "also in the source's data" in found.reasons[0]


def test_a_source_without_attacks_is_refused(judge, tmp_path):
    with pytest.raises(NidsmapError, match="too few attack rows"):
        judge(flows(seed=5), src_data=save(flows(attacks=0), tmp_path / "calm.csv"))


def test_sources_are_ranked_and_the_rest_named(tmp_path):
    workspace = make_sites(tmp_path, "Annex", "Calm", "Copy")
    save(flows(seed=7).with_columns(pl.col("seconds") * 1000), workspace.data / "Annex/a.csv")
    save(flows(seed=8, attacks=0), workspace.data / "Calm/a.csv")
    save(flows(seed=2).reverse(), workspace.data / "Copy/a.csv")
    ranking = rank_sources(workspace, "branch")
    assert [found.src for found in ranking.sources] == ["Home", "Annex", "Copy"]
    assert [found.verdict for found in ranking.sources[:2]] == ["zero-shot", "adapt"]
    assert "too few attack rows" in ranking.skipped["Calm"]
    assert ranking.skipped["Branch"] == "It is the target."
    assert ranking.skipped["KDD99"].startswith("No data")


def test_a_fault_in_the_target_stops_a_ranking(tmp_path):
    workspace = make_sites(tmp_path)
    empty = save(flows(count=0), tmp_path / "empty.csv")
    with pytest.raises(NidsmapError, match="no rows") as raised:
        rank_sources(workspace, "Branch", tgt_data=empty)
    assert "can be a source" not in raised.value.cause


def test_a_ranking_needs_a_source(tmp_path):
    workspace = make_sites(tmp_path)
    save(flows().drop("verdict"), workspace.data / "Home/a.csv")
    with pytest.raises(NidsmapError, match=r"(?s)can be a source.*Home: There are no labels"):
        rank_sources(workspace, "Branch")


def test_full_overlap_with_no_benign_recall_is_caught(shared, tmp_path):
    rows = pl.read_csv(shared / "data/CICIoT2023/sample.csv.gz", infer_schema=False)
    bare = save(rows.drop("Label"), tmp_path / "bare.csv")
    found = assess(Workspace(shared / "data"), "CICIoMT2024", "CICIoT2023", tgt_data=bare)
    assert found.signals.coverage > 0.9
    assert (found.verdict, found.classes) == ("adapt", None)
