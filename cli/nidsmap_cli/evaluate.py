"""`nidsmap evaluate`"""

from nidsmap_cli import options
from nidsmap_cli.model_options import MaxFpr, Model, ModelTgt, Rows
from nidsmap_cli.output import emit, progress_bars, warn
from nidsmap_cli.report import Html, also_page


def evaluate(
    model: Model,
    tgt: ModelTgt = None,
    tgt_data: options.TgtData = None,
    rows: Rows = None,
    max_fpr: MaxFpr = None,
    device: options.Device = "auto",
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
    html: Html = None,
    as_json: options.Json = False,
) -> None:
    """Score a saved model on labelled rows that it did not learn from.

    Example: nidsmap evaluate office --tgt AWID3 --tgt-data captures/tuesday
    """
    from nidsmap.report.runs import evaluate_view
    from nidsmap.workflows.drawing import ROW_BUDGET
    from nidsmap.workflows.evaluate import evaluate as job

    workspace = options.workspace(data, mappings, home)
    with progress_bars() as progress:
        outcome = job(
            workspace,
            model,
            tgt,
            tgt_data=tgt_data,
            max_fpr=max_fpr,
            device=device,
            row_budget=rows or ROW_BUDGET,
            progress=progress,
        )
    for warning in outcome.warnings:
        warn(warning)
    emit(as_json, outcome.as_dict(), evaluate_view(outcome))
    also_page(html, outcome.run, outcome.warnings)
