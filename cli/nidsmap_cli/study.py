"""`nidsmap study`"""

from typing import Annotated

import typer

from nidsmap.workflows.studies import ABRIDGED, ABRIDGED_ROWS, STUDIES
from nidsmap_cli import options
from nidsmap_cli.output import emit, progress_bars, warn
from nidsmap_cli.report import Html, also_page

StudyName = Annotated[
    str,
    typer.Argument(
        metavar="NAME",
        help="\n\n".join(f"{name}: {about}." for name, about in STUDIES.items()),
        show_default=False,
    ),
]
Rows = Annotated[
    int | None,
    typer.Option(
        min=100,
        metavar="N",
        help=f"Most rows of each dataset. Default: 500,000; {ABRIDGED_ROWS:,} in the lora studies.",
    ),
]
Epochs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Epochs in the lora studies. Default: 10 short ones."),
]
Unabridged = Annotated[
    bool,
    options.flag(
        "--unabridged",
        help="Give the lora studies the paper's 100 full epochs, its rate and 500,000 rows.",
    ),
]


def study(
    context: typer.Context,
    name: StudyName,
    rows: Rows = None,
    epochs: Epochs = None,
    unabridged: Unabridged = False,
    seed: options.Seed = 0,
    device: options.Device = "auto",
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
    html: Html = None,
    as_json: options.Json = False,
) -> None:
    """Repeat a paper's experiment on your rows, beside its published figures.

    Each part is saved as it ends, so an interrupted study resumes.

    Example: nidsmap study zero-shot
    """
    if name in STUDIES and name not in ABRIDGED and (epochs or unabridged):
        context.fail(f"--epochs and --unabridged are for {', '.join(ABRIDGED)}.")

    from nidsmap.report.study import study_view
    from nidsmap.workflows.study import Terms
    from nidsmap.workflows.study import study as job

    rows = rows or (ABRIDGED_ROWS if name in ABRIDGED and not unabridged else Terms.row_budget)
    terms = Terms(options.workspace(data, mappings, home), seed, rows, device, epochs, unabridged)
    with progress_bars() as progress:
        result, path = job(name, terms, progress)
    for warning in result.warnings:
        warn(warning)
    emit(as_json, result, study_view(result, path))
    also_page(html, result, result.warnings)
