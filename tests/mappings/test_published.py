"""Decisions in the mappings of datasets that share an extractor with another."""

import pytest

from nidsmap.data.files import open_files
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.labels import classes_of

WIDTHS = {
    "NSL-KDD": 43,
    "NSL-KDD:arff": 42,
    "CSE-CIC-IDS2018": 80,
    "CSE-CIC-IDS2018:flows": 84,
    "CICIDS2017-corrected": 91,
    "CICIoMT2024": 39,
    "CICIoMT2024:new-labelled": 40,
    "CICIoMT2024:old": 45,
    "CICIoMT2024:old-labelled": 46,
    "CICIoT2023": 39,
    "CICIoT2023:new-labelled": 40,
    "CICIoT2023:old": 47,
    "AWID2": 155,
}


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


def planned(catalog, src, tgt, without=()):
    layout = catalog.layout(tgt)
    present = [name for name, field in layout.fields.items() if field.column not in without]
    plan = catalog.pairing(src, layout.dataset).plan(layout, present)
    return {field.name: field for field in plan.fields}


@pytest.mark.parametrize(("spec", "width"), WIDTHS.items())
def test_a_layout_is_as_wide_as_published_and_all_reviewed(catalog, spec, width):
    assert len(catalog.layout(spec).columns) == width
    assert all(field.reviewed for field in planned(catalog, spec, "UNSW-NB15").values())


@pytest.mark.parametrize(("spec", "width"), WIDTHS.items())
def test_a_header_picks_its_own_layout(catalog, tmp_path, spec, width):
    layout = catalog.layout(spec)
    path = tmp_path / "Benign.csv"
    path.write_text(f"{','.join(layout.columns)}\n{','.join('1' * width)}\n")
    (file,) = open_files(path, catalog.dataset(layout.dataset))
    assert (file.layout.name, file.undeclared) == (layout.name, ())


@pytest.mark.parametrize(
    ("src", "tgt", "lacks"),
    [
        ("KDD99", "NSL-KDD", []),
        ("CICIoMT2024", "CICIoT2023:new-labelled", []),
        ("CICIoT2023", "CICIoMT2024", []),
        ("CICIoMT2024:old", "CICIoT2023:old", ["IGMP"]),
        ("CICIoT2023:old", "CICIoMT2024:old-labelled", ["flow_duration", "urg_count"]),
    ],
)
def test_one_form_of_one_extractor_matches_exactly(catalog, src, tgt, lacks):
    matches = {name: field.match for name, field in planned(catalog, src, tgt).items()}
    inexact = {name: match for name, match in matches.items() if match != "exact"}
    assert inexact == dict.fromkeys(lacks, "zero_fill")


@pytest.mark.parametrize(
    ("src", "tgt", "name"),
    [
        *(
            ("CICIoT2023", "CICIoMT2024:old", name)
            for name in ("Header_Length", "IAT", "Number", "ack_count", "Tot sum")
        ),
        ("CICIoMT2024:old", "CICIoT2023", "Variance"),
        ("CICIDS2017", "CICIDS2017-corrected", "SYN Flag Count"),
        ("CICIDS2017-corrected", "CICIDS2017", "SYN Flag Count"),
        ("CICIDS2017-corrected", "CICIDS2017", "Subflow Fwd Bytes"),
    ],
)
def test_an_equal_name_with_another_meaning_is_not_matched(catalog, src, tgt, name):
    assert planned(catalog, src, tgt)[name].match == "zero_fill"


def test_the_old_duration_is_a_time_to_live(catalog):
    field = planned(catalog, "CICIoT2023", "CICIoMT2024:old")["Time_To_Live"]
    assert (field.match, field.reads) == ("exact", ("Duration",))


def test_the_window_size_leaks_until_it_is_divided_out(catalog):
    dropped = ("syn_flag_number", "AVG", "Tot size")
    fields = planned(catalog, "CICIoMT2024", "CICIoT2023", without=dropped)
    leaking = {name for name, field in fields.items() if field.leaks}
    assert leaking == {"Number", "Tot sum", "ack_count", "syn_count", "fin_count", "rst_count"}
    assert all("new.Number" in fields[name].reads for name in dropped)


@pytest.mark.parametrize(
    ("dataset", "text", "expected"),
    [
        ("NSL-KDD", "anomaly", "Attack"),
        ("CSE-CIC-IDS2018", "DDoS attacks-LOIC-HTTP", "DDoS"),
        ("CSE-CIC-IDS2018", "DoS attacks-SlowHTTPTest", "DoS"),
        ("CSE-CIC-IDS2018", "Infilteration", "Infiltration"),
        ("CICIDS2017-corrected", "DoS Hulk - Attempted", "Benign"),
        ("CICIDS2017-corrected", "Web Attack - XSS - Attempted", "Benign"),
        ("CICIDS2017-corrected", "Infiltration - Portscan", "Recon"),
        ("CICIoMT2024", "TCP_IP-DDoS-UDP3_train", "DDoS"),
        ("CICIoMT2024", "MQTT-DoS-Publish_Flood_train", "DoS"),
        ("CICIoT2023", "DDOS-RSTFINFLOOD", "DDoS"),
        ("CICIoT2023", "DoS-SYN_Flood7", "DoS"),
        ("CICIoT2023", "VulnerabilityScan", "Recon"),
        ("AWID2", "cafe_latte", "Spoofing"),
        ("AWID2", "flooding", "DoS"),
    ],
)
def test_a_label_has_one_class(catalog, dataset, text, expected):
    assert classes_of(text, catalog.layout(dataset).label) == [expected]
