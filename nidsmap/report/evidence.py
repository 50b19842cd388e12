"""What the sampled rows say about a field."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from nidsmap.authoring.distribution import Distribution, few_values, quantile, shared_axis
from nidsmap.report.histogram import histograms, short_number
from nidsmap.report.text import plain
from nidsmap.workflows.evidence import Cell, Evidence, Example

TOP = 5
_ROOMY = 48
_LONGEST = 40  # characters of a cell

Side = tuple[str, str, Distribution]  # a label, a style and the values
Line = tuple[str, list[str]]  # a title, and a cell for each side


def evidence_view(found: Evidence, width: int, height: int = 2) -> RenderableType:
    """The most telling part comes first. `height` is that of one histogram."""
    return Group(*_parts(found, width, height))


def _parts(found: Evidence, width: int, height: int) -> Iterator[RenderableType]:
    labelled = (("source", "cyan", found.source), ("target", "magenta", found.target))
    sides = [(label, style, values) for label, style, values in labelled if values]
    if found.warning:
        yield plain(f"! {found.warning}", "bold yellow")
    if found.beside:
        yield plain(found.beside[0].upper() + found.beside[1:], "italic")
    if sides:
        yield from _distributions(sides, _unit(found.unit), width, height)
    yield from _examples(found.examples, _unit(found.unit))
    for note in found.notes:
        yield plain(note, "dim")


def _distributions(
    sides: Sequence[Side], unit: str, width: int, height: int
) -> Iterator[RenderableType]:
    values = [each for _, _, each in sides]
    few = few_values(values, TOP)
    axis = None if few else shared_axis(values)
    roomy, title = width >= _ROOMY, unit
    if axis:
        yield from histograms(sides, axis, width, height)
        title = ", ".join(filter(None, (unit, "log axis" if axis.log else "")))
        lines = list(_statistics(values))
    elif few:
        lines = [(_cell(n), [_bar(v.count(n), v.rows, roomy) for v in values]) for n in few]
    else:
        lines = list(_categories(values, roomy))
    lines.append(("missing", [_share(each.missing, each.rows) for each in values]))
    lines.append(("rows sampled", [f"{each.rows:,}" for each in values]))
    table = Table(box=None, padding=(0, 0, 0, 2 if roomy else 1), pad_edge=False, header_style="")
    room = max(6, width - len(sides) * (17 if roomy and not axis else 9))
    table.add_column(plain(title, "dim"), no_wrap=True, overflow="ellipsis", max_width=room)
    for label, style, _ in sides:
        table.add_column(Text(label, style), justify="right", no_wrap=True)
    for at, (name, cells) in enumerate(lines):
        # Dim, so that they do not pass for a category's values.
        style = "dim" if at >= len(lines) - 2 and not axis else ""
        table.add_row(plain(name, style), *(Text(cell, style) for cell in cells))
    yield table


def _statistics(sides: Sequence[Distribution]) -> Iterator[Line]:
    for name, at in (("median", 0.5), ("least", 0), ("most", 1)):
        yield name, [short_number(quantile(s.numbers, at)) if s.numbers else "-" for s in sides]
    if any(side.count(0) for side in sides):
        yield "zero", [_share(side.count(0), side.rows) for side in sides]


def _categories(sides: Sequence[Distribution], roomy: bool) -> Iterator[Line]:
    """Each side's commonest in turn, so that neither crowds out the other."""
    ranks = sorted((at, n, text) for n, s in enumerate(sides) for at, text in _top(s))
    names = list(dict.fromkeys(text for _, _, text in ranks))[:TOP]
    for name in names:
        yield _cell(name), [_bar(side.counts.get(name, 0), side.rows, roomy) for side in sides]
    rest = [side.rows - side.missing - sum(side.counts.get(n, 0) for n in names) for side in sides]
    if any(rest):
        others = len(set().union(*(side.counts for side in sides))) - len(names)
        yield f"{others:,} more", [_bar(n, s.rows, roomy) for n, s in zip(rest, sides, strict=True)]


def _top(side: Distribution) -> Iterator[tuple[int, str]]:
    return zip(range(TOP), side.counts, strict=False)


def _examples(examples: Sequence[Example], unit: str) -> Iterator[RenderableType]:
    if not any(example.inputs for example in examples):
        if any(isinstance(example.value, float) for example in examples):
            yield Text("Such as ", "dim") + plain(", ".join(_cell(e.value) for e in examples))
        return
    yield Text("Sample values ← their inputs", "dim")
    for example in examples:
        inputs = (f"{name} {_cell(cell, _unit(its))}" for name, cell, its in example.inputs)
        yield plain(_cell(example.value, unit), "bold") + plain(f" ← {', '.join(inputs)}")


def _cell(value: Cell, unit: str = "") -> str:
    if value is None:
        return "missing"
    if isinstance(value, str):
        return " ".join(value.split("\n"))[: _LONGEST - 1] + ("…" if len(value) >= _LONGEST else "")
    whole = abs(value) < 1e12 and (value % 1 == 0 or abs(value) >= 1e5)
    return f"{f'{value:.0f}' if whole else f'{value:.6g}'} {unit}".rstrip()


def _unit(unit: str) -> str:
    return "" if unit == "1" else unit


def _share(count: int, rows: int) -> str:
    share = count / max(1, rows)
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _bar(count: int, rows: int, roomy: bool) -> str:
    bar = "█" * round(10 * count / max(1, rows)) if roomy else ""
    return f"{bar} {_share(count, rows):>4}"
