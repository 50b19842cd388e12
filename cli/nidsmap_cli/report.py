"""`nidsmap report`, and the `--html` option of the commands whose results it draws."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nidsmap_cli import options
from nidsmap_cli.output import console, emit

if TYPE_CHECKING:
    from nidsmap.workflows.store import AnyRun
    from nidsmap.workflows.study_results import StudyResult


def _checked(out: Path | None) -> Path | None:
    if out is not None:
        from nidsmap.report.html.place import check_place

        check_place(out)
    return out


Html = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", callback=_checked, help="Also write an HTML page."),
]
Page = Annotated[Path, typer.Option("--out", metavar="FILE", help="The .html file to write.")]
Saved = Annotated[
    str | None,
    typer.Argument(
        metavar="RUN",
        help="A run, model or study, by its name or its file. Default: the latest run.",
        show_default=False,
    ),
]


def report(
    saved: Saved = None, *, out: Page, home: options.Home = None, as_json: options.Json = False
) -> None:
    """Write a saved run or study as one self-contained HTML page.

    Example: nidsmap report zero-shot --out zero-shot.html
    """
    from nidsmap.formats import damaged
    from nidsmap.report.html.page import write_page
    from nidsmap.report.text import plain
    from nidsmap.workflows.saved_results import find_result, read_result, saved_warnings

    path = find_result(options.workspace(home=home).home, saved)
    result = read_result(path)
    try:
        write_page(out, result, saved_warnings(result))
    except (LookupError, ValueError, TypeError, ArithmeticError, StopIteration) as error:
        raise damaged(path, f"its parts do not agree ({error})") from None
    written = {"page": out.resolve(), "result": path.resolve()}
    emit(as_json, written, plain(f"Wrote {out}, from {path}", "bold"))


def also_page(out: Path | None, result: "AnyRun | StudyResult", warnings: Sequence[str]) -> None:
    """Called once the result is printed, so that a full disk cannot hide it."""
    if out is not None:
        from nidsmap.report.html.page import write_page
        from nidsmap.report.text import plain

        write_page(out, result, warnings)
        console(stderr=True).print(plain(f"Wrote {out}"), soft_wrap=True)
