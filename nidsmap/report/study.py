"""A study's tables as Rich renderables."""

from pathlib import Path
from textwrap import wrap

from rich.console import Group, RenderableType

from nidsmap.report.coverage import simple_table
from nidsmap.report.layout import bullets, sections, titled
from nidsmap.report.text import counted, plain
from nidsmap.workflows.study_results import Entry, Estimate, Heading, StudyResult, StudyTable


def study_view(result: StudyResult, path: Path) -> RenderableType:
    return sections(
        study_heading(result), *map(table_view, result.tables), plain(f"Saved in {path}", "bold")
    )


def study_heading(result: StudyResult) -> Group:
    cells = f"{counted(len(result.cells), 'cell')}, {len(result.reused)} from an earlier run"
    terms = f"Seed {result.seed}, at most {result.row_budget:,} rows a dataset; {cells}"
    return titled(result.title, result.synthetic, terms)


def table_view(found: StudyTable) -> RenderableType:
    table = simple_table()
    table.collapse_padding = True
    for place, column in enumerate(found.columns):
        widest = max((len(entry_text(row[place], column)) for row in found.rows), default=1)
        # A heading wraps to the width of its numbers, which leaves room for the names.
        lines = wrap(column.title, widest, break_long_words=False, break_on_hyphens=False)
        table.add_column(
            plain("\n".join(lines) if column.form else column.title),
            justify="right" if column.form else "left",
            overflow="fold",
            style="dim" if column.published else "",
        )
    for row in found.rows:
        table.add_row(*(plain(entry_text(*pair)) for pair in zip(row, found.columns, strict=True)))
    return Group(plain(found.title, "bold"), table, *([bullets(found.notes)] * bool(found.notes)))


def entry_text(entry: Entry, column: Heading) -> str:
    if entry is None:
        return "-"
    if isinstance(entry, Estimate):
        value, low, high = (_written(n, column) for n in (entry.value, entry.low, entry.high))
        return f"{value} ({low} to {high})"
    return entry if isinstance(entry, str) else _written(entry, column)


def _written(number: float, column: Heading) -> str:
    """What rounds to zero has no sign."""
    text = format(number, column.form)
    return text if text.strip("+-0.") else text.lstrip("+-")
