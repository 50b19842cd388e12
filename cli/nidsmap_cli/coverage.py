from pathlib import Path
from typing import Annotated

import typer

from nidsmap_cli import options
from nidsmap_cli.output import emit, progress_bars, warn

Rows = Annotated[
    bool, options.flag("--rows", help="Read the target's data, and show the share of rows filled.")
]
Field = Annotated[
    str | None, typer.Option(metavar="NAME", help="Show why this source field got its match.")
]
Row = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="With --field: how row N got its value.")
]
Against = Annotated[
    str | None,
    typer.Option(metavar="PLAN", help="Show what changed since this exported JSON, or this model."),
]
Export = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Also export as .md or .json.")
]


def coverage(
    context: typer.Context,
    src: options.MaybeSrc = None,
    tgt: options.MaybeTgt = None,
    rows: Rows = False,
    field: Field = None,
    row: Row = None,
    against: Against = None,
    out: Export = None,
    tgt_data: options.TgtData = None,
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
    as_json: options.Json = False,
) -> None:
    """Show how a target fills each of a source's fields, or the matrix of all pairs.

    The plan is for a complete copy of the target, unless --rows, --row or --tgt-data reads data.

    Example: nidsmap coverage --src CICIDS2017 --tgt AWID3 --field "Flow Duration"
    """
    if not (src and tgt) and any((src, tgt, rows, field, against, tgt_data)):
        context.fail("Give both --src and --tgt, or neither for the matrix.")
    if (row and not field) or (field and (against or out)):
        context.fail("--row needs --field, which goes without --against and --out.")

    from nidsmap.report import coverage as views
    from nidsmap.report import explanation, exports
    from nidsmap.workflows import coverage as job
    from nidsmap.workflows.changes import changes_since

    workspace = options.workspace(data, mappings, home)
    if not (src and tgt):
        shares = job.coverage_matrix(workspace.catalog)
        if out:
            exports.export(out, {"matrix": shares}, lambda: exports.matrix_markdown(shares))
        emit(as_json, {"matrix": shares}, views.matrix_view(shares))
    elif field:
        found = job.explain(workspace, src, tgt, field, tgt_data, read=rows, row=row)
        emit(as_json, explanation.explanation_json(found), explanation.explanation_view(found))
    else:
        with progress_bars() as progress:
            pair = job.pair_coverage(workspace, src, tgt, tgt_data, read=rows, progress=progress)
        for warning in pair.warnings:
            warn(warning)
        result, view = pair.as_dict(), views.coverage_view(pair)
        if against:
            result["changes"] = changes = changes_since(workspace, against, pair.plans[0])
            view = explanation.changes_view(changes, against)
        if out:
            inputs = [*pair.inputs, *([Path(against)] if against else [])]
            exports.export(out, result, lambda: exports.coverage_markdown(pair), inputs)
        emit(as_json, result, view)
