from pathlib import Path
from typing import Annotated

import typer

from nidsmap_cli import options
from nidsmap_cli.output import console, emit


def check(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Mapping files or folders. Default: all mappings.")
    ] = None,
    mappings: options.Mappings = None,
    as_json: options.Json = False,
) -> None:
    """Find every problem in mappings, and run their tests.

    Example: nidsmap check mappings/campus.yaml
    """
    from nidsmap.report.diagnostics import check_view
    from nidsmap.workflows import check as job

    result = job.check(options.workspace(mappings=mappings), files or ())
    if as_json:
        emit(as_json, result, "")
    else:
        console().print(check_view(result.diagnostics, len(result.files)), soft_wrap=True)
    raise typer.Exit(0 if result.passed else 1)
