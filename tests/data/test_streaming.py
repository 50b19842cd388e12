import random
import tempfile

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from nidsmap.data import batches, streaming
from nidsmap.data.files import open_files
from nidsmap.data.tally import Tally
from nidsmap.data.transform import run_plan
from nidsmap.errors import NidsmapError
from tests.support import write_mappings

SOURCE = """
dataset: S
row: flow
fields:
  count: {family: count_rate, exact: fwd.packets}
  gap: {family: temporal, exact: fwd.iat.mean, unit: s}
  nested: {family: count_rate, exact: bwd.packets}
"""
LOG = """
dataset: Log
row: flow
layouts: {{csv: {{order: time, time: at}}}}
fields:
  at: {{family: identifier, type: time}}
  a: {{family: identifier}}
  b: {{family: identifier}}
groups: {{g: {group}, recent: {{last: 3 s}}}}
derived:
  fwd.packets: {{aggregated: count(), over: g, where: "{where}"}}
  fwd.iat.mean: {{aggregated: mean(gap()), over: g}}
  bwd.packets: {{aggregated: max(fwd.packets), over: recent}}
"""


@pytest.mark.parametrize(
    ("group", "where"),
    [
        ("{by: [a], last: 9 s}", "b != 'x'"),
        ("{by: [a], last: 40 rows}", "b != 'x'"),
        ("{between: [[a], [b]], idle: 12 s}", "fwd"),
    ],
)
def test_batches_give_what_the_whole_file_gives(tmp_path, monkeypatch, group, where):
    catalog = write_mappings(tmp_path / "m", s=SOURCE, log=LOG.format(group=group, where=where))
    plan, file = open_log(tmp_path, catalog)
    (whole,) = run_plan(plan, file, Tally())

    batched, heights = in_small_batches(plan, file, monkeypatch)
    assert_frame_equal(batched, whole, check_exact=True)
    assert whole["nested"].max() > 2 and max(heights) < 750


@pytest.mark.parametrize("idle", [5, 1000])
@pytest.mark.parametrize("function", ["sum", "mean", "std", "min", "max", "first", "last"])
def test_a_session_is_carried_as_its_totals(tmp_path, monkeypatch, function, idle):
    log = LOG.format(group=f"{{between: [[a], [b]], idle: {idle} s}}", where="fwd")
    log = log.replace("mean(gap()), over: g", f"{function}(gap()), over: g, where: bwd")
    plan, file = open_log(tmp_path, write_mappings(tmp_path / "m", s=SOURCE, log=log), 500, leaps=0)
    (whole,) = run_plan(plan, file, Tally())

    batched, heights = in_small_batches(plan, file, monkeypatch)
    assert_frame_equal(batched, whole, check_exact=True)
    assert whole["gap"].max() > 0 and max(heights) < 150


def test_an_unusable_temporary_folder_is_named(tmp_path, monkeypatch):
    log = LOG.format(group="{by: [a], last: 9 s}", where="b != 'x'")
    plan, file = open_log(tmp_path, write_mappings(tmp_path / "m", s=SOURCE, log=log))
    monkeypatch.setattr(streaming, "SPOOL_BYTES", 1)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(NidsmapError, match="temporary file"):
        in_small_batches(plan, file, monkeypatch)


def open_log(tmp_path, catalog, rows=1500, leaps=0.3):
    rng, now, lines = random.Random(1), 1000, ["at,a,b"]
    for _ in range(rows):
        now += rng.choice([0, 0, 1, 2])
        at = rng.choices([now, now - 4, now - 150, ""], [90, 8, leaps, 1])[0]
        lines.append(f"{at},{rng.choice(['x', 'y', 'z', 'w', ''])},{rng.choice('xyz')}")
    (tmp_path / "log.csv").write_text("\n".join(lines))
    (file,) = open_files(tmp_path / "log.csv", catalog.dataset("Log"))
    return catalog.pairing("S", "Log").plan(file.layout, file.present, file.ordered), file


def in_small_batches(plan, file, monkeypatch):
    """The aligned rows, and how many rows were held for each batch."""
    monkeypatch.setattr(batches, "BATCH_BYTES", 400)
    monkeypatch.setattr(streaming, "BATCH_ROWS", 50)
    heights, evaluator = [], streaming.Evaluator
    monkeypatch.setattr(
        streaming, "Evaluator", lambda f, s: heights.append(f.height) or evaluator(f, s)
    )
    return pl.concat(run_plan(plan, file, Tally())), heights
