"""The catalogue's datasets and concepts."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Group, RenderableType

from nidsmap.mapping.model import Concept
from nidsmap.report.coverage import simple_table
from nidsmap.report.text import listing, plain
from nidsmap.workflows.datasets import Listed


def datasets_view(datasets: Sequence[Listed], data: Path) -> RenderableType:
    table = simple_table()
    for title in ("dataset", "row", "layouts"):
        table.add_column(title, overflow="fold")
    for title in ("features", "unreviewed", "data"):
        table.add_column(title, justify="right")
    for each in datasets:
        cells = (each.name, each.row, ", ".join(each.layouts), each.fields, each.unreviewed)
        table.add_row(*map(plain, cells), plain("found", "green") if each.data else "-")
    absent = "" if data.is_dir() else f", but there is no folder {data}"
    lines = [plain(f"Data is looked for in {data / 'NAME'}{absent}.", "dim")]
    if wanted := [each for each in datasets if each.get and not each.data]:
        lines += [plain("\nWhere to get the data", "bold")]
        lines += [plain(f"- {each.name}: {each.get.strip()}") for each in wanted]
    return Group(table, *lines)


def concepts_view(concepts: Sequence[Concept]) -> RenderableType:
    if not concepts:
        return plain("No concept has that text. `nidsmap concepts` lists them all.")
    table = simple_table()
    for title in ("concept", "family", "unit", "meaning"):
        table.add_column(title, no_wrap=title != "meaning")
    for concept in concepts:
        values = f" ({listing(concept.values, 12)})" if concept.values else ""
        cells = (concept.name, concept.family, concept.unit, concept.about + values)
        table.add_row(*map(plain, cells))
    return table
