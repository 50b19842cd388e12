import random

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from nidsmap.data import batches, streaming
from nidsmap.data.files import open_files
from nidsmap.data.tally import Tally
from nidsmap.data.transform import run_plan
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
    rng, now, lines = random.Random(1), 1000, ["at,a,b"]
    for _ in range(1500):
        now += rng.choice([0, 0, 1, 2])
        at = rng.choices([now, now - 4, now - 150, ""], [90, 8, 0.3, 1])[0]
        lines.append(f"{at},{rng.choice(['x', 'y', 'z', 'w', ''])},{rng.choice('xyz')}")
    (tmp_path / "log.csv").write_text("\n".join(lines))
    (file,) = open_files(tmp_path / "log.csv", catalog.dataset("Log"))
    plan = catalog.pairing("S", "Log").plan(file.layout, file.present, file.ordered)
    (whole,) = run_plan(plan, file, Tally())

    monkeypatch.setattr(batches, "BATCH_BYTES", 400)
    monkeypatch.setattr(streaming, "BATCH_ROWS", 50)
    heights, evaluator = [], streaming.Evaluator
    monkeypatch.setattr(
        streaming, "Evaluator", lambda f, s: heights.append(f.height) or evaluator(f, s)
    )
    assert_frame_equal(pl.concat(run_plan(plan, file, Tally())), whole, check_exact=True)
    assert whole["nested"].max() > 2 and max(heights) < 750
