"""What a study finds, as plain tables that any renderer can show."""

from typing import Any

from msgspec import Struct

RESULT = "result.json"  # in a study's folder


class Estimate(Struct, frozen=True):
    """An entry with its 95% interval. A page draws a column of them."""

    value: float
    low: float
    high: float


Entry = str | int | float | Estimate | None  # None: not measured, or not published


class Heading(Struct, frozen=True):
    title: str
    form: str = ""  # how the column's numbers are written, as for `format`; empty for words
    published: bool = False  # its figures are quoted, and not measured


class HeatMap(Struct, frozen=True, tag="heat map"):
    """Shade numbers on one scale. Columns count from 0; the default is every one of numbers."""

    columns: list[int] = []
    scale: tuple[float, float] | None = None  # default: from the lowest entry to the highest


class Confusion(Struct, frozen=True, tag="confusion"):
    """The first column names the true class, and each measured one counts an answer.

    Published columns, in the same order, make a second matrix.
    """


class Curve(Struct, frozen=True, tag="curve"):
    """A line for each of `columns` (default: those of numbers) along the entries of column `x`."""

    x: int = 0  # its entries are spaced evenly, in the order of the rows
    columns: list[int] = []
    spreads: dict[int, int] = {}  # a line's column: that of its standard deviation
    panels: int | None = None  # one picture for each entry of this column, such as a pair
    lines: int | None = None  # one line for each entry of this column, such as a method
    measure: str = ""  # the title of the upright axis


class StudyTable(Struct, frozen=True):
    title: str
    columns: list[Heading]
    rows: list[list[Entry]]
    notes: list[str] = []
    chart: HeatMap | Confusion | Curve | None = None  # drawn on a page; a terminal shows the table


class StudyResult(Struct, frozen=True, kw_only=True):
    format: int
    study: str
    title: str
    created: str
    synthetic: bool
    seed: int
    row_budget: int
    tables: list[StudyTable]
    cells: dict[str, Any]  # every measurement behind the tables, by its cell's name
    reused: list[str]  # cells that an earlier run had saved
    warnings: list[str]
    versions: dict[str, str]
