from math import inf, nan

import numpy as np
import polars as pl
import pytest
import torch

from nidsmap.errors import NidsmapError
from nidsmap.learn.sequence.encoding import (
    Widen,
    fit_backbone_columns,
    fit_side_columns,
    positions,
)


def inputs(columns, cells, height=None):
    frame = pl.DataFrame(cells)
    return Widen(columns)(torch.from_numpy(positions(columns, frame, height or len(frame)))).numpy()


def test_the_paper_scales_by_range_with_negatives_as_zero_and_label_codes():
    fitted = pl.DataFrame({"n": [-5.0, 10.0, 40.0], "c": ["udp", "tcp", "udp"]})
    cells = {"n": [-1.0, 10.0, None, 1e9], "c": ["tcp", "udp", "icmp", "tcp"]}
    result = inputs(fit_backbone_columns(fitted, "minmax"), cells)
    assert result.tolist() == [[0, 0], [0.25, 1], [0, 2], [10, 0]]


def test_log_scaling_standardises_and_ignores_the_unit():
    seconds = np.random.default_rng(0).lognormal(-8, 3, 500)
    results = [
        inputs(fit_backbone_columns(pl.DataFrame({"t": values}), "log"), {"t": values})
        for values in (seconds, seconds * 1e6)
    ]
    np.testing.assert_allclose(*results, atol=1e-5)
    assert (results[0].mean(), results[0].std()) == pytest.approx((0, 1), abs=1e-4)


@pytest.mark.parametrize("scaling", ["log", "minmax"])
def test_absent_fields_are_zero_after_scaling(scaling):
    columns = fit_backbone_columns(pl.DataFrame({"n": [5.0, 9.0], "c": ["a", "b"]}), scaling)
    result = inputs(columns, {}, height=3)
    assert len(result) == 3
    assert not result.any()


def test_unknown_categories_have_a_code_of_their_own():
    columns = fit_backbone_columns(pl.DataFrame({"c": ["a", "b", None]}), "log")
    assert np.array_equal(inputs(columns, {"c": [None, "a", "b", "new"]}), np.eye(4))


def test_side_numbers_become_ramps_with_flags_for_common_and_missing_values():
    columns = fit_side_columns(pl.DataFrame({"n": [1.0, 8.0, 8.0, 12.0, None]}))
    result = inputs(columns, {"n": [0.0, 8.0, 12.0, 99.0, None, 10.0]})
    # Inputs: 1 to 8, 8 to 12, is 8, is missing.
    up = 2**-0.5
    expected = [[0, 0, 0, 0], [up, 0, 1, 0], [up, up, 0, 0], [up, up, 0, 0], [0, 0, 0, 1]]
    np.testing.assert_allclose(result[:5], expected, rtol=1e-6)
    assert 0.4 < result[5, 1] / up < 0.7


def test_columns_that_never_vary_stay_out_of_the_side_path():
    frame = pl.DataFrame({"same": [1.0, 1.0], "present": [1.0, None], "text": ["a", "a"]})
    assert [column.name for column in fit_side_columns(frame)] == ["present"]


def test_wild_values_give_bounded_inputs():
    wild = [nan, inf, -inf, None, 1e308, -1e308, 5e-324, 0.0]
    cells = {"wild": wild, "empty": pl.Series([None] * 8, dtype=pl.Float64), "flat": [3.0] * 8}
    frame = pl.DataFrame(cells)
    backbones = [fit_backbone_columns(frame, scaling) for scaling in ("log", "minmax")]
    for columns in (*backbones, fit_side_columns(frame)):
        assert np.abs(inputs(columns, dict.fromkeys(cells, wild))).max() <= 10


def test_any_column_name_will_do():
    cells = {"*": [1.0, 2.0], "^x$": ["a", "b"], "count": ["a", "b"], "value": [3.0, 4.0]}
    assert inputs(fit_side_columns(pl.DataFrame(cells)), cells).sum(axis=1).tolist() == [2, 4]


def test_text_in_place_of_a_number_is_refused_by_name():
    columns = fit_backbone_columns(pl.DataFrame({"port": [1.0, 2.0]}), "log")
    with pytest.raises(NidsmapError, match="'port' as a number"):
        inputs(columns, {"port": ["http"]})
