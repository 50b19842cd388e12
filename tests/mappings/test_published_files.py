"""Every real file aligns: the right layout, and no row, cell or column lost."""

from pathlib import Path

import pytest

from nidsmap.data.files import open_files
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import COMMENT, FILTERED, Tally
from nidsmap.data.transform import apply_plan
from nidsmap.mapping.catalog import Catalog

# The layout of a folder's files, or of one file that differs.
LAYOUTS = {
    "data/AWID2": "csv",
    "data/AWID3": "csv",
    "data/CICIDS2017": "ml",
    "data/CICIDS2017-corrected": "csv",
    "data/CICIoMT2024": "new",
    "data/CICIoT2023": "new-labelled",
    "data/CSE-CIC-IDS2018": "ml",
    "data/IoT-23": "labeled",
    "data/KDD99": "csv",
    "data/NSL-KDD": "text",
    "data/UNSW-NB15": "partition",
    "layouts/Argus": "binetflow",
    "layouts/AWID3": "csv",
    "layouts/CICIDS2017": "ml",
    "layouts/CICIDS2017/85-columns.csv.gz": "flows",
    "layouts/CICIoMT2024": "old",
    "layouts/CICIoT2023": "new",
    "layouts/CSE-CIC-IDS2018": "ml",
    "layouts/IoT-23": "labeled",
    "layouts/NSL-KDD": "arff",
    "layouts/Suricata": "eve",
    "layouts/UNSW-NB15": "raw",
    "layouts/Zeek": "conn",
}
NOT_ROWS = (COMMENT, FILTERED)  # a log's closing line, and its events of other kinds
SENSORS = ("Argus", "Suricata", "Zeek")


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


def faults(catalog, shared, path):
    where = path.relative_to(shared)
    name = where.parts[1]
    (file,) = open_files(path, catalog.dataset(name))
    plan = catalog.pairing("CICIDS2017", name).plan(file.layout, file.present, file.ordered)
    tally = Tally()
    aligned = sum(
        apply_plan(plan, rows, tally).height for rows in read_batches(file, file.present, tally)
    )
    folder = Path(*where.parts[:2]).as_posix()
    expected = LAYOUTS.get(where.as_posix(), LAYOUTS.get(folder))
    found = {
        "wrong layout": file.layout.name != expected and file.layout.name,
        "rows lost": aligned != tally.read or not aligned,
        "skipped": {why: n for why, n in (+tally.skipped).items() if why not in NOT_ROWS},
        "unparseable": dict(+tally.unparseable),
        "undeclared": file.undeclared,
        "unlabelled": name not in SENSORS and tally.unlabelled,
    }
    return {kind: what for kind, what in found.items() if what}


@pytest.mark.parametrize("tree", ["data", "layouts"])
def test_every_file_aligns_whole(catalog, shared, tree):
    paths = sorted(path for path in (shared / tree).rglob("*") if path.is_file())
    assert paths
    found = {str(path.relative_to(shared)): faults(catalog, shared, path) for path in paths}
    assert {name: what for name, what in found.items() if what} == {}
