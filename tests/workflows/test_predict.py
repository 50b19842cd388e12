"""A saved model scores every row, by the mappings that it carries."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal, assert_series_equal

from nidsmap.data import batches
from nidsmap.errors import NidsmapError
from nidsmap.workflows.predict import predict
from tests.workflows.two_networks import CAMPUS, campus_rows, make_workspace, save


@pytest.fixture
def scored(networks, campus_model, tmp_path):
    def score(rows, workspace=networks, **options):
        save(rows, workspace.data / "Campus/week.csv")
        predict(workspace, campus_model.model.folder, "Campus", tmp_path / "out.parquet", **options)
        return pl.read_parquet(tmp_path / "out.parquet")

    return score


def test_every_row_is_written_in_order_and_needs_no_label(scored):
    rows = campus_rows(3)
    out = scored(rows.drop("verdict"), keep=["odd"])
    assert out.columns == ["file", "row", "ended", "server", "score", "verdict", "odd"]
    assert out["row"].to_list() == list(range(1, 601))
    assert out["server"].equals(rows["server"]) and out["odd"].cast(int).equals(rows["odd"])
    assert ((out["verdict"] == "attack") == (rows["verdict"] == "flood")).mean() > 0.8
    assert_series_equal(out["score"], scored(rows)["score"])


def test_history_is_carried_across_batches_but_not_across_files(scored, networks, monkeypatch):
    whole = scored(campus_rows(3))
    monkeypatch.setattr(batches, "BATCH_BYTES", 2000)
    save(campus_rows(4), networks.data / "Campus/earlier.csv")
    assert_frame_equal(scored(campus_rows(3)).filter(file="week.csv"), whole, abs_tol=1e-5)


def test_editing_or_deleting_a_mapping_changes_no_answer(scored, tmp_path):
    before = scored(campus_rows(3))
    edited = make_workspace(tmp_path, CAMPUS.replace("unit: ms", "unit: min"))
    assert_frame_equal(scored(campus_rows(3), edited), before)
    (edited.mappings / "campus.yaml").unlink()
    assert_frame_equal(scored(campus_rows(3), edited), before)


def test_unused_columns_may_come_and_go_and_so_may_the_layout(scored):
    rows = campus_rows(3)
    expected = scored(rows)["score"]
    for changed in (rows.drop("odd"), rows.with_columns(extra=1), rows.with_columns(site=7)):
        assert_series_equal(scored(changed)["score"], expected)


def test_a_lacking_column_is_refused_by_name(scored, tmp_path):
    with pytest.raises(NidsmapError, match="lacks columns that `campus` uses: `size`"):
        scored(campus_rows(3).drop("size"))
    assert not (tmp_path / "out.parquet").exists()


@pytest.mark.parametrize("more", [{}, {"site": 7}], ids=["same layout", "other layout"])
def test_shuffled_rows_are_refused_when_an_input_needs_their_order(scored, more):
    rows = campus_rows(3).with_columns(**more).sample(fraction=1, shuffle=True, seed=0)
    with pytest.raises(NidsmapError, match=r"`fanin` over earlier rows.*shuffled"):
        scored(rows)


def test_the_output_never_replaces_an_input(networks, campus_model):
    with pytest.raises(NidsmapError, match="one of the inputs"):
        predict(networks, campus_model.model.folder, None, networks.data / "Campus/week.csv")
