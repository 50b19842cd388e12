"""`nidsmap assess`"""

import typer

from nidsmap_cli import options
from nidsmap_cli.model_options import typed_options
from nidsmap_cli.output import emit, progress_bars, warn


def assess(
    context: typer.Context,
    *,
    src: options.MaybeSrc = None,
    tgt: options.Tgt,
    src_data: options.SrcData = None,
    tgt_data: options.TgtData = None,
    seed: options.Seed = 0,
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
    as_json: options.Json = False,
) -> None:
    """Say whether a source's model will work on a target: zero-shot, adapt or retrain.

    The target needs no labels. Without --src, ranks the sources whose data is at hand.

    Example: nidsmap assess --src CICIoMT2024 --tgt CICIoT2023
    """
    if src is None and src_data:
        context.fail("--src-data needs --src, to say which dataset it holds.")

    from nidsmap.report.assessment import assessment_view, ranking_view
    from nidsmap.workflows.assess import assess as job
    from nidsmap.workflows.assess_ranking import rank_sources

    workspace = options.workspace(data, mappings, home)
    carried = ("src_data", "tgt_data", "seed", "data", "mappings", "home")
    typed = {name: typed_options(context, name) for name in carried}
    if src is None:
        with progress_bars() as progress:
            ranking = rank_sources(workspace, tgt, tgt_data=tgt_data, seed=seed, progress=progress)
        for warning in ranking.sources[0].warnings:
            warn(warning)
        emit(as_json, ranking.as_dict(), ranking_view(ranking, tgt, typed))
        return
    with progress_bars() as progress:
        found = job(
            workspace, src, tgt, src_data=src_data, tgt_data=tgt_data, seed=seed, progress=progress
        )
    for warning in found.warnings:
        warn(warning)
    emit(as_json, found, assessment_view(found, src, tgt, typed))
