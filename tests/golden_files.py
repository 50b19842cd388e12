"""What the files in golden/ should hold. `make golden` rewrites them."""

import tempfile
from contextlib import chdir
from functools import cache, partial
from itertools import permutations
from pathlib import Path

import polars as pl

from nidsmap.mapping.coverage import state
from nidsmap.report.coverage import explanation, pair_title
from nidsmap.report.diagnostics import check_view
from nidsmap.workflows.align import align
from nidsmap.workflows.check import check
from nidsmap.workflows.workspace import Workspace

GOLDEN = Path(__file__).resolve().parents[1] / "golden"
PAIRS = list(permutations(["AWID3", "CICIDS2017", "KDD99", "UNSW-NB15"], 2))


@cache
def workspace():
    return Workspace(data=GOLDEN / "inputs", mappings=GOLDEN.parent / "mappings")


def plan_text(src, tgt):
    plan = workspace().catalog.pairing(src, tgt).plan()
    width = max(len(field.name) for field in plan.fields)
    lines = [
        f"{f.name:{width}}  {f.family:10}  {state(f):10}  {explanation(f)}" for f in plan.fields
    ]
    return "\n".join([pair_title(plan), "", *lines, ""])


def aligned_text(src, tgt):
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "aligned.parquet"
        align(workspace(), src, tgt, out)
        rows = pl.read_parquet(out)
    # Ten digits, since the last ones may differ between processors.
    digits = pl.col(pl.Float64).map_elements(lambda x: f"{x:.10g}", return_dtype=pl.String)
    return rows.with_columns(digits).write_csv()


def diagnosed_codes():
    return sorted({path.name.partition(".")[0] for path in GOLDEN.glob("diagnostics/*.yaml")})


def diagnostic_text(code):
    with chdir(GOLDEN / "diagnostics"):
        data = Path(f"{code}.csv")
        files = sorted(Path().glob(f"{code}.*yaml"))
        checked = check(Workspace(), files, tgt_data=data if data.exists() else None)
    checked.unread.clear()
    return check_view(checked).plain + "\n"


def expected_files():
    """Each golden file's name, and the function that makes its text."""
    files = {}
    for src, tgt in PAIRS:
        name = f"{tgt}-to-{src}".lower()
        files[f"plans/{name}.txt"] = partial(plan_text, src, tgt)
        files[f"aligned/{name}.csv"] = partial(aligned_text, src, tgt)
    for code in diagnosed_codes():
        files[f"diagnostics/{code}.txt"] = partial(diagnostic_text, code)
    return files


if __name__ == "__main__":
    for name, make in expected_files().items():
        (GOLDEN / name).parent.mkdir(exist_ok=True)
        (GOLDEN / name).write_text(make(), encoding="utf-8")
