"""The catalogue's datasets and concepts."""

from collections.abc import Iterable
from pathlib import Path

from rich.console import Group, RenderableType

from nidsmap.mapping.model import Concept
from nidsmap.report.coverage import simple_table
from nidsmap.report.text import listing, plain
from nidsmap.workflows.datasets import Listed


def datasets_view(datasets: Iterable[Listed], data: Path) -> RenderableType:
    table = simple_table()
    for title in ("dataset", "row", "layouts"):
        table.add_column(title, overflow="fold")
    for title in ("features", "unreviewed", "data"):
        table.add_column(title, justify="right")
    for each in datasets:
        cells = (each.name, each.row, ", ".join(each.layouts), each.fields, each.unreviewed)
        table.add_row(*map(plain, cells), plain("found", "green") if each.data else "-")
    return Group(table, plain(f"Data is looked for in {data / 'NAME'}.", "dim"))


def concepts_view(concepts: Iterable[Concept]) -> RenderableType:
    table = simple_table()
    for title in ("concept", "family", "unit", "meaning"):
        table.add_column(title, no_wrap=title != "meaning")
    for concept in concepts:
        values = f" ({listing(concept.values, 12)})" if concept.values else ""
        cells = (concept.name, concept.family, concept.unit, concept.about + values)
        table.add_row(*map(plain, cells))
    return table
