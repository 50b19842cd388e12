"""Which rows and columns reach a model."""

import numpy as np
import polars as pl
import pytest

from nidsmap.data import batches
from nidsmap.errors import NidsmapError
from nidsmap.workflows.features import choose_features
from nidsmap.workflows.inputs import open_target
from nidsmap.workflows.loading import labelled_files, load_rows, without_repeats
from tests.workflows.two_networks import CAMPUS, campus_rows, make_workspace, save


def load(workspace, *, leaks=False, seed=0, **options):
    pairing = workspace.catalog.pairing("Office", "Campus")
    labelled = labelled_files(open_target(workspace, pairing, None))
    features = choose_features(labelled.plans, leaks=leaks, own=True)
    return load_rows(labelled, features, seed=seed, **options), features


def test_leaks_identifiers_and_unreviewed_fields_feed_no_model(networks):
    loaded, features = load(networks)
    assert loaded.rows.aligned.columns == ["seconds", "sent", "fanin"]
    assert loaded.rows.own.columns == ["ms", "sent", "size", "banner"]
    assert (features.leaks, features.unreviewed) == (("ttl",), ("odd",))


def test_leaks_can_be_let_in(networks):
    rows = load(networks, leaks=True)[0].rows
    assert "ttl" in rows.aligned.columns and "ttl" in rows.own.columns


def test_a_text_becomes_whether_it_is_present(networks):
    present = campus_rows()["banner"].is_not_null().cast(pl.Float64)
    assert load(networks)[0].rows.own["banner"].equals(present)


def test_a_column_that_some_files_lack_is_left_out(networks):
    save(campus_rows(5).drop("size"), networks.data / "Campus/x.csv")
    loaded, features = load(networks)
    assert features.uneven == ("size",) and "size" not in loaded.rows.own.columns
    assert np.array_equal(loaded.rows.segment, np.repeat([0, 1], 600))


def test_a_column_that_another_layout_redeclares_is_left_out(tmp_path):
    other = "  export:\n    fields: {size: {family: volume, zero_fill: counts headers too}}\n"
    networks = make_workspace(tmp_path, CAMPUS.replace("  export:\n", other))
    save(campus_rows(5).with_columns(site=1), networks.data / "Campus/x.csv")
    assert load(networks)[1].uneven == ("size",)


def test_one_shuffled_file_leaves_no_aggregate_or_history_to_tell_it_by(networks):
    shuffled = campus_rows(5).sample(fraction=1, shuffle=True, seed=0)
    save(shuffled, networks.data / "Campus/x.csv")
    loaded, features = load(networks)
    assert features.uneven == ("fanin",) and not loaded.rows.ordered.any()


def test_copies_and_unlabelled_files_are_left_out_by_name(networks):
    save(campus_rows(), networks.data / "Campus/x.csv")
    save(campus_rows(5).drop("verdict"), networks.data / "Campus/y.csv")
    data = load(networks)[0].data
    assert data.rows_used == 600
    assert data.warnings == (
        "Left out x.csv: it is a copy of week.csv.",
        "Left out y.csv: it has no labels.",
    )


def test_data_without_labels_points_to_predict(networks):
    save(campus_rows().drop("verdict"), networks.data / "Campus/week.csv")
    with pytest.raises(NidsmapError, match=r"(?s)no labels in week.csv.*nidsmap predict"):
        load(networks)


def test_the_budget_draws_whole_blocks_from_all_over_every_file(networks, monkeypatch):
    save(campus_rows(5), networks.data / "Campus/x.csv")
    loaded, _ = load(networks, budget=500)
    assert (loaded.data.row_budget, loaded.data.rows_read, len(loaded.rows)) == (500, 1200, 500)
    for file in (0, 1):
        position = loaded.position[loaded.file == file]
        assert set(position // 200) == {0, 1, 2}
        assert set(np.bincount(position // 10)) <= {0, 10}
    gaps = np.diff(loaded.position) != 1
    assert np.array_equal(np.diff(loaded.rows.segment) != 0, gaps)
    assert not np.array_equal(load(networks, budget=500, seed=1)[0].position, loaded.position)

    monkeypatch.setattr(batches, "BATCH_BYTES", 3000)
    assert np.array_equal(load(networks, budget=500)[0].position, loaded.position)


def test_dropping_repeats_keeps_track_of_where_rows_came_from(networks):
    rows = campus_rows().with_columns(server=pl.format("host{}", pl.int_range(600)))
    twice = rows[np.arange(600) // 2 * 2].with_columns(rows["ended"], rows["server"])
    save(twice, networks.data / "Campus/week.csv")
    loaded = without_repeats(load(networks)[0])
    assert np.array_equal(loaded.position, np.arange(0, 600, 2))
    assert loaded.data.repeats_dropped == 300
