"""Write the demo's datasets as folders of files, each folder marked as synthetic."""

from pathlib import Path

from nidsmap.atomic import atomic_file
from nidsmap.data.demo.behaviours import Site
from nidsmap.data.demo.cells import spellers
from nidsmap.data.demo.flows import simulate_flows
from nidsmap.data.demo.frames import simulate_frames
from nidsmap.data.demo.scenario import load_demo
from nidsmap.data.demo.sessions import Dice
from nidsmap.data.files import SYNTHETIC_MARK
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.index import BUILT_IN
from nidsmap.mapping.model import Layout, Vocabulary
from nidsmap.progress import Progress, silent

ROWS = 4000
CHUNKS = 3
NOTE = """\
This folder holds synthetic traffic, which nidsmap generated in the file layout of a real dataset.
None of it is that dataset's data, and a score on it says nothing about real networks.
While this file is here, nidsmap marks everything made from the folder as synthetic.
"""


def write_demo(
    folder: Path, seed: int = 0, rows: int = ROWS, progress: Progress = silent
) -> dict[str, Path]:
    """Write each demo dataset's first layout, and return the datasets' folders by name."""
    catalog = Catalog(BUILT_IN)
    folders = {name: folder / name for name in load_demo().datasets}
    for own in folders.values():
        _refuse_real_data(own)
    for done, (name, own) in enumerate(folders.items()):
        progress("Generating traffic", done, len(folders))
        _write(catalog.dataset(name).layouts[0], catalog.vocabulary, own, seed, rows)
    progress("Generating traffic", len(folders), len(folders))
    return folders


def write_dataset(
    dataset: str, layout: str, folder: Path, seed: int = 0, rows: int = ROWS
) -> tuple[Path, ...]:
    """Write one layout's files straight into `folder`. Every layout holds the same traffic."""
    catalog = Catalog(BUILT_IN)
    layouts = {each.name: each for each in catalog.dataset(dataset).layouts}
    _refuse_real_data(folder)
    return _write(layouts[layout], catalog.vocabulary, folder, seed, rows)


def _refuse_real_data(folder: Path) -> None:
    if not (folder / SYNTHETIC_MARK).exists() and any(folder.glob("[!.]*")):
        raise NidsmapError(
            f"{folder} holds files that are not marked as synthetic.",
            "Move them away: generated data is never mixed with other data.",
        )


def _write(
    layout: Layout, vocabulary: Vocabulary, folder: Path, seed: int, count: int
) -> tuple[Path, ...]:
    scenario = load_demo().datasets[layout.dataset]
    form = scenario.forms[layout.name]
    site = Site(scenario.network, Dice(f"{layout.dataset} {seed}"))
    simulate = simulate_frames if layout.row == "packet" else simulate_flows
    cells = spellers(layout, scenario, vocabulary.concepts)
    lines = []
    for number, row in enumerate(simulate(site, list(scenario.attacks), count), 1):
        row["number"] = number
        lines.append(",".join([spell(row) for spell in cells]))
    # A mapping writes the second of two equal names with `.1`, and a file does not.
    names = (column.removesuffix(".1") for column in layout.columns)
    header = [form.header.join(names)] if form.header else []

    _save(folder / SYNTHETIC_MARK, NOTE)  # first, so that no row is ever there unmarked
    chunks = CHUNKS if "{}" in form.file else 1
    paths = tuple(folder / form.file.format(number) for number in range(chunks))
    for number, path in enumerate(paths):
        chunk = lines[count * number // chunks : count * (number + 1) // chunks]
        _save(path, "\n".join([*header, *chunk, ""]))
    return paths


def _save(path: Path, text: str) -> None:
    with atomic_file(path) as draft:
        draft.write_bytes(text.encode())
