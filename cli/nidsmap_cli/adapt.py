"""`nidsmap adapt`"""

from typing import Annotated

import typer

from nidsmap_cli import options
from nidsmap_cli.model_options import Backbone, Name, typed_options
from nidsmap_cli.output import emit, progress_bars, warn

SourceModel = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="MODEL", help="Adapt this source model; --src is then optional."
    ),
]
Labels = Annotated[
    str | None,
    typer.Option(
        metavar="N|P%", help="Learn from a share of the labels (5%), or N for each class."
    ),
]
Epochs = Annotated[
    int | None,
    typer.Option(
        min=1, metavar="N", help="Most epochs, of source and adapter each. Default: the recipe's."
    ),
]


def adapt(
    context: typer.Context,
    *,
    src: options.MaybeSrc = None,
    tgt: options.Tgt,
    src_data: options.SrcData = None,
    tgt_data: options.TgtData = None,
    model: SourceModel = None,
    labels: Labels = None,
    backbone: Backbone = None,
    epochs: Epochs = None,
    name: Name = None,
    recipe: options.Recipe = "default",
    seed: options.Seed = 0,
    device: options.Device = "auto",
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
    as_json: options.Json = False,
) -> None:
    """Adapt a source model to a target with LoRA, and score it beside its baselines.

    The source model is trained first, unless one exists for the same data and settings.

    Example: nidsmap adapt --src CICIDS2017 --tgt AWID3
    """
    if src is None and model is None:
        raise typer.BadParameter("Give --src, or a source model with --model.")
    if model is not None and (backbone or src_data):
        raise typer.BadParameter(
            "--backbone and --src-data train a source; --model already is one."
        )

    from nidsmap.learn.evaluation.budget import parse_budget
    from nidsmap.learn.sequence.settings import adapt_settings, train_settings

    budget = None if labels is None else parse_budget(labels)
    settings = adapt_settings(recipe, epochs=epochs, seed=seed)
    source_settings = train_settings(recipe, backbone=backbone, epochs=epochs, seed=seed)

    from nidsmap.report.runs import adapt_view
    from nidsmap.workflows.adapt import adapt as job

    with progress_bars() as progress:
        outcome = job(
            options.workspace(data, mappings, home),
            src,
            tgt,
            src_data=src_data,
            tgt_data=tgt_data,
            model=model,
            settings=settings,
            source_settings=source_settings,
            labels=budget,
            name=name,
            device=device,
            progress=progress,
        )
    for warning in outcome.warnings:
        warn(warning)
    typed = typed_options(context, "tgt_data", "data", "home")
    emit(as_json, outcome.as_dict(), adapt_view(outcome, typed))
