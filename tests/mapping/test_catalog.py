import pytest

from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.diagnostics import MappingError
from tests.support import write_mappings

MINE = (
    "dataset: Mine\nrow: flow\nfields:\n  ms: {family: temporal, exact: flow.duration, unit: ms}\n"
)


def test_names_ignore_case_and_punctuation():
    assert Catalog().dataset("unsw_nb15").name == "UNSW-NB15"
    assert Catalog().layout("UNSWNB15:RAW").name == "raw"


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(NidsmapError, match="Did you mean `CICIDS2017`"):
        Catalog().dataset("CICIDS217")
    with pytest.raises(NidsmapError, match="partition, raw"):
        Catalog().layout("UNSW-NB15:cooked")


def test_a_users_file_replaces_the_built_in_one(tmp_path):
    catalog = write_mappings(tmp_path, mine=MINE.replace("Mine", "kdd-99"))
    assert list(catalog.layout("KDD99").fields) == ["ms"]


def test_two_files_for_one_dataset_are_an_error(tmp_path):
    with pytest.raises(MappingError, match="same dataset"):
        write_mappings(tmp_path, one=MINE, two=MINE).dataset("Mine")


def test_a_file_that_cannot_name_itself_is_never_skipped(tmp_path):
    with pytest.raises(MappingError, match=r"broken\.yaml"):
        write_mappings(tmp_path, broken="datset: KDD99\n").dataset("KDD99")


def test_a_broken_file_does_not_stop_other_datasets(tmp_path):
    catalog = write_mappings(tmp_path, mine=MINE + "fields: [\n")
    assert catalog.dataset("KDD99").name == "KDD99"
    with pytest.raises(MappingError):
        catalog.dataset("Mine")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60))


@pytest.mark.parametrize(
    ("text", "message"),
    [(BOMB, "expands"), ("x: " + "[" * 50_000, "deep|depth"), ("#" * 1_000_001, "larger")],
    ids=["aliases", "depth", "size"],
)
def test_limits(tmp_path, text, message):
    with pytest.raises(NidsmapError, match=message):
        write_mappings(tmp_path, mine=MINE + text).dataset("Mine")
