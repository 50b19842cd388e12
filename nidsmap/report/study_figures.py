"""The figures that a study's table asks for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nidsmap.report.figures import Figure, Line, Lines, Matrix, Range, Ranges, Shades
from nidsmap.report.study import entry_text
from nidsmap.workflows.study_results import Confusion, Curve, Entry, Estimate, HeatMap, StudyTable

_Rows = Sequence[Sequence[Entry]]


def table_figures(table: StudyTable) -> list[Figure]:
    return [*_chart(table), *_estimates(table)]


def _estimates(table: StudyTable) -> Iterator[Ranges]:
    for at, heading in enumerate(table.columns):
        found = [
            Range(_words(table, row, 0), each.value, each.low, each.high, _words(table, row, at))
            for row in table.rows
            if isinstance(each := row[at], Estimate)
        ]
        if found:
            yield Ranges(heading.title, found)


def _chart(table: StudyTable) -> list[Figure]:
    match table.chart:
        case HeatMap() as heat_map:
            return [*_heat_map(table, heat_map)]
        case Confusion():
            return [*_matrices(table)]
        case Curve() as curve:
            return [*_curves(table, curve)]
    return []


def _heat_map(table: StudyTable, heat_map: HeatMap) -> Iterator[Shades]:
    columns = heat_map.columns or _numeric(table)
    values = [
        [_number(entry) if at in columns else None for at, entry in enumerate(row)]
        for row in table.rows
    ]
    if known := [value for row in values for value in row if value is not None]:
        yield Shades(values, *(heat_map.scale or (min(known), max(known))))


def _matrices(table: StudyTable) -> Iterator[Matrix]:
    measured = [at for at in _numeric(table) if not table.columns[at].published]
    published = [at for at in _numeric(table) if at not in measured]
    truths = [_words(table, row, 0) for row in table.rows]
    answers = [table.columns[at].title for at in measured]
    for title, columns in (("Measured here", measured), ("Published", published)):
        if columns:
            counts = [[_number(row[at]) for at in columns] for row in table.rows]
            yield Matrix(title, truths, answers, counts)


def _curves(table: StudyTable, curve: Curve) -> list[Lines]:
    """All on one scale, so that the panels can be compared."""
    taken = {curve.x, curve.panels, curve.lines, *curve.spreads.values()}
    columns = curve.columns or [at for at in _numeric(table) if at not in taken]
    steps = list(_split(table, table.rows, curve.x))
    pictures = []
    for title, rows in _split(table, table.rows, curve.panels).items():
        lines = [
            _line(table, curve, column, steps, own, name, named=len(columns) > 1 or not name)
            for name, own in _split(table, rows, curve.lines).items()
            for column in columns
        ]
        across = table.columns[curve.x].title
        pictures.append(Lines(title, across, steps, lines, curve.measure))
    return [_matched(each, pictures) for each in pictures]


def _matched(picture: Lines, pictures: Sequence[Lines]) -> Lines:
    """A line keeps its place, and so its colour and marker, in a panel that lacks another."""
    names = dict.fromkeys(line.name for each in pictures for line in each.lines)
    own = {line.name: line for line in picture.lines}
    lines = [own.get(name, Line(name, {}, {})) for name in names]
    reach = [value for each in pictures for line in each.lines for value in line.values]
    return replace(picture, lines=lines, reach=reach)


def _line(
    table: StudyTable,
    curve: Curve,
    column: int,
    steps: list[str],
    rows: _Rows,
    group: str,
    named: bool,
) -> Line:
    points, intervals = {}, {}
    for row in rows:
        step = steps.index(_words(table, row, curve.x))
        if (value := _number(row[column])) is not None:
            points[step] = value
            if column in curve.spreads and (spread := _number(row[curve.spreads[column]])):
                intervals[step] = value - spread, value + spread
    name = ", ".join(filter(None, (group, _column_name(table, column) if named else "")))
    return Line(
        name + " ± SD" * (column in curve.spreads),
        points,
        intervals,
        table.columns[column].published,
    )


def _column_name(table: StudyTable, column: int) -> str:
    """A repeated title, such as `paper`, is told apart by the column before it."""
    titles = [heading.title for heading in table.columns]
    title = titles[column]
    return f"{titles[column - 1]}, {title}" if titles.count(title) > 1 else title


def _split(table: StudyTable, rows: _Rows, column: int | None) -> dict[str, _Rows]:
    groups: dict[str, list[Sequence[Entry]]] = {}
    for row in rows:
        groups.setdefault("" if column is None else _words(table, row, column), []).append(row)
    return dict(groups)


def _words(table: StudyTable, row: Sequence[Entry], column: int) -> str:
    return entry_text(row[column], table.columns[column])


def _numeric(table: StudyTable) -> list[int]:
    return [at for at, heading in enumerate(table.columns) if heading.form]


def _number(entry: Entry) -> float | None:
    return entry if isinstance(entry, int | float) and math.isfinite(entry) else None
