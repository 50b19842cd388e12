"""Working once a distinct value gives what working on every row gives."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from nidsmap.data import expressions
from nidsmap.data.files import open_files
from nidsmap.data.tally import Tally
from nidsmap.data.transform import run_plan
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.index import BUILT_IN


@pytest.mark.parametrize(
    ("src", "tgt"), [("UNSW-NB15", "AWID3"), ("KDD99", "CICIDS2017"), ("NSL-KDD", "UNSW-NB15")]
)
def test_lookups_change_no_value(demo_data, monkeypatch, src, tgt):
    pairing = Catalog(BUILT_IN).pairing(src, tgt)
    file = open_files(demo_data / tgt, pairing.tgt)[0]
    plan = pairing.plan(file.layout, file.present, file.ordered)
    aligned = []
    for fewest in (1, 10**9):
        monkeypatch.setattr(expressions, "LOOKUP_ROWS", fewest)
        aligned.append(pl.concat(run_plan(plan, file, Tally())))
    assert_frame_equal(*aligned, check_exact=True)
    assert aligned[0]["service"].n_unique() > 1
