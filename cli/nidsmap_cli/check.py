from pathlib import Path
from typing import Annotated

import typer

from nidsmap_cli import options
from nidsmap_cli.output import console, emit, progress_bars


def check(
    context: typer.Context,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="MAPPING",
            help="Mapping files, folders or datasets' names. Default: all mappings.",
        ),
    ] = None,
    strict: Annotated[bool, options.flag("--strict", help="Fail on unreviewed fields.")] = False,
    schema: Annotated[
        bool, options.flag("--schema", help="Print the JSON Schema for your editor instead.")
    ] = False,
    tgt_data: options.TgtData = None,
    data: options.Data = None,
    mappings: options.Mappings = None,
    as_json: options.Json = False,
) -> None:
    """Find every problem in mappings, run their tests, and hold them against their data.

    Example: nidsmap check mappings/Campus.yaml --tgt-data campus.csv
    """
    from nidsmap.mapping.completion import editor_schema
    from nidsmap.report.diagnostics import check_view
    from nidsmap.workflows import check as job

    workspace = options.workspace(data, mappings)
    if schema:
        emit(True, editor_schema(workspace.catalog), "")
        return
    source = context.get_parameter_source("data")
    typed = source is not None and source.name == "COMMANDLINE"
    with progress_bars() as progress:
        result = job.check(
            workspace,
            files or (),
            tgt_data=tgt_data,
            all_data=typed,
            strict=strict,
            progress=progress,
        )
    if as_json:
        emit(as_json, result, "")
    else:
        console().print(check_view(result), soft_wrap=True)
    raise typer.Exit(0 if result.passed else 1)
