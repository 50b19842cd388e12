"""Write a run or a study as one HTML file that needs no script and no network."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Group

from nidsmap.atomic import atomic_file
from nidsmap.report.html.contents import run_contents, study_contents
from nidsmap.report.html.markup import Markup, tag
from nidsmap.report.html.place import DOCTYPE, check_place
from nidsmap.report.html.style import STYLE
from nidsmap.report.html.tables import cell_text
from nidsmap.report.html.views import view_html
from nidsmap.workflows.store import AnyRun
from nidsmap.workflows.study_results import StudyResult

_META = Markup(
    '<meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)


def write_page(out: Path, result: AnyRun | StudyResult, warnings: Sequence[str]) -> None:
    check_place(out)
    content = page_html(result, warnings).encode()
    with atomic_file(out) as draft:
        draft.write_bytes(content)


def page_html(result: AnyRun | StudyResult, warnings: Sequence[str]) -> str:
    contents = study_contents(result) if isinstance(result, StudyResult) else run_contents(result)
    first, *lines = contents.heading.renderables
    title = cell_text(first)
    header = tag(
        "header",
        tag("h1", title),
        *view_html(Group(*lines)),
        *(tag("p", f"Warning: {warning}", class_="caution") for warning in warnings),
    )
    links = [
        tag("li", tag("a", each, href=f"#part-{at}")) for at, each in enumerate(contents.index)
    ]
    parts = (
        tag("div", *view_html(part), id=f"part-{at}")
        for at, part in enumerate(contents.parts)
        if part is not None
    )
    tab = tag("title", f"Synthetic: {title}" if result.synthetic else title)
    index = [tag("nav", tag("ol", *links))] if len(links) > 3 else []
    head = tag("head", _META, tab, tag("style", STYLE))
    body = tag("body", header, *index, tag("main", *parts))
    return f"{DOCTYPE}\n{tag('html', head, body, lang='en')}\n"
