"""The built-in mappings against the datasets' own rows."""

import numpy as np
import polars as pl
import pytest

from nidsmap.data.columns import CLASS
from nidsmap.data.files import open_files
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.data.transform import apply_plan
from nidsmap.mapping.catalog import Catalog

CICIDS = "CICIDS2017", "data/CICIDS2017"
PARTITION = "UNSW-NB15", "data/UNSW-NB15"
RAW = "UNSW-NB15", "layouts/UNSW-NB15/raw-49-time-ordered.csv.gz"
AWID = "AWID3", "data/AWID3"
KDD = "KDD99", "data/KDD99"


class Sample:
    def __init__(self, catalog, name, path):
        self.catalog, self.name = catalog, name
        (self.file,) = open_files(path, catalog.dataset(name))
        self.rows = pl.concat(read_batches(self.file, self.file.present, Tally()))

    def aligned(self, src, tally=None, without=()):
        present = self.file.present - set(without)
        plan = self.catalog.pairing(src, self.name).plan(
            self.file.layout, present, self.file.ordered
        )
        return apply_plan(plan, self.rows, tally)


@pytest.fixture(scope="module")
def sample(shared):
    catalog, read = Catalog(), {}

    def get(name, path):
        if path not in read:
            read[path] = Sample(catalog, name, shared / path)
        return read[path]

    return get


@pytest.mark.parametrize(
    ("data", "field", "copies"),
    [
        (CICIDS, "Flow Bytes/s", []),
        (CICIDS, "Flow Packets/s", []),
        (CICIDS, "Bwd Packets/s", []),
        (CICIDS, "Flow IAT Mean", []),
        (CICIDS, "Fwd IAT Mean", []),
        (CICIDS, "Bwd IAT Total", []),
        (CICIDS, "Down/Up Ratio", []),
        (CICIDS, "Min Packet Length", []),
        (CICIDS, "Max Packet Length", []),
        (CICIDS, "Bwd Packet Length Mean", ["Avg Bwd Segment Size"]),
        (PARTITION, "smean", []),
        (PARTITION, "tcprtt", []),
        (PARTITION, "rate", []),
        (PARTITION, "sload", []),
        (PARTITION, "dload", []),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_column_left_out_is_rebuilt_from_the_others(sample, data, field, copies):
    """Holds only if each column's concept, unit and undefined value are as declared."""
    real = sample(*data)
    rebuilt = real.aligned(real.name, without=[field, *copies])[field]
    # The publishers rounded some columns, to whole bytes or to three digits.
    agree = np.isclose(rebuilt.to_numpy(), real.rows[field].to_numpy(), rtol=0.02, equal_nan=True)
    if data == PARTITION:
        # In some flows of a few microseconds, the published rates contradict the duration.
        agree = agree[real.rows["dur"].to_numpy() > 1e-3]
    assert real.rows[field].n_unique() > 2
    assert agree.mean() > 0.99


def test_a_syn_scan_shows_in_the_column_named_psh(sample):
    aligned = sample(*CICIDS).aligned("AWID3").filter(pl.col(CLASS) == "Recon")
    assert aligned["tcp.flags.syn"].mean() > 0.99
    assert aligned["tcp.flags.push"].sum() == 0


def test_unsw_sizes_have_ip_headers_and_no_ethernet_header(sample):
    tcp = sample(*PARTITION).rows.filter(pl.col("proto") == "tcp")
    assert 40 <= tcp["smean"].min() < 54


def test_unsw_ltm_counts_span_one_second(sample):
    same_second = pl.len().over("dstip", "Ltime")
    assert sample(*RAW).rows.select((same_second == pl.col("ct_dst_ltm")).mean()).item() > 0.8


def test_kdd_error_rates_count_the_states_that_the_vocabulary_lists(sample):
    alone = sample(*KDD).rows.filter(pl.col("count") == 1, pl.col("protocol_type") == "tcp")
    states = {
        rate: set(alone.filter(pl.col(rate) == 1)["flag"])
        for rate in ("serror_rate", "rerror_rate")
    }
    assert states == {
        "serror_rate": {"S0", "S1", "S2", "S3", "SH"},
        "rerror_rate": {"REJ", "RSTO", "RSTR", "RSTOS0"},
    }


def test_awid_frame_bodies_have_the_sizes_that_the_standard_fixes(sample):
    real = sample(*AWID)
    kinds = zip(real.rows["wlan.fc.type"], real.rows["wlan.fc.subtype"], strict=True)
    bodies = set(zip(kinds, real.aligned("CICIDS2017")["Max Packet Length"], strict=True))
    deauthentication, null_data, qos_null, ack = ("0", "12"), ("2", "4"), ("2", "12"), ("1", "13")
    expected = {deauthentication: 2, null_data: 0, qos_null: 0, ack: 0}
    assert {(kind, size) for kind, size in bodies if kind in expected} == set(expected.items())


def test_every_kdd_service_and_state_is_listed(sample):
    tally = Tally()
    sample(*KDD).aligned("UNSW-NB15", tally)
    assert tally.unlisted == {}
