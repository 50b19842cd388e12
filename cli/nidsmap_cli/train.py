"""`nidsmap train`"""

import typer

from nidsmap_cli import model_options, options
from nidsmap_cli.model_options import Name, typed_options
from nidsmap_cli.output import emit, progress_bars, warn
from nidsmap_cli.report import Html, also_page


def train(
    context: typer.Context,
    src: options.Src,
    src_data: options.SrcData = None,
    backbone: model_options.Backbone = None,
    hidden: model_options.Hidden = None,
    window: model_options.Window = None,
    dropout: model_options.Dropout = None,
    epochs: model_options.Epochs = None,
    patience: model_options.Patience = None,
    batch: model_options.Batch = None,
    rate: model_options.Rate = None,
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
    """Train a source model, and score it on held-out rows.

    Example: nidsmap train --src CICIDS2017 --backbone rnn --name office
    """
    from nidsmap.learn.sequence.settings import train_settings
    from nidsmap.report.runs import train_view
    from nidsmap.workflows.drawing import ROW_BUDGET
    from nidsmap.workflows.train import train as job

    settings = train_settings(
        recipe,
        backbone=backbone,
        hidden=hidden,
        window=window,
        dropout=dropout,
        epochs=epochs,
        patience=patience,
        batch=batch,
        rate=rate,
        seed=seed,
    )
    with progress_bars() as progress:
        outcome = job(
            options.workspace(data, mappings, home),
            src,
            src_data=src_data,
            settings=settings,
            max_fpr=max_fpr,
            name=name,
            device=device,
            row_budget=rows or ROW_BUDGET,
            progress=progress,
        )
    for warning in outcome.warnings:
        warn(warning)
    typed = typed_options(context, "data", "mappings", "home")
    emit(as_json, outcome.as_dict(), train_view(outcome, typed))
    also_page(html, outcome.run, outcome.warnings)
