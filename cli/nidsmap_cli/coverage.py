import typer

from nidsmap_cli import options
from nidsmap_cli.output import emit


def coverage(
    src: options.MaybeSrc = None,
    tgt: options.MaybeTgt = None,
    tgt_data: options.TgtData = None,
    data: options.Data = None,
    mappings: options.Mappings = None,
    as_json: options.Json = False,
) -> None:
    """Show how a target fills each of a source's fields, or the matrix of all pairs.

    The plan is for a complete copy of the target, or for the files that --tgt-data names.

    Example: nidsmap coverage --src CICIDS2017 --tgt AWID3
    """
    from rich.console import Group

    from nidsmap.mapping.coverage import summary
    from nidsmap.report.coverage import coverage_view, matrix_view
    from nidsmap.workflows.coverage import coverage_matrix, pair_plans

    workspace = options.workspace(data, mappings)
    if src and tgt:
        plans = pair_plans(workspace, src, tgt, tgt_data)
        first, *others = map(summary, plans)
        emit(as_json, first | {"other_plans": others}, Group(*map(coverage_view, plans)))
    elif src or tgt or tgt_data:
        raise typer.BadParameter("Give both --src and --tgt, or neither.")
    else:
        shares = coverage_matrix(workspace)
        emit(as_json, {"matrix": shares}, matrix_view(shares))
