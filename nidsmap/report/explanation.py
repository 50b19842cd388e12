"""One field's match in full, and the changes to a plan."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from nidsmap.mapping.coverage import UNREVIEWED, state
from nidsmap.mapping.model import Place
from nidsmap.report.coverage import COLOURS, simple_table
from nidsmap.report.text import counted, plain
from nidsmap.workflows.changes import Change, SavedField
from nidsmap.workflows.coverage import Explanation

if TYPE_CHECKING:
    from nidsmap.workflows.tracing import Cell, RowTrace


def explanation_view(found: Explanation) -> RenderableType:
    return Group(*_chain(found), *(_trace(found, found.trace) if found.trace else ()))


def explanation_json(found: Explanation) -> dict[str, Any]:
    field = found.field
    keys = ("name", "family", "concept", "unit", "match", "reviewed", "conversion", "why", "leaks")
    steps = [
        {"makes": s.makes, "match": s.match, "from": s.text, "why": s.why}
        | vars(found.declarations[s.at])
        for s in field.steps
    ]
    declared = {"declared": found.declarations[field.at], "steps": steps, "row": found.trace}
    return {key: getattr(field, key) for key in keys} | declared


def _chain(found: Explanation) -> Iterator[RenderableType]:
    field = found.field

    def declared(at: Place) -> RenderableType:
        where = found.declarations[at]
        return Padding(plain(f"{at}  {where.source}", "dim"), (0, 0, 0, 4), expand=False)

    yield plain(f"{field.name}: ", "bold") + Text(state(field), COLOURS[state(field)])
    if field.expr is None:
        yield plain(f"  {field.why}")
        yield from map(declared, found.declarations)
        return
    for step in field.steps:
        why = f": {step.why}" if step.why else ""
        yield plain(f"  {step.makes} = {step.text}  ") + plain(
            f"({step.match}{why})", COLOURS[step.match]
        )
        yield declared(step.at)
    if field.conversion:
        yield plain(f"  Converted: {field.conversion}")
    if field.leaks:
        yield plain(f"  Leaks, so it feeds no model by default: {field.leaks}", "yellow")


def _trace(found: Explanation, trace: "RowTrace") -> Iterator[RenderableType]:
    def lines(values: "Mapping[str, Cell]", style: str = "") -> Iterator[Text]:
        for name, value in values.items():
            unit = found.field.unit if values is result else found.units.get(name, "")
            shown = f"{value:.12g}" if isinstance(value, float) else repr(value)
            shown = "missing" if value is None else f"{shown} {'' if unit == '1' else unit}"
            yield plain(f"  {name} = {shown}".rstrip(), style)

    result = {found.field.name: trace.value}
    earlier = ", and the earlier rows of its group" if trace.grouped else ""
    yield plain(f"\nRow {trace.row:,} of {trace.file}{earlier}", "bold")
    yield from lines(trace.cells)
    yield from lines(dict(reversed(trace.concepts.items())), "cyan")
    yield from lines(result, "bold")


def changes_view(changes: Sequence[Change], saved: str) -> RenderableType:
    table = simple_table()
    for title in ("source field", "before", "now"):
        table.add_column(title, overflow="fold")
    for change in changes:
        before, after = _described(change.before), _described(change.after)
        after += " (a step beneath it has changed)" if before == after else ""
        table.add_row(plain(change.name), plain(before), plain(after))
    ending = plain(f"{counted(len(changes), 'field')} changed since {saved}.", "bold")
    return Group(table, ending) if changes else ending


def _described(field: SavedField | None) -> str:
    if field is None:
        return "not a field"
    how = (field.formula or field.why, field.conversion, "leaks" if field.leaks else "")
    return f"{field.match if field.reviewed else UNREVIEWED}: {'; '.join(filter(None, how))}"
