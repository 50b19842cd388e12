"""Finding a dataset's files, and recognising their layout and order."""

import gzip
import pickle
import random

import pytest

from nidsmap.data.files import SYNTHETIC_MARK, locate, open_files
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from tests.data.reading_samples import (
    FIELDS,
    HEADER,
    ROWS,
    dataset,
    field,
    layout,
    read,
    save,
    text,
)


def opened(tmp_path, rows, data=None):
    (file,) = open_files(save(tmp_path, text(rows)), data or dataset())
    return file


def timed(times):
    return [HEADER, *([str(time), *ROWS[0][1:]] for time in times)]


def test_the_folder_is_found_however_it_is_spelt(tmp_path):
    (tmp_path / "cam_PUS").mkdir()
    assert locate(dataset(), tmp_path) == tmp_path / "cam_PUS"
    assert locate(dataset(), tmp_path / "other", tmp_path) == tmp_path


def test_missing_data_says_where_to_get_it_and_put_it(tmp_path):
    with pytest.raises(NidsmapError, match=r"(?s)ask the registrar.*data.Campus"):
        locate(dataset(), tmp_path / "data")
    with pytest.raises(NidsmapError, match="does not exist"):
        locate(dataset(), tmp_path, tmp_path / "absent.csv")
    with pytest.raises(NidsmapError, match="no data files"):
        open_files(tmp_path, dataset())


def test_a_folder_is_read_in_natural_order_with_mixed_layouts(tmp_path):
    short = layout(FIELDS[2:], name="short", order="arbitrary", time="")
    for name in ("b_10.csv", "a/z.txt", "B_2.csv"):
        save(tmp_path, text(), name)
    save(tmp_path, text(row[2:] for row in (HEADER, *ROWS)), "c")
    for name in ("README.txt", ".hidden.csv", ".git/x.csv", "notes.txt", "a/paper.pdf", "~$b.csv"):
        save(tmp_path, "Taken in the spring of 2024, on the east campus.\n", name)
    files = open_files(tmp_path, dataset(layout(), short))
    assert {file.root for file in files} == {tmp_path}
    assert [(file.name, file.layout.name) for file in files] == [
        ("a/z.txt", "full"),
        ("B_2.csv", "full"),
        ("b_10.csv", "full"),
        ("c", "short"),
    ]


@pytest.mark.parametrize("name", ["more.csv", "more.txt", "more.dat", "license_server.csv"])
def test_a_stray_table_is_never_passed_over(tmp_path, name):
    save(tmp_path, text())
    save(tmp_path, "price,weight,sent\n1,2,3\n4,5,6\n", name)
    with pytest.raises(NidsmapError, match=f"{name} does not look like Campus.*'price'"):
        open_files(tmp_path, dataset())


def test_a_file_beside_its_own_archive_is_refused(tmp_path):
    save(tmp_path, text())
    save(tmp_path, gzip.compress(text().encode()), "flows.csv.gz")
    with pytest.raises(NidsmapError, match="same file"):
        open_files(tmp_path, dataset())


def test_headerless_files_must_fit(tmp_path):
    with pytest.raises(NidsmapError, match=r"no header and 4 columns.*have 7"):
        opened(tmp_path, [row[:4] for row in ROWS])
    with pytest.raises(NidsmapError, match="need a header"):
        opened(tmp_path, ROWS, dataset(layout()))
    with pytest.raises(NidsmapError, match="should hold numbers"):
        opened(tmp_path, [row[1:] for row in ROWS])
    assert not opened(tmp_path, [row[:-1] for row in ROWS]).labelled


def test_columns_are_accounted_for(tmp_path):
    file = opened(tmp_path, [["Unnamed: 0", *HEADER[1:], "site"], ["0", *ROWS[0][1:], "east"]])
    assert file.present == {"client", "proto", "Flow ms", "sent", "sent.1"}
    assert (file.undeclared, file.labelled) == (("site",), True)
    assert pickle.loads(pickle.dumps(file)) == file


def test_a_subset_of_columns_is_a_sample_unless_declared(tmp_path):
    more = (*FIELDS, field("extra"))
    sample = opened(tmp_path, timed(range(9)), dataset(layout(more)))
    assert not sample.ordered
    assert "lacks 1" in sample.order_note
    assert opened(tmp_path, timed(range(9)), dataset(layout(more, optional=("extra",)))).ordered
    assert opened(tmp_path, [row[:-1] for row in timed(range(9))]).clocked


def test_the_clock_tells_a_log_from_a_shuffle(tmp_path):
    chance = random.Random(0)
    log = [at - chance.expovariate(0.2) for at in range(500)]
    assert opened(tmp_path, timed(log)).clocked
    assert "reverse" in opened(tmp_path, timed(range(50, 0, -1))).order_note
    for times in (log, [at // 100 for at in range(500)]):
        file = opened(tmp_path, timed(chance.sample(times, 500)))
        assert (file.ordered, file.clocked) == (False, False)
        assert "shuffled" in file.order_note


def test_order_without_a_clock_is_taken_on_trust(tmp_path):
    file = opened(tmp_path, timed(range(50, 0, -1)), dataset(layout(time="")))
    assert (file.ordered, file.clocked, file.order_note) == (True, False, "")


def test_the_synthetic_mark_reaches_two_levels_down(tmp_path):
    save(tmp_path, "Generated.", SYNTHETIC_MARK)
    for name in ("1.csv", "a/b/2.csv", "a/b/c/3.csv"):
        save(tmp_path, text(), name)
    assert [file.synthetic for file in open_files(tmp_path, dataset())] == [True, True, False]


@pytest.mark.parametrize(
    ("place", "rows", "clocked"),
    [
        ("data/AWID3", 1610, False),
        ("data/CICIDS2017", 12_001, False),
        ("layouts/UNSW-NB15", 23_400, True),
    ],
)
def test_real_files_are_read_whole(shared, place, rows, clocked):
    data = Catalog(None).dataset((shared / place).name)
    found, tally = read(shared / place, data)
    assert (found.height, tally.unlabelled, tally.warnings()) == (rows, 0, [])
    assert {file.clocked for file in open_files(shared / place, data)} == {clocked}


def test_the_digest_follows_the_content(tmp_path):
    first = opened(tmp_path / "a", timed([1, 2])).digest()
    assert opened(tmp_path / "b", timed([1, 2])).digest() == first
    assert opened(tmp_path / "a", timed([1, 3])).digest() != first
