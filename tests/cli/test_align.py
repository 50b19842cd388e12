import polars as pl
import pytest

from tests.golden_files import PAIRS


def align(nidsmap, data, src="CICIDS2017", tgt="AWID3", out="out.csv", *more):
    return nidsmap("align", "--src", src, "--tgt", tgt, "--data", data, "--out", out, *more)


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_aligning_twice_gives_identical_bytes(nidsmap, demo_data, tmp_path, name):
    written = []
    for _ in range(2):
        assert align(nidsmap, demo_data, out=name).status == 0
        written.append((tmp_path / name).read_bytes())
    assert written[0] == written[1]


def test_every_row_is_written_in_order_with_its_label(nidsmap, demo_data):
    more = ("--keep", "id", "--keep", "label", "--json")
    report = align(nidsmap, demo_data, "CICIDS2017", "unsw_nb15", "out.csv", *more).json()
    rows = pl.read_csv("out.csv", infer_schema_length=None)
    assert report["rows"] == rows.height == 600 and report["synthetic"]
    assert rows.columns[:2] == ["Destination Port", "Flow Duration"]
    assert rows.columns[-4:] == ["label", "class", "id", "tgt.label"]
    assert rows["id"].to_list() == list(range(1, 601))
    assert rows["label"].equals(rows["tgt.label"])
    assert ((rows["class"] == "Benign") == (rows["label"] == 0)).all()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--tgt", "AWID33"], "Did you mean `AWID3`?"),
        (["--tgt", "AWID3"], "Put its files in"),
        (["--tgt", "AWID3", "--tgt-data", "gone.csv"], "gone.csv does not exist"),
        (["--tgt", "AWID3", "--tgt-data", "{data}/UNSW-NB15"], "AWID3"),
        (["--tgt", "AWID3", "--data", "{data}", "--keep", "frame.lenn"], "frame.len"),
        (["--tgt", "AWID3", "--mappings", "nowhere"], "nowhere does not exist"),
    ],
)
def test_bad_input_gets_a_message_and_no_output(nidsmap, demo_data, tmp_path, arguments, said):
    arguments = [argument.format(data=demo_data) for argument in arguments]
    done = nidsmap("align", "--src", "KDD99", "--out", "out.csv", *arguments)
    assert (done.status, done.out) == (1, "")
    assert said in done.err and "Traceback" not in done.err
    assert not list(tmp_path.iterdir())


def test_output_never_lands_among_the_inputs(nidsmap, demo_data):
    out = demo_data / "KDD99" / "aligned.csv"
    assert align(nidsmap, demo_data, tgt="KDD99", out=out).status == 1
    assert not out.exists()


ROWS = {"AWID3": 1610, "CICIDS2017": 12001, "KDD99": 494021, "UNSW-NB15": 82332}


@pytest.mark.parametrize(("src", "tgt"), PAIRS)
def test_every_pair_aligns_on_real_rows(nidsmap, shared, src, tgt):
    report = align(nidsmap, shared / "data", src, tgt, "out.parquet", "--json").json()
    assert report["rows"] == ROWS[tgt]
    assert not report["reading"]["skipped"] and not report["reading"]["unparseable"]
    assert report["plans"][0]["counts"]["unreviewed"] == 0
