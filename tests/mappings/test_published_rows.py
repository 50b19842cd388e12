"""The mappings of the later datasets against those datasets' own arithmetic."""

from functools import cache

import numpy as np
import polars as pl
import pytest

from nidsmap.data.files import open_files
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.data.transform import apply_plan
from nidsmap.mapping.catalog import Catalog

IDS2018 = "CSE-CIC-IDS2018", "Brute_Force-Web.csv.gz"
CORRECTED = "CICIDS2017-corrected", "BENIGN_5000.csv.gz"
IOMT = "CICIoMT2024", "ARP_Spoofing_test.pcap.csv.gz"
IOT = "CICIoT2023", "sample.csv.gz"


@pytest.fixture(scope="module")
def aligned(shared):
    catalog = Catalog()

    @cache
    def read(name, file_name):
        (file,) = open_files(shared / "data" / name / file_name, catalog.dataset(name))
        return file, pl.concat(read_batches(file, file.present, Tally()))

    def align(data, without=()):
        file, rows = read(*data)
        present = [name for name in file.present if file.layout.fields[name].column not in without]
        return apply_plan(catalog.pairing(data[0], data[0]).plan(file.layout, present), rows)

    return align


@pytest.mark.parametrize(
    ("data", "field", "copies"),
    [
        (IDS2018, "Fwd Pkts/s", []),
        (IDS2018, "Down/Up Ratio", []),
        (IDS2018, "Pkt Len Max", []),
        (IDS2018, "Bwd Pkt Len Mean", ["Bwd Seg Size Avg"]),
        (CORRECTED, "Flow Bytes/s", []),
        (CORRECTED, "Down/Up Ratio", []),
        (CORRECTED, "PSH Flag Count", []),
        (CORRECTED, "RST Flag Count", []),
        (CORRECTED, "Packet Length Variance", []),
        (CORRECTED, "Packet Length Mean", ["Average Packet Size"]),
        (IOMT, "LLC", []),
        (IOMT, "Variance", []),
        (IOMT, "syn_flag_number", []),
        (IOT, "ack_flag_number", []),
        (IOT, "rst_count", []),
        (IOT, "Tot sum", []),
        (IOT, "AVG", ["Tot size"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_column_left_out_is_rebuilt_from_the_others(aligned, data, field, copies):
    real, rebuilt = aligned(data)[field], aligned(data, without=[field, *copies])[field]
    assert real.n_unique() > 2
    assert np.isclose(rebuilt.to_numpy(), real.to_numpy(), rtol=1e-3, equal_nan=True).mean() > 0.99


@pytest.mark.parametrize(
    ("data", "header", "packets"),
    [
        (IDS2018, "Fwd Header Len", "Tot Fwd Pkts"),
        (CORRECTED, "Fwd Header Length", "Total Fwd Packet"),
    ],
)
def test_a_udp_header_counts_eight_bytes(aligned, data, header, packets):
    udp = aligned(data).filter(pl.col("Protocol") == "17")
    assert set(udp[header] / udp[packets]) == {8}
