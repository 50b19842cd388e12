import numpy as np
import polars as pl
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from nidsmap.errors import NidsmapError
from nidsmap.learn.tabular.enrichment import Table, fit_enrichment
from nidsmap.learn.tabular.imbalance import Imbalance, choose_imbalance
from nidsmap.learn.tabular.settings import TransferSettings

PAPER, DEFAULT = TransferSettings(recipe="paper"), TransferSettings()


def table(shared, own=None):
    frames = pl.DataFrame(shared), pl.DataFrame(own)
    return Table(*frames, max(frame.height for frame in frames))


def by_the_book(shared, own):
    lean = (shared[:, 0] - shared[:, 1]) / (shared[:, 0] + shared[:, 1])
    return np.column_stack([shared, lean, own.mean(1), own.var(1), own.std(1), np.ptp(own, 1)])


def test_the_paper_recipe_is_algorithm_1():
    rng = np.random.default_rng(0)
    source = rng.lognormal(size=(200, 20)), rng.lognormal(size=(200, 25))
    target = rng.lognormal(1, size=(30, 20)), rng.lognormal(size=(30, 3))
    concepts = {"column_0": "fwd.packets", "column_1": "bwd.packets"}
    matrix = fit_enrichment(table(*source), concepts, PAPER).matrix(table(*target))
    scaler = StandardScaler().fit(by_the_book(*source))
    pca = PCA(15).fit(scaler.transform(by_the_book(*source)))
    scaled = scaler.transform(by_the_book(*target))
    assert matrix == pytest.approx(np.hstack([scaled, pca.transform(scaled)]), abs=1e-3)


def test_without_a_shared_column_four_statistics_and_four_components_remain():
    rng = np.random.default_rng(0)
    enrichment = fit_enrichment(table(None, rng.random((50, 5))), {}, PAPER)
    assert enrichment.matrix(table(None, {"other": [1.0, None], "text": ["a", "b"]})).shape == (
        2,
        8,
    )


def test_the_default_reads_no_column_that_is_not_shared():
    shared = {"a": [1.0, 5.0, 9.0], "b": [2.0, 0.0, 7.0]}
    enrichment = fit_enrichment(table(shared, {"own": [1.0, 2.0, 3.0]}), {}, DEFAULT)
    assert enrichment == fit_enrichment(table(shared), {}, DEFAULT)


@pytest.mark.parametrize("settings", [PAPER, DEFAULT])
def test_odd_cells_give_finite_features(settings):
    odd = {
        "a": [None, np.nan, np.inf, -np.inf, 1e300, -1e300, 1e-300, 3.0],
        "b": pl.Series([None] * 8, dtype=pl.Float64),
        "kind": ["tcp", None] * 4,
    }
    plain = {"a": [1.0, 2.0, 4.0], "b": [0.1] * 3, "kind": ["udp"] * 3}
    for source, target in [(odd, odd), (odd, plain), (plain, odd)]:
        concepts = {"a": "fwd.packets", "b": "bwd.packets"}
        enrichment = fit_enrichment(table(source, source), concepts, settings)
        enrichment.check()
        assert np.isfinite(enrichment.matrix(table(target, target))).all()


def test_the_paper_recipe_fills_in_the_source_median():
    enrichment = fit_enrichment(table({"a": [1.0, 2.0, 90.0]}), {}, PAPER)
    filled, median = enrichment.matrix(table({"a": [None, 2.0]}))
    assert np.array_equal(filled, median)


def test_a_field_that_the_data_lacks_is_zero_after_scaling():
    source = table({"a": [1.0, 2.0, 90.0], "kind": ["x", "y", "y"], "b": [3.0, 1.0, 2.0]})
    matrix = fit_enrichment(source, {}, DEFAULT).matrix(table({"b": [3.0]}))
    assert matrix[0, :3] == pytest.approx(0, abs=1e-6)
    assert matrix[0, 3] > 0


def test_text_in_place_of_numbers_is_refused():
    with pytest.raises(NidsmapError, match="expects numbers in a"):
        fit_enrichment(table({"a": [1.0, 2.0]}), {}, DEFAULT).matrix(table({"a": ["one"]}))


def test_the_engineered_feature_takes_the_first_whole_pair_of_concepts():
    frame = pl.DataFrame({name: [9.0, 0.0, None] for name in ("syn", "ack", "out")})
    frame = frame.with_columns(back=pl.Series([1.0, 0.0, 1.0]))
    concepts = {"syn": "flow.syn.count", "out": "fwd.packets", "back": "bwd.packets"}
    assert choose_imbalance(frame, concepts).of(frame, 3).tolist() == [0.8, 0, 0]
    assert choose_imbalance(frame, concepts | {"ack": "flow.ack.count"}) == Imbalance("syn", "ack")
    assert choose_imbalance(frame.drop("back"), concepts) is None
