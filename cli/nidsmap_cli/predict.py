"""`nidsmap predict`"""

from dataclasses import asdict

from nidsmap_cli import options as opt
from nidsmap_cli.model_options import Model, ModelTgt
from nidsmap_cli.output import emit, progress_bars, warn


def predict(
    model: Model,
    out: opt.Out,
    tgt: ModelTgt = None,
    tgt_data: opt.TgtData = None,
    keep: opt.Keep = None,
    device: opt.Device = "auto",
    data: opt.Data = None,
    mappings: opt.Mappings = None,
    home: opt.Home = None,
    as_json: opt.Json = False,
) -> None:
    """Write a score and a verdict for every row. The rows need no labels.

    Example: nidsmap predict office --tgt AWID3 --tgt-data today.csv --out scores.csv
    """
    from nidsmap.report.runs import predict_view
    from nidsmap.workflows.predict import predict as job

    with progress_bars() as progress:
        prediction = job(
            opt.workspace(data, mappings, home),
            model,
            tgt,
            out,
            tgt_data=tgt_data,
            keep=keep or (),
            device=device,
            progress=progress,
        )
    for warning in prediction.warnings:
        warn(warning)
    emit(as_json, asdict(prediction), predict_view(prediction))
