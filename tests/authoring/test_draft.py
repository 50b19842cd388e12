import random
from datetime import datetime, timedelta

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nidsmap.authoring import draft
from nidsmap.errors import NidsmapError
from nidsmap.workflows.align import align
from nidsmap.workflows.check import check
from nidsmap.workflows.workspace import Workspace
from tests.authoring.drafting import drafted, noise, write_table

ROWS = range(60)
AWKWARD = [
    *("", "null", "no", "<<", "$file", "a", "A", "a_", "_", "a.1", "a b", "a: b", "#a", "a,b"),
    *('"a"', "`a`", "*a", "- a", "größe", "a\nb", "a\u2028b", "\x1b[31m", "protocol", "duration"),
    *("label", "Label", "class", "x" * 1100),
]
TEXTS = st.sampled_from(AWKWARD) | st.text(
    st.characters(codec="utf-8", min_codepoint=1), max_size=8
)
CELLS = st.sampled_from(["1", "-1", "2.5", "?", "tcp", "benign", "10.0.0.1"]) | TEXTS


def checks_and_aligns(folder, result):
    workspace = Workspace(mappings=folder / "mappings")
    assert [d for d in check(workspace, [result.out]).diagnostics if d.severity == "error"] == []
    return align(workspace, "KDD99", "New", folder / "out.parquet", tgt_data=result.data)


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.lists(st.tuples(TEXTS, st.lists(CELLS, min_size=3, max_size=3)), max_size=8))
@example([(name, ["1", name[:9], "3"]) for name in AWKWARD])
def test_any_header_gives_a_draft_that_checks_and_aligns(tmp_path_factory, columns):
    folder = tmp_path_factory.mktemp("any")
    plain = [(f"plain {at}", [7, 2, 5]) for at in range(5)]
    result, _ = drafted(folder, write_table(folder / "rows.csv", plain + columns), accept=0)
    assert checks_and_aligns(folder, result).rows == 3


def test_types_codes_and_identifiers(tmp_path):
    columns = {
        "n": ROWS,
        "peer": [f"10.0.0.{at % 5}" for at in ROWS],
        "SrcPort": [40_000 + size for size in noise(60)],
        "win": [size if size % 3 else -1 for size in noise(60)],
        "hops": [size if size % 4 else "?" for size in noise(60)],
        "drift": [size - 50 for size in noise(60)],
        "colour": ["red", "blue"] * 30,
    }
    fields = drafted(tmp_path, columns)[1].fields
    assert [name for name in fields if not fields[name].is_feature] == ["n", "peer", "SrcPort"]
    assert [fields[name].kind for name in ("hops", "colour")] == ["number", "category"]
    assert (fields["win"].missing, fields["drift"].missing) == (("?", "-1"), ("?",))
    assert not any(field.match for field in fields.values())


@pytest.mark.parametrize(
    ("spell", "unit", "formats"),
    [
        (lambda time: int(time.timestamp() * 1000), "ms", ()),
        (datetime.isoformat, "s", ()),
        (lambda time: f"{time:%d/%m/%Y %H:%M}", "s", ("%d/%m/%Y %H:%M",)),
        (lambda time: f"{time:%m/%d/%Y %I:%M:%S %p}", "s", ("%m/%d/%Y %I:%M:%S %p",)),
    ],
)
def test_a_clock_is_read_in_its_own_form(tmp_path, spell, unit, formats):
    times = [spell(datetime(2024, 3, 4) + timedelta(hours=at)) for at in ROWS]
    _, layout = drafted(tmp_path, {"when": times, "size": noise(60)})
    assert (layout.order, layout.time) == ("time", "when")
    assert (layout.fields["when"].unit, layout.fields["when"].formats) == (unit, formats)


def test_shuffled_rows_have_no_order(tmp_path):
    times = random.Random(0).sample(range(1_700_000_000, 1_700_000_060), 60)
    _, layout = drafted(tmp_path, {"ts": times, "size": noise(60)})
    assert (layout.order, layout.time, layout.fields["ts"].kind) == ("arbitrary", "", "time")


def test_a_folder_of_several_forms_with_and_without_headers(tmp_path):
    columns = {"size": noise(60), "load": noise(60), "label": ["normal", "dos"] * 30}
    write_table(tmp_path / "data/a.csv", columns)
    write_table(tmp_path / "data/b.csv", columns, header=False)
    write_table(tmp_path / "data/c.csv", {"more": noise(60), **columns}, header=False)
    result, _ = drafted(tmp_path, tmp_path / "data")
    assert [file.layout.name for file in result.files] == ["form1", "form1", "form2"]
    assert result.class_rows == {"Benign": 90, "DoS": 90}
    assert checks_and_aligns(tmp_path, result).rows == 180


def test_accept_gives_a_concept_to_one_field_and_guesses_no_unit(tmp_path):
    columns = {name: noise(60) for name in ("fwd_packets", "src_pkts", "elapsed duration")}
    _, layout = drafted(tmp_path, columns | {"proto": [6, 17] * 30}, accept=0)
    assert sorted(field.concept for field in layout.fields.values()) == [
        *("", "", "fwd.packets", "protocol")
    ]
    assert layout.fields["proto"].values["udp"] == ("17",)


def test_a_known_layout_is_noticed_and_can_be_extended(tmp_path, demo_data):
    lines = next((demo_data / "UNSW-NB15").glob("*.csv")).read_text().splitlines()
    rows = [f"{line},{len(line)}".replace("Exploits", "Ransomware") for line in lines[1:]]
    (data := tmp_path / "rows.csv").write_text("\n".join([f"{lines[0]},wobble", *rows]))
    assert drafted(tmp_path / "plain", data)[0].draft.known.dataset == "UNSW-NB15"
    result, layout = drafted(tmp_path, data, extends="unsw_nb15")
    assert [field.name for field in result.draft.fields if not field.inherited] == ["wobble"]
    assert layout.fields["dur"].concept == "flow.duration"
    assert "Ransomware" in layout.label.classes["Malware"]
    assert checks_and_aligns(tmp_path, result).rows == len(rows)


def test_a_draft_that_would_not_compile_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(draft, "draft_text", lambda *_: "nidsmap: 1\ndataset: New\n")
    with pytest.raises(NidsmapError):
        drafted(tmp_path, {"size": noise(9), "load": noise(9)})
    assert not (tmp_path / "mappings").exists()


@pytest.mark.parametrize(
    "path", ["data/AWID3", "layouts/UNSW-NB15/raw-49-headerless.csv.gz", "layouts/Zeek/conn.log"]
)
def test_real_files(tmp_path, shared, path):
    result, _ = drafted(tmp_path, shared / path, accept=0.9)
    assert checks_and_aligns(tmp_path, result).rows >= result.sampled > 0


def test_a_shuffled_row_number_is_an_identifier_and_scaled_bytes_are_numbers(tmp_path):
    dice = random.Random(0)
    columns = {
        "n": dice.sample(range(60), 60),
        "fwd_packets": dice.sample(range(1, 61), 60),
        "Bytes": [f"{at / 10} M" if at % 5 == 0 else at % 7 for at in ROWS],
    }
    result, layout = drafted(tmp_path, columns)
    assert [name for name, f in layout.fields.items() if f.family == "identifier"] == ["n"]
    assert result.draft.fields[2].column.numbers[15] == 1_500_000


def test_headerless_columns_take_known_names_only_with_known_labels(tmp_path, demo_data):
    result, layout = drafted(tmp_path / "known", demo_data / "KDD99", accept=0.8)
    assert layout.fields["src_bytes"].concept and result.draft.known.dataset == "KDD99"
    rows = (demo_data / "KDD99/synthetic.data").read_text().splitlines()
    (other := tmp_path / "other.csv").write_text(
        "".join(f"{r.rsplit(',', 1)[0]},1\n" for r in rows)
    )
    assert drafted(tmp_path / "other", other)[1].columns[4] == "column_5"
