"""`nidsmap pick`"""

from dataclasses import asdict
from typing import Annotated

import typer

from nidsmap_cli import options
from nidsmap_cli.model_options import typed_options
from nidsmap_cli.output import emit, progress_bars, warn

Count = Annotated[int, typer.Option(min=10, max=1000, metavar="N", help="How many rows to list.")]


def pick(
    context: typer.Context,
    tgt: options.Tgt,
    out: options.Out,
    count: Count = 100,
    tgt_data: options.TgtData = None,
    seed: options.Seed = 0,
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
    as_json: options.Json = False,
) -> None:
    """List the rows most worth labelling. Fill in the list, and give it to `adapt --answers`.

    Example: nidsmap pick --tgt AWID3 --count 100 --out to-label.csv
    """
    from nidsmap.report.pick import pick_view
    from nidsmap.workflows.pick import pick as job

    with progress_bars() as progress:
        workspace = options.workspace(data, mappings, home)
        picked = job(workspace, tgt, out, count, tgt_data=tgt_data, seed=seed, progress=progress)
    for warning in picked.warnings:
        warn(warning)
    typed = typed_options(context, "tgt_data", "data", "mappings", "home")
    emit(as_json, asdict(picked), pick_view(picked, typed))
