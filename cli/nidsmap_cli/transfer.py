"""`nidsmap transfer`"""

from typing import Annotated, Literal

import typer

from nidsmap_cli import options
from nidsmap_cli.model_options import Name, typed_options
from nidsmap_cli.output import emit, progress_bars, warn
from nidsmap_cli.report import Html, also_page

Models = Annotated[
    list[str] | None,
    typer.Option(
        metavar="A,B",
        help="Some of random_forest, gradient_boosting, xgboost, svm and mlp. Default: all.",
    ),
]
Binary = Annotated[bool, options.flag("--binary", help="Tell only benign from attack.")]
Search = Annotated[
    bool, options.flag("--search", help="Try more hyperparameters, judged on training rows.")
]
Unlabelled = Annotated[
    bool, options.flag("--unlabelled", help="Also use the target's rows, without their labels.")
]
Labels = Annotated[
    str | None,
    typer.Option(
        metavar="N|P%", help="Also learn from a share of the target's labels (5%), or N a class."
    ),
]
Device = Annotated[
    Literal["auto", "cpu", "cuda"],
    typer.Option("--device", help="Ignored: these classifiers run on the CPU."),
]


def transfer(
    context: typer.Context,
    *,
    src: options.Src,
    tgt: options.Tgt,
    src_data: options.SrcData = None,
    tgt_data: options.TgtData = None,
    models: Models = None,
    binary: Binary = False,
    search: Search = False,
    unlabelled: Unlabelled = False,
    labels: Labels = None,
    name: Name = None,
    recipe: options.Recipe = "default",
    seed: options.Seed = 0,
    device: Device = "auto",
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
    html: Html = None,
    as_json: options.Json = False,
) -> None:
    """Train five classifiers on a source, and use them on a target as they are.

    The target needs no labels. If it has them, they score the classifiers.

    Example: nidsmap transfer --src CICIoMT2024 --tgt CICIoT2023
    """
    from nidsmap.learn.evaluation.budget import parse_budget
    from nidsmap.learn.tabular.settings import transfer_settings

    budget = None if labels is None else parse_budget(labels)
    chosen = models and [name.strip() for given in models for name in given.split(",")]
    settings = transfer_settings(
        recipe=recipe, models=chosen, binary=binary, search=search, unlabelled=unlabelled, seed=seed
    )

    from nidsmap.report.transfer import transfer_view
    from nidsmap.workflows.transfer import transfer as job

    with progress_bars() as progress:
        outcome = job(
            options.workspace(data, mappings, home),
            src,
            tgt,
            src_data=src_data,
            tgt_data=tgt_data,
            settings=settings,
            labels=budget,
            name=name,
            progress=progress,
        )
    for warning in outcome.warnings:
        warn(warning)
    typed = typed_options(context, "tgt_data", "data", "home")
    of_source = typed_options(context, "src_data", "mappings")
    emit(as_json, outcome.as_dict(), transfer_view(outcome, typed, of_source))
    also_page(html, outcome.run, outcome.warnings)
