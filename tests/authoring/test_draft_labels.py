import pytest

from nidsmap.authoring import profile
from nidsmap.authoring.draft_classes import Sorter
from tests.authoring.drafting import drafted, noise, write_table


def labelled(folder, **columns):
    rows = len(next(iter(columns.values())))
    return drafted(folder, {"size": noise(rows), "load": noise(rows), **columns})


@pytest.mark.parametrize(
    "text",
    ["abnormal", "not normal", "non-benign", "!normal", "background", "unknown", "0", "benign?dos"],
)
def test_a_doubtful_text_is_never_benign(text):
    assert Sorter([]).class_of(text) != "Benign"


def test_values_are_sorted_and_doubtful_ones_are_named(tmp_path):
    values = ["Normal.", "DDoS-UDP", "DoS Hulk", "port_scan", "neptune", "Background", "a*"]
    result, layout = labelled(tmp_path, what=values)
    assert layout.label.classes == {
        "Benign": ("Normal.",),
        "DoS": ("DoS Hulk", "neptune"),
        "DDoS": ("DDoS-UDP",),
        "Recon": ("port_scan",),
        "Attack": ("Background", "(a)"),
    }
    assert "'Background', 'a*'" in result.draft.doubts[0]


@pytest.mark.parametrize(
    ("name", "values", "benign"),
    [
        ("label", [0, 1, 1], ("0",)),
        ("is_attack", ["True", "False", "False"], ("False",)),
        ("is_benign", [0, 1, 1], ("1",)),
        ("label", [0, 1, 2], None),
        ("label", [-1, 1, 1], None),
    ],
)
def test_only_truth_values_say_which_code_is_benign(tmp_path, name, values, benign):
    assert labelled(tmp_path, **{name: values})[1].label.classes.get("Benign") == benign


def test_other_answers_are_no_fields(tmp_path):
    _, layout = labelled(tmp_path, label=[0, 1, 1], attack_type=["normal", "dos", "xss"])
    assert (layout.label.columns, layout.label.also) == (("attack_type",), ("label",))
    assert list(layout.fields) == ["size", "load"]


def test_an_empty_attack_name_is_benign_only_on_another_columns_word(tmp_path):
    result, _ = labelled(tmp_path, label=[0, 1, 1, ""], attack_type=["", "dos", "", ""])
    assert result.class_rows == {"Benign": 1, "DoS": 1, "Attack": 1}


def test_a_rare_label_beyond_the_sample_is_listed(tmp_path, monkeypatch):
    monkeypatch.setattr(profile, "SCANNED_CELLS", 1)
    monkeypatch.setattr(profile, "_BATCH_BYTES", 1000)
    _, layout = labelled(tmp_path, label=["benign"] * 2000 + ["worm"])
    assert layout.label.classes["Malware"] == ("worm",)


@pytest.mark.parametrize(
    ("names", "classes"),
    [
        (["Benign_test.pcap", "SYN_Flood"], {"Benign": ("Benign_test",), "DoS": ("SYN_Flood",)}),
        (["monday", "tuesday"], None),
    ],
)
def test_file_names_are_labels_when_they_say_so(tmp_path, names, classes):
    for name in names:
        write_table(tmp_path / "data" / f"{name}.csv", {"size": noise(9), "load": noise(9)})
    label = drafted(tmp_path, tmp_path / "data")[1].label
    assert (label and label.classes) == classes


def test_copies_of_the_label_are_no_fields_but_a_telling_measurement_is(tmp_path):
    kinds = [at * 7 % 3 for at in range(90)]
    result, layout = labelled(
        tmp_path,
        verdict=[("normal", "dos", "scan")[kind] for kind in kinds],
        enc=kinds,
        bad=[int(kind > 0) for kind in kinds],
        phase=["ab"[at % 2] if kind else "" for at, kind in enumerate(kinds)],
        label_tactic=["x", "y"] * 45,
        label_count=noise(90),
        dst_port=[(443, 80, 22)[kind] for kind in kinds],
    )
    assert layout.label.columns == ("verdict",)
    assert list(layout.fields) == ["size", "load", "label_count", "dst_port"]
    assert "'enc', 'bad', 'phase'" in result.draft.doubts[0]


def test_a_truth_column_settles_a_label_that_does_not_say(tmp_path):
    result, _ = labelled(tmp_path, label=[0, 0, 1], attack_type=["benign", "background", "dos"])
    assert result.class_rows == {"Benign": 2, "DoS": 1}


def test_zero_is_benign_among_codes_when_it_is_the_commonest(tmp_path):
    result, layout = labelled(tmp_path, target=[0, 0, 1, 2])
    assert layout.label.classes == {"Benign": ("0",), "Attack": ("1", "2")}
    assert "commonest" in result.draft.doubts[0]


def test_the_last_truth_column_of_a_headerless_file_is_offered_as_its_label(tmp_path):
    data = write_table(tmp_path / "a.csv", {"a": noise(9), "b": [0, 0, 1] * 3}, header=False)
    result, _ = drafted(tmp_path, data)
    assert result.class_rows == {"Benign": 6, "Attack": 3}
    assert "last column" in result.draft.doubts[0]
