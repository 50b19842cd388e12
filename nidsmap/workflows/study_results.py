"""What a study finds, as plain tables that any renderer can show."""

from typing import Any

from msgspec import Struct

Entry = str | int | float | None  # None: not measured, or not published


class Heading(Struct, frozen=True):
    title: str
    form: str = ""  # how the column's numbers are written, as for `format`; empty for words
    published: bool = False  # its figures are quoted, and not measured


class StudyTable(Struct, frozen=True):
    title: str
    columns: list[Heading]
    rows: list[list[Entry]]
    notes: list[str] = []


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
