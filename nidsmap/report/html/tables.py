"""Tables, heat maps and confusion matrices. Every shaded cell also states its number."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from nidsmap.report.coverage import GLYPHS
from nidsmap.report.figures import Matrix, Shades
from nidsmap.report.html.markup import Markup, tag

_DEEPEST = 0.6  # opacity, under which the page's ink stays readable in light and dark
_SHORT = 32  # letters, which stay on one line
_BAR_GLYPHS = frozenset(GLYPHS.values())


def table_html(table: Table, shades: Shades | None = None) -> Markup:
    kinds = [
        " ".join(["number"] * (c.justify == "right") + ["quoted"] * ("dim" in str(c.style)))
        for c in table.columns
    ]
    head = (
        tag("th", cell_text(column.header), scope="col", class_=kind)
        for column, kind in zip(table.columns, kinds, strict=True)
    )
    rows = []
    for at, cells in enumerate(zip(*(column.cells for column in table.columns), strict=True)):
        values = shades.values[at] if shades else [None] * len(cells)
        row = (
            _cell(cell_text(cell), kind, _share(value, shades))
            for cell, kind, value in zip(cells, kinds, values, strict=True)
        )
        rows.append(tag("tr", *row, class_="main" * ("bold" in str(table.rows[at].style))))
    top = [tag("thead", tag("tr", *head))] if table.show_header else []
    body = tag("table", *top, tag("tbody", *rows))
    key = [_key(f"{shades.low:.3g}", f"{shades.high:.3g}")] if shades else []
    return tag("div", body, *key, class_="table")


def matrix_html(matrix: Matrix) -> Markup:
    head = (tag("th", answer, scope="col") for answer in matrix.answers)
    rows = []
    for truth, counts in zip(matrix.truths, matrix.counts, strict=True):
        total = sum(count or 0 for count in counts)
        right = truth if truth in matrix.answers else matrix.other
        cells = (
            _count(count, total, right=answer == right)
            for answer, count in zip(matrix.answers, counts, strict=True)
        )
        rows.append(tag("tr", tag("th", truth, scope="row"), *cells))
    corner = tag("th", tag("div", "called →"), "true ↓", class_="corner")
    table = tag("table", tag("thead", tag("tr", corner, *head)), tag("tbody", *rows))
    return tag("figure", tag("figcaption", matrix.title), table, class_="matrix")


def matrix_key() -> Markup:
    return _key("0%", "100% of the true class's rows. Right answers are boxed.")


def cell_text(cell: RenderableType) -> str:
    return (cell.plain if isinstance(cell, Text) else str(cell)).replace("\n", " ")


def _cell(text: str, kind: str, share: float | None) -> Markup:
    is_bar = len(text) > 1 and set(text) <= _BAR_GLYPHS
    kind = "bar" if is_bar else kind or "short" * (len(text) <= _SHORT)
    return tag("td", text, class_=kind, style=_shade(share))


def _count(count: float | None, total: float, right: bool) -> Markup:
    if count is None:
        return tag("td", "-")
    share = count / total if total else 0
    percent = [tag("small", _percent(share))] if count else []
    kind = " ".join(["right"] * right + ["none"] * (not count))
    return tag("td", f"{count:,}", *percent, class_=kind, style=_shade(share))


def _percent(share: float) -> str:
    """Rounding never hides an error."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def _share(value: float | None, shades: Shades | None) -> float | None:
    if value is None or shades is None:
        return None
    span = shades.high - shades.low
    return min(max((value - shades.low) / span, 0), 1) if span else 0.5


def _shade(share: float | None) -> str:
    return f"background:rgba(var(--heat),{_DEEPEST * share:.2f})" if share else ""


def _key(low: str, high: str) -> Markup:
    steps = (tag("i", style=_shade(step / 5)) for step in range(6))
    return tag("p", f"Shade: {low}", tag("span", *steps), high, class_="key")
