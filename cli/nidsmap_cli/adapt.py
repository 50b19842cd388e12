"""`nidsmap adapt`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from nidsmap_cli import model_options, options
from nidsmap_cli.model_options import Name, setting, typed_options
from nidsmap_cli.output import emit, progress_bars, warn
from nidsmap_cli.report import Html, also_page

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
Answers = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Labels for the target: a list from `pick`, filled in."),
]
Method = Annotated[
    Literal["lora", "head", "full"] | None,
    setting("Train low-rank updates, the head's own weights, or the backbone's too.", None),
]
Rank = Annotated[int | None, setting("LoRA's rank.")]
Alpha = Annotated[float | None, setting("LoRA's updates are scaled by alpha / rank.", "X")]
SideRank = Annotated[int | None, setting("The side path's rank; 0 leaves it out.")]
Epochs = Annotated[int | None, setting("Most epochs, of source and adapter each.")]
Patience = Annotated[int | None, setting("Stop adapting after this many epochs without gain.")]
Batch = Annotated[int | None, setting("Rows in one of the adapter's batches.")]
Rate = Annotated[float | None, setting("The adapter's learning rate.", "X")]

_OF_AN_ADAPTER = ("method", "rank", "alpha", "side_rank", "patience", "batch", "rate")


def adapt(
    context: typer.Context,
    *,
    src: options.MaybeSrc = None,
    tgt: options.Tgt,
    src_data: options.SrcData = None,
    tgt_data: options.TgtData = None,
    model: SourceModel = None,
    labels: Labels = None,
    answers: Answers = None,
    method: Method = None,
    rank: Rank = None,
    alpha: Alpha = None,
    side_rank: SideRank = None,
    backbone: model_options.Backbone = None,
    hidden: model_options.Hidden = None,
    window: model_options.Window = None,
    dropout: model_options.Dropout = None,
    epochs: Epochs = None,
    patience: Patience = None,
    batch: Batch = None,
    rate: Rate = None,
    rows: model_options.Rows = None,
    max_fpr: model_options.MaxFpr = None,
    name: Name = None,
    recipe: options.Recipe = "default",
    seed: options.Seed = 0,
    device: options.Device = "auto",
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
    html: Html = None,
    as_json: options.Json = False,
) -> None:
    """Adapt a source model to a target with LoRA, and score it beside its baselines.

    The source model is trained first, unless one exists for the same data and settings.
    With few labels it fits trees instead, unless --method or another adapter setting is given.

    Example: nidsmap adapt --src CICIDS2017 --tgt AWID3
    """
    if src is None and model is None:
        context.fail("Give --src, or a source model with --model.")
    shape = {"backbone": backbone, "hidden": hidden, "window": window, "dropout": dropout}
    if model is not None and (given := typed_options(context, *shape, "src_data")):
        context.fail(f"{given[0]} is for training a source; --model already is one.")
    if method in ("head", "full") and (given := typed_options(context, "rank", "alpha")):
        context.fail(f"{given[0]} is for LoRA, which --method {method} does not use.")

    from nidsmap.learn.evaluation.budget import parse_budget
    from nidsmap.learn.sequence.settings import adapt_settings, train_settings

    budget = None if labels is None else parse_budget(labels)
    settings = adapt_settings(
        recipe,
        method=method,
        rank=rank,
        alpha=alpha,
        side_rank=side_rank,
        epochs=epochs,
        patience=patience,
        batch=batch,
        rate=rate,
        seed=seed,
    )
    source_settings = train_settings(recipe, epochs=epochs, seed=seed, **shape)

    from nidsmap.report.runs import adapt_view
    from nidsmap.workflows.adapt import adapt as job
    from nidsmap.workflows.drawing import ROW_BUDGET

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
            answers=answers,
            adapter_only=bool(typed_options(context, *_OF_AN_ADAPTER)),
            max_fpr=max_fpr,
            name=name,
            device=device,
            row_budget=rows or ROW_BUDGET,
            progress=progress,
        )
    for warning in outcome.warnings:
        warn(warning)
    typed = typed_options(context, "tgt_data", "data", "home")
    emit(as_json, outcome.as_dict(), adapt_view(outcome, typed, labels_apart=bool(answers)))
    also_page(html, outcome.run, outcome.warnings)
