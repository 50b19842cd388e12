"""Turn the terminal's renderables into HTML, so that both say the same."""

from collections.abc import Iterator, Sequence
from io import StringIO

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from nidsmap.report.figures import Drawn, Figure, Lines, Matrix, Ranges, Shades
from nidsmap.report.html.charts import lines_html, ranges_html
from nidsmap.report.html.markup import Markup, tag
from nidsmap.report.html.tables import cell_text, matrix_html, matrix_key, table_html
from nidsmap.report.layout import CAUTION, Bullets


def view_html(view: RenderableType) -> Iterator[Markup]:
    match view:
        case Drawn():
            yield _section(view.view, view.figures, view.title)
        case Group(renderables=[Text() as first, second, *_]) if _heads(first, second):
            yield _section(view, ())
        case Group():
            for part in view.renderables:
                yield from view_html(part)
        case Bullets():
            lines = list(view.columns[-1].cells)
            yield tag("ul", *(tag("li", cell_text(line), class_=_kind(line)) for line in lines))
        case Table():
            yield _section(view, (), cell_text(view.title or ""))
        case Text() | str():
            if words := cell_text(view).strip():
                yield tag("p", words, class_=_kind(view))
        case _:
            console = Console(file=(text := StringIO()), width=100, color_system=None)
            console.print(view)
            yield tag("pre", text.getvalue())


def _flattened(view: RenderableType) -> Iterator[RenderableType]:
    if isinstance(view, Group):
        for part in view.renderables:
            yield from _flattened(part)
    else:
        yield view


def _heads(first: Text, second: RenderableType) -> bool:
    return first.style == "bold" and isinstance(second, Table)


def _kind(line: RenderableType) -> str:
    style = str(line.style) if isinstance(line, Text) else ""
    return {CAUTION: "caution", "bold": "main"}.get(style, "")


def _section(view: RenderableType, figures: Sequence[Figure], title: str = "") -> Markup:
    """A heading, a table with its figures, and then whatever follows it."""
    parts = list(_flattened(view))
    if parts and isinstance(parts[0], Text):
        heading = cell_text(parts.pop(0))
        title = title or heading
    body = [tag("h2", title)] if title else []
    table = parts[0] if parts and type(parts[0]) is Table else None
    shades = next((figure for figure in figures if isinstance(figure, Shades)), None)
    matrices = [matrix_html(figure) for figure in figures if isinstance(figure, Matrix)]
    curves = [lines_html(figure) for figure in figures if isinstance(figure, Lines)]
    ranges = [ranges_html(figure) for figure in figures if isinstance(figure, Ranges)]
    if curves:
        body.append(tag("div", *curves, class_="figures"))
    if matrices:
        body += [tag("div", *matrices, class_="figures"), matrix_key()]
    elif table:
        body.append(table_html(table, shades))
    body += ranges
    rest = parts[table is not None :]
    return tag("section", *body, *(html for part in rest for html in view_html(part)))
