"""Score the suggester on each dataset's real rows, with that dataset and its relatives left out.

NIDSMAP_DATA=data python benchmarks/suggestions.py [--coma PYTHON] [--misses] [--names] [DATASET...]
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from nidsmap.authoring.suggest import Suggester, Suggestion
from nidsmap.data.datafile import DataFile
from nidsmap.data.files import open_files
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.model import Field
from nidsmap.mapping.names import dataset_key
from nidsmap.mapping.units import parse_unit

ROWS = 2000
COMA_ROWS = 200
EXTRACTORS = [
    {"KDD99", "NSL-KDD"},
    {"UNSW-NB15", "Argus"},
    {"CICIDS2017", "CICIDS2017-corrected", "CSE-CIC-IDS2018"},
    {"AWID2", "AWID3", "tshark"},
    {"CICIoMT2024", "CICIoT2023"},
    {"Zeek", "IoT-23"},
]
COMA = """
import json, sys, time
import pandas as pd
from valentine import valentine_match
from valentine.algorithms import Coma

target, *known = (pd.read_csv(path, low_memory=False) for path in sys.argv[1:])
start, found = time.perf_counter(), []
for at, table in enumerate(known):
    for pair, score in valentine_match([target, table], Coma(use_instances=True)).items():
        found.append((score, pair.source_column, at, pair.target_column))
print(json.dumps([time.perf_counter() - start, sorted(found, reverse=True)]))
"""


@dataclass
class Task:
    dataset: str
    layout: str
    fields: dict[str, Field]
    cells: pl.DataFrame


def tasks(catalog: Catalog, data: Path) -> Iterator[Task]:
    """One for each layout of which there are rows."""
    places = [*data.iterdir(), *data.parent.glob("layouts/*"), *data.parent.glob("same-capture/*")]
    for name in catalog.names():
        layouts: dict[str, list[DataFile]] = {}
        for place in sorted(places):
            if dataset_key(place.stem) == dataset_key(name):
                try:
                    files = open_files(place, catalog.dataset(name))
                except NidsmapError as error:
                    print(f"Skipped {place.name}: {error}")
                    continue
                for file in files:
                    layouts.setdefault(f"{file.layout.name}/{len(file.positions)}", []).append(file)
        for layout, files in layouts.items():
            yield read_task(name, layout, files)


def widest_tasks(catalog: Catalog, data: Path) -> dict[str, Task]:
    widest: dict[str, Task] = {}
    for task in tasks(catalog, data):
        known = widest.get(task.dataset)
        if task.cells.height >= 100 and (not known or len(task.fields) > len(known.fields)):
            widest[task.dataset] = task
    return widest


def read_task(dataset: str, layout: str, files: list[DataFile]) -> Task:
    fields = {
        files[0].layout.fields[name].column: files[0].layout.fields[name]
        for name in files[0].positions
    }
    parts = []
    for file in files:
        kept = [file.headings[file.positions[field.name]] for field in fields.values()]
        with closing(read_batches(file, [], Tally(), keep=kept, labels=False)) as batches:
            batch = next(batches).cast(pl.String)
        parts.append(batch.rename(dict(zip(batch.columns, fields, strict=True))))
    rows = pl.concat(parts)
    rows = rows.sample(min(ROWS, rows.height), seed=0)
    return Task(dataset, layout, fields, pl.DataFrame([typed(column) for column in rows]))


def typed(texts: pl.Series) -> pl.Series:
    texts = texts.str.strip_chars().replace(["", "-", "?"], None)
    numbers = texts.cast(pl.Float64, strict=False)
    return numbers if numbers.count() >= 0.95 * texts.count() else texts


def relatives(catalog: Catalog, name: str) -> set[str]:
    lines = [{each, *catalog.dataset(each).ancestors} for each in catalog.names()]
    found = {name}
    for group in (*EXTRACTORS, *lines) * 2:
        if found & group:
            found |= group
    return found


def count(task: Task, first: dict[str, Suggestion], misses: bool = False) -> Counter[str]:
    tally: Counter[str] = Counter()
    for name, field in task.fields.items():
        got = first.get(name)
        right = bool(got and got.concept == field.concept)
        unit = bool(got and right and parse_unit(got.unit) == parse_unit(field.unit))
        sure = bool(got and got.score >= 0.9)
        measured = right and any(parse_unit(field.unit).powers)
        tally.update(
            have=bool(field.concept), right=right, none=not field.concept,
            quiet=not field.concept and not got, sure=sure, sure_right=sure and unit,
            measured=measured, unit=measured and unit,
        )  # fmt: skip
        if misses and (field.concept or got) and not unit:
            said = f"{got.concept} {got.unit} {got.score} ({got.reason})" if got else "nothing"
            print(f"    {name}: {field.concept or 'nothing'} {field.unit}, not {said}")
    return tally


def run_coma(python: str, task: Task, known: list[Task]) -> tuple[dict[str, Suggestion], float]:
    """Coma matches the columns to each known table's; the best match lends its concept."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{at}.csv") for at in range(len(known) + 1)]
        for path, each in zip(paths, (task, *known), strict=True):
            each.cells.head(COMA_ROWS).write_csv(path)
        output = subprocess.run([python, "-c", COMA, *paths], capture_output=True, check=True)
    seconds, matches = json.loads(output.stdout)
    first: dict[str, Suggestion] = {}
    for _, name, at, column in matches:
        first.setdefault(name, Suggestion(known[at].fields[column].concept, 0, ""))
    return {name: got for name, got in first.items() if got.concept}, seconds


def line(title: str, ours: Counter[str], coma: Counter[str]) -> str:
    def share(tally: Counter[str], part: str, whole: str) -> str:
        return (
            f"{tally[part]}/{tally[whole]} ({tally[part] / tally[whole]:.0%})"
            if tally[whole]
            else "-"
        )

    pairs = ("right", "have"), ("quiet", "none"), ("sure_right", "sure"), ("unit", "measured")
    cells = [title, *(share(ours, *pair) for pair in pairs), f"{ours['ms'] / 1000:.2f}"]
    cells += [*(share(coma, *pair) for pair in pairs[:2]), f"{coma['ms'] / 1000:.1f}"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", nargs="*")
    parser.add_argument("--coma", metavar="PYTHON", help="a Python that has valentine")
    parser.add_argument("--misses", action="store_true", help="list what was wrong")
    parser.add_argument("--names", action="store_true", help="use no cells")
    options = parser.parse_args()
    catalog = Catalog()
    widest = widest_tasks(catalog, Path(os.environ.get("NIDSMAP_DATA", "data")))
    print(
        "| Dataset | First right | Quiet | Right at 0.9 | Unit right | s "
        "| Coma right | Coma quiet | Coma s |"
    )
    print("|---" * 9 + "|")
    totals: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for name in options.datasets or widest:
        task, hidden = widest[name], relatives(catalog, name)
        cells = None if options.names else task.cells.to_dict()
        start = time.perf_counter()
        found = Suggester(Catalog(), hidden).suggest(list(task.fields), cells)
        seconds = time.perf_counter() - start
        ours = count(task, {name: some[0] for name, some in found.items() if some}, options.misses)
        ours["ms"], coma = round(1000 * seconds), Counter[str]()
        if options.coma:
            known = [each for each in widest.values() if each.dataset not in hidden]
            first, seconds = run_coma(options.coma, task, known)
            coma = count(task, first)
            coma["ms"] = round(1000 * seconds)
        print(line(name, ours, coma), flush=True)
        totals[0].update(ours)
        totals[1].update(coma)
    print(line("All", *totals))


if __name__ == "__main__":
    main()
