"""Outputs appear whole or not at all, repeatably, and never harm an input."""

import csv
import errno
import subprocess
import sys

import polars as pl
import pytest

from nidsmap.atomic import atomic_file, atomic_folder
from nidsmap.data.files import open_files
from nidsmap.data.writing import GROUP_ROWS, write_table
from nidsmap.errors import NidsmapError
from tests.data.reading_samples import dataset, save, text

FRAME = pl.DataFrame({"n": [1.0, 2.5, None], "whole": [3.0, -4.0, 0.0], "word": ["a", None, "c"]})
BOTH = pytest.mark.parametrize("name", ["out.csv", "out.parquet"])


@BOTH
def test_bytes_do_not_depend_on_batching(tmp_path, name):
    rows = pl.select(n=pl.int_range(GROUP_ROWS + 5000) / 4).with_columns(
        word=(pl.col("n") % 7).cast(pl.String)
    )
    outputs = set()
    for height in (7001, rows.height):
        assert write_table(rows.iter_slices(height), tmp_path / name, inputs=[]) == rows.height
        outputs.add((tmp_path / name).read_bytes())
    assert len(outputs) == 1
    back = (pl.read_csv if name.endswith("csv") else pl.read_parquet)(tmp_path / name)
    assert back["n"].equals(rows["n"])


def test_csv_has_no_needless_decimals(tmp_path):
    write_table([FRAME], tmp_path / "out.csv", inputs=[])
    assert (tmp_path / "out.csv").read_text() == "n,whole,word\n1,3,a\n2.5,-4,\n,0,c\n"


def test_csv_holds_no_formulas(tmp_path):
    risky, safe = ["=1+1", "+a", "-2+3", "@x", " =1", "\tx"], ["-", "-52", "+1.5e-3", "a=b"]
    write_table([pl.DataFrame({"=name": risky + safe})], tmp_path / "out.csv", inputs=[])
    with (tmp_path / "out.csv").open(newline="") as stream:
        cells = [cell for (cell,) in csv.reader(stream)]
    assert cells == ["'" + cell for cell in ("=name", *risky)] + safe


def test_parquet_remembers_that_it_is_synthetic(tmp_path):
    rows = pl.read_csv(text().encode())
    for synthetic in (False, True):
        write_table([rows], tmp_path / "out.parquet", inputs=[], synthetic=synthetic)
        assert open_files(tmp_path / "out.parquet", dataset())[0].synthetic == synthetic


@BOTH
@pytest.mark.parametrize("fault", [NidsmapError("a bad label"), KeyboardInterrupt()])
def test_a_late_fault_leaves_the_old_output(tmp_path, name, fault):
    def batches():
        yield pl.select(n=pl.int_range(2 * GROUP_ROWS))
        raise fault

    out = save(tmp_path, "old", name)
    with pytest.raises(type(fault)):
        write_table(batches(), out, inputs=[])
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "old")


@BOTH
def test_a_full_disk_is_a_plain_error(tmp_path, name):
    pytest.importorskip("resource")
    script = f"""
import resource, pathlib, polars as pl
from nidsmap.data.writing import write_table, NidsmapError
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
try:
    rows = pl.select(n=pl.int_range(100_000).sqrt())
    write_table([rows] * 9, pathlib.Path({name!r}), inputs=[])
except NidsmapError as error:
    print(error)
"""
    run = subprocess.run([sys.executable, "-Bc", script], cwd=tmp_path, capture_output=True)
    assert run.stdout.startswith(f"Cannot write {name}".encode())
    assert (run.stderr, list(tmp_path.iterdir())) == (b"", [])


def test_an_output_never_becomes_or_replaces_an_input(tmp_path):
    source = save(tmp_path / "data", text())
    (tmp_path / "link.csv").symlink_to(source)
    for out, inputs, cause in [
        (source, [source], "one of the inputs"),
        (tmp_path / "link.csv", [source], "one of the inputs"),
        (source.parent / "new" / "out.csv", [source.parent], "read as data next time"),
        (tmp_path / "out.xlsx", [], ".parquet or .csv"),
    ]:
        with pytest.raises(NidsmapError, match=cause):
            write_table([FRAME], out, inputs=inputs)
    assert (list(source.parent.iterdir()), source.read_text()) == ([source], text())
    assert write_table([FRAME], source.parent / "out.csv", inputs=[source]) == 3


def test_a_folder_appears_whole_and_the_first_run_wins(tmp_path):
    model = tmp_path / "model"
    with pytest.raises(NidsmapError, match="No space left"), atomic_folder(model) as draft:
        save(draft, "half", "new.json")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert not list(tmp_path.iterdir())
    with atomic_folder(model) as first, atomic_folder(model) as second:
        save(first, "new", "first.json")
        save(second, "new", "second.json")
    assert [path.name for path in tmp_path.rglob("*")] == ["model", "second.json"]


def test_a_failed_file_leaves_no_new_folders(tmp_path):
    with pytest.raises(ZeroDivisionError), atomic_file(tmp_path / "a" / "b" / "out") as draft:
        draft.write_text(str(1 / 0))
    assert list(tmp_path.iterdir()) == []
