"""Three sensors saw one capture, so their mappings must say the same things about it."""

from itertools import combinations

import numpy as np
import polars as pl
import pytest

from nidsmap.data.files import open_files
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.data.transform import apply_plan
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.labels import classes_of
from nidsmap.mapping.planner import Pairing, concept_layout
from nidsmap.mapping.units import factor

ENDS = {
    "Argus": ("SrcAddr", "Sport", "DstAddr", "Dport"),
    "NFStream": ("src_ip", "src_port", "dst_ip", "dst_port"),
    "tshark": (
        "ip.src",
        pl.coalesce("tcp.srcport", "udp.srcport"),
        "ip.dst",
        pl.coalesce("tcp.dstport", "udp.dstport"),
    ),
}
ESSENTIAL = {"flow.duration", "flow.iat.mean"} | {
    f"{side}.{what}"
    for side in ("fwd", "bwd")
    for what in ("packets", "frame_bytes.sum", "iat.mean")
}


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


@pytest.fixture(scope="module")
def captures(shared, catalog):
    folder = shared / "same-capture"
    return {s: open_files(folder / f"{s.lower()}.csv", catalog.dataset(s))[0] for s in ENDS}


def flows(sensor, file, plan, aligned):
    """The exact and aggregated fields at each flow's last row, in an order common to all."""
    ends = pl.read_csv(file.path, infer_schema=False).select(ENDS[sensor]).rows()
    keys = pl.Series("key", [str(sorted([row[:2], row[2:]])) for row in ends])
    last = aligned.with_columns(keys).unique("key", keep="last").sort("key")
    return {f: last[f.name] for f in plan.fields if f.match in ("exact", "aggregated")}


def agreements(tables):
    """For each two sensors, the share of flows on which each field that they share agrees."""
    found = {}
    for a, b in combinations(tables, 2):
        theirs = {field.name: values for field, values in tables[b].items()}
        found[a, b] = {
            field.name: agreement(field, values, theirs[field.name])
            for field, values in tables[a].items()
            if field.name in theirs
        }
    return found


def agreement(field, ours, theirs):
    defined = ours.is_not_null() & theirs.is_not_null()
    ours, theirs = ours.filter(defined).to_numpy(), theirs.filter(defined).to_numpy()
    assert len(ours) > 20, field.name
    if field.kind != "number":
        return (ours == theirs).mean()
    slack = float(factor("ms", field.unit)) if field.family == "temporal" else 0
    return (np.abs(ours - theirs) <= np.maximum(0.01 * np.abs(theirs), slack)).mean()


def poor(found):
    return {
        (pair, name): share
        for pair, shares in found.items()
        for name, share in shares.items()
        if share < 0.95
    }


def test_sensors_agree_on_every_concept_that_they_share(catalog, captures):
    vocabulary, tables = catalog.vocabulary, {}
    for sensor, file in captures.items():
        concepts = concept_layout(vocabulary, vocabulary.concepts, file.layout)
        pairing = Pairing(vocabulary, concepts, catalog.dataset(sensor))
        plan = pairing.plan(file.layout, file.present, file.ordered)
        rows = pl.concat(read_batches(file, file.present, Tally()))
        tables[sensor] = flows(sensor, file, plan, apply_plan(plan, rows))
    found = agreements(tables)
    assert poor(found) == {}
    assert all(shares.keys() >= ESSENTIAL for shares in found.values())


@pytest.mark.parametrize("src", [*ENDS, "UNSW-NB15", "CICIDS2017"])
def test_sensors_agree_once_aligned(catalog, captures, nidsmap, src):
    tables = {}
    for sensor, file in captures.items():
        out = f"{sensor}.parquet"
        run = nidsmap("align", "--src", src, "--tgt", sensor, "--tgt-data", file.path, "--out", out)
        assert run.status == 0, run.err
        plan = catalog.pairing(src, sensor).plan(file.layout, file.present, file.ordered)
        tables[sensor] = flows(sensor, file, plan, pl.read_parquet(out))
    found = agreements(tables)
    assert poor(found) == {}
    assert all(found.values())


@pytest.mark.parametrize(
    ("dataset", "path", "layout"),
    [
        ("Zeek", "layouts/Zeek/conn.log", "conn"),
        ("Zeek", "layouts/Zeek/conn.json.log.gz", "conn"),
        ("IoT-23", "data/IoT-23", "labeled"),
        ("IoT-23", "layouts/IoT-23/comma-separated.csv", "labeled"),
        ("IoT-23", "layouts/IoT-23/pipe-separated.csv", "labeled"),
        ("Suricata", "layouts/Suricata", "eve"),
        ("Argus", "layouts/Argus", "binetflow"),
    ],
)
def test_real_logs_are_read_in_full(shared, catalog, dataset, path, layout):
    (file,) = open_files(shared / path, catalog.dataset(dataset))
    tally = Tally()
    rows = pl.concat(read_batches(file, file.present, tally))
    assert (file.layout.name, tally.unparseable) == (layout, {})
    assert tally.unlabelled == (0 if dataset == "IoT-23" else rows.height)


@pytest.mark.parametrize(
    ("spec", "text", "expected"),
    [
        ("IoT-23", "benign", ["Benign"]),
        ("IoT-23", "Malicious   C&C Torii", ["Botnet"]),
        ("IoT-23", "Malicious C&C-PartOfAHorizontalPortScan", ["Botnet"]),
        ("IoT-23", "Malicious C&C-HeartBeat-FileDownload", ["Botnet"]),
        ("IoT-23", "Malicious Okiru-Attack", ["Botnet"]),
        ("IoT-23", "Malicious PartOfAHorizontalPortScan-Attack", ["Recon"]),
        ("IoT-23", "Malicious FileDownload", ["Malware"]),
        ("IoT-23", "Malicious Attack", ["Attack"]),
        ("IoT-23", "", []),
        ("Argus:binetflow", "flow=From-Botnet-V42-UDP-DNS", ["Botnet"]),
        ("Argus:binetflow", "flow=To-Background-UDP-CVUT-DNS-Server", ["Benign"]),
        ("Argus:binetflow", "", []),
    ],
)
def test_labels_have_their_class_and_an_empty_one_has_none(catalog, spec, text, expected):
    assert classes_of(text, catalog.layout(spec).label) == expected


def test_a_reply_over_ipv6_keeps_its_flow_and_the_responders_port(nidsmap, tmp_path):
    (tmp_path / "packets.tsv").write_text(
        "frame.time_epoch\tframe.len\tip.src\tip.dst\tipv6.src\tipv6.dst\ttcp.srcport\ttcp.dstport\n"
        "1700000000.0\t94\t\t\t2001:db8::1\t2001:db8::2\t4000\t443\n"
        "1700000000.1\t74\t192.0.2.1\t192.0.2.2\t\t\t4000\t22\n"
        "1700000000.2\t86\t\t\t2001:db8::2\t2001:db8::1\t443\t4000\n"
    )
    data = ("--tgt", "tshark", "--tgt-data", "packets.tsv")
    run = nidsmap("align", "--src", "Argus", *data, "--out", "out.parquet")
    assert run.status == 0, run.err
    aligned = pl.read_parquet("out.parquet").select("Dport", "SrcBytes", "DstBytes")
    assert aligned.rows() == [(443, 94, 0), (22, 74, 0), (443, 94, 86)]
