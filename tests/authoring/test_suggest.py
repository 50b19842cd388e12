import datetime

import numpy as np
import polars as pl
import pytest

from nidsmap.authoring.suggest import Suggester
from nidsmap.mapping.catalog import Catalog

ROWS = 300


@pytest.fixture(scope="module")
def suggester():
    """Knows the vocabulary and no dataset."""
    catalog = Catalog()
    return Suggester(catalog, leave_out=catalog.names())


@pytest.fixture(scope="module")
def informed():
    return Suggester(Catalog())


@pytest.fixture
def random():
    return np.random.default_rng(0)


def first(suggester, columns, row=None):
    """Each column's first suggestion or None, from a list of names or a dict of cells."""
    cells = pl.DataFrame(columns).to_dict() if isinstance(columns, dict) else None
    found = suggester.suggest(list(columns), cells, row)
    return {name: some[0] if some else None for name, some in found.items()}


@pytest.mark.parametrize(
    ("name", "concept", "unit"),
    [
        ("Total Backward Packets", "bwd.packets", "packet"),
        ("numPktsRcvd", "bwd.packets", "packet"),
        ("c2s_payload_bytes", "fwd.payload.sum", "B"),
        ("reverseOctetTotalCount", "bwd.ip_bytes.sum", "B"),
        ("SRC_TO_DST_IAT_STDDEV_MS", "fwd.iat.std", "ms"),
        ("max_biat_usec", "bwd.iat.max", "us"),
        ("duration_in_ms", "flow.duration", "ms"),
        ("dttl", "bwd.ttl", "hop"),
        ("ipkt", "fwd.packets", "packet"),
        ("L4_DST_PORT", "dst.port", "1"),
        ("ip_kbps", "flow.ip_bytes.rate", "kbit/s"),
    ],
)
def test_a_name_gives_a_concept_and_a_unit(suggester, name, concept, unit):
    got = first(suggester, [name])[name]
    assert (got.concept, got.unit) == (concept, unit)
    assert got.reason


def test_names_that_only_resemble_a_concept_get_nothing(suggester):
    names = ["NAT Source Port", "DNS_TTL_ANSWER", "fwd_iat_median", "NUM_PKTS_128_TO_256_BYTES"]
    names += ["src_mac", "flow_start_ms", "Flags", "pktAsm", "Label", "x17", "", "流量"]
    assert first(suggester, names) == dict.fromkeys(names)


def test_a_files_habits_say_what_its_words_mean(suggester):
    tstat = first(suggester, ["c_pkts_all", "c_port", "s_pkts_all"])
    assert tstat["s_pkts_all"].concept == "bwd.packets"
    ipfix = first(suggester, ["packetTotalCount", "reversePacketTotalCount"])
    assert ipfix["packetTotalCount"].concept == "fwd.packets"


def test_a_packets_port_is_not_its_flows(suggester):
    names = ["frame.len", "ip.ttl", "tcp.len", "tcp.dstport", "udp.dstport"]
    assert suggester.grain(names) == "packet"
    assert first(suggester, names)["udp.dstport"].concept == "packet.udp.dst.port"
    assert first(suggester, ["dst_port"], "packet")["dst_port"].concept == "packet.dst.port"
    assert first(suggester, ["dst_port"], "flow")["dst_port"].concept == "dst.port"


def test_a_guessed_unit_layer_side_or_claimant_is_never_confident(suggester):
    names = ["duration", "src_bytes", "pkts_in", "syn_count", "sport", "source_port"]
    assert all(got.score < 0.9 for got in first(suggester, names).values())


def test_values_out_of_range_silence_a_name(suggester, random):
    got = first(suggester, {"src_ttl": random.integers(300, 9000, ROWS), "dst_ttl": [64] * ROWS})
    assert got["src_ttl"] is None
    assert got["dst_ttl"].concept == "bwd.ttl"


def test_values_speak_for_columns_whose_names_do_not(suggester):
    got = first(
        suggester,
        {"q": ["TCP", "UDP", "TCP"] * 40, "z": [80, 443, 53] * 40, "w": ["S0", "SF", "REJ"] * 40},
    )
    assert [each.concept for each in got.values()] == ["protocol", "dst.port", "connection.state"]
    assert got["q"].values == {"tcp": ("TCP",), "udp": ("UDP",)}


@pytest.mark.parametrize(("unit", "scale"), [("s", 1), ("ms", 1e3), ("us", 1e6)])
def test_a_rate_fixes_the_unit_of_the_duration(suggester, random, unit, scale):
    packets, seconds = random.integers(2, 90, ROWS), random.uniform(0.1, 30, ROWS)
    columns = {"packets": packets, "duration": seconds * scale, "pps": packets / seconds}
    got = first(suggester, columns)["duration"]
    assert (got.unit, got.unit_known) == (unit, True)
    assert got.score >= 0.9


def test_arithmetic_tells_bits_from_bytes_and_finds_a_nameless_total(suggester, random):
    sent, received = random.integers(1, 90, (2, ROWS))
    size, seconds = random.integers(100, 9000, ROWS), random.uniform(0.1, 30, ROWS)
    columns = {"spkts": sent, "dpkts": received, "v3": sent + received, "duration_sec": seconds}
    got = first(suggester, columns | {"ip_bytes": size, "ip_throughput": 8 * size / seconds})
    assert got["v3"].concept == "flow.packets"
    assert (got["ip_throughput"].concept, got["ip_throughput"].unit) == (
        "flow.ip_bytes.rate",
        "bit/s",
    )


@pytest.mark.parametrize(
    ("layer", "smallest"), [("payload", 0), ("ip_bytes", 40), ("frame_bytes", 54)]
)
def test_the_smallest_packets_give_the_layer(suggester, random, layer, smallest):
    packets = random.integers(1, 9, ROWS)
    size = packets * random.choice([smallest, 300, 1200], ROWS)
    got = first(suggester, {"src_pkts": packets, "src_bytes": size})
    assert got["src_bytes"].concept == f"fwd.{layer}.sum"


@pytest.mark.parametrize(("asker", "answerer"), [("in", "out"), ("out", "in")])
def test_the_side_that_always_has_packets_is_the_initiator(suggester, random, asker, answerer):
    asked, answered = random.integers(1, 9, ROWS), random.integers(0, 3, ROWS)
    got = first(suggester, {f"pkts_{asker}": asked, f"pkts_{answerer}": answered})
    assert got[f"pkts_{asker}"].concept == "fwd.packets"
    assert got[f"pkts_{answerer}"].concept == "bwd.packets"


def test_a_known_extractors_faults_carry_over_unless_the_values_deny_them(informed, random):
    fields = Catalog().dataset("CSE-CIC-IDS2018").layouts[0].fields.values()
    names = [field.column for field in fields]

    def meaning(most):
        cells = {n: pl.Series(random.integers(0, most + 1, ROWS)) for n in names if "Flag Cnt" in n}
        return informed.suggest(names, cells)["PSH Flag Cnt"][0].concept

    assert meaning(most=1) == "flow.syn.first"
    assert meaning(most=6) == "flow.psh.count"


@pytest.mark.parametrize(
    "cells",
    [
        [],
        [None] * 50,
        [True, False] * 25,
        [float("inf"), float("nan")] * 25,
        ["-", "n/a"] * 25,
        [datetime.datetime(2020, 1, 1)] * 50,
        [[1, 2]] * 50,
        [b"\xff"] * 50,
    ],
    ids=["no rows", "null", "boolean", "infinite", "blank", "date", "list", "binary"],
)
def test_odd_cells_leave_the_names_to_speak(suggester, cells):
    names = ["spkts", "dpkts", "sbytes", "duration", "proto", "src_ip", "syn_count", "other"]
    got = first(suggester, dict.fromkeys(names, cells))
    assert got["spkts"].concept == "fwd.packets"
    assert got["other"] is None


def test_a_column_with_no_concept_still_has_a_family(suggester):
    assert suggester.family("fwd_iat_median") == "temporal"
    assert suggester.family("peer", pl.Series(["10.0.0.1", "10.0.0.2"])) == "identifier"
