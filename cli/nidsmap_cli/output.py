"""Results go to stdout; progress and warnings go to stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from nidsmap.progress import Progress, silent

if TYPE_CHECKING:
    from rich.console import Console, RenderableType


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def emit(
    as_json: bool, result: object, view: "RenderableType | Callable[[], RenderableType]"
) -> None:
    """Print `result` as JSON, or `view` for people."""
    if as_json:
        import json

        import msgspec

        # Through msgspec for its types and its nulls for NaN; through json for ASCII escapes.
        print(json.dumps(json.loads(msgspec.json.encode(result, enc_hook=str)), indent=2))
    else:
        console().print(view() if callable(view) else view)


def warn(text: str) -> None:
    from nidsmap.report.text import plain

    console(stderr=True).print(plain("warning: ", "yellow") + plain(text), soft_wrap=True)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """One bar for the task at hand, on a terminal only."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=console(stderr=True), transient=True) as display:

        def report(task: str, done: int, total: int | None) -> None:
            if not display.tasks or display.tasks[0].description != task:
                for shown in display.task_ids:
                    display.remove_task(shown)
                display.add_task(task, total=total)
            display.update(display.task_ids[0], completed=done, total=total)

        yield report
