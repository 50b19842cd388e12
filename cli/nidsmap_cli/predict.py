"""`nidsmap predict`"""

from dataclasses import asdict

from nidsmap_cli import options
from nidsmap_cli.model_options import MaxFpr, Model, ModelTgt
from nidsmap_cli.output import emit, progress_bars, warn


def predict(
    model: Model,
    out: options.Out,
    tgt: ModelTgt = None,
    tgt_data: options.TgtData = None,
    keep: options.Keep = None,
    max_fpr: MaxFpr = None,
    device: options.Device = "auto",
    cluster: options.Cluster = None,
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
    as_json: options.Json = False,
) -> None:
    """Write a score and a verdict for every row. The rows need no labels.

    A classifier made by `transfer` also writes each row's class.

    Example: nidsmap predict office --tgt AWID3 --tgt-data today.csv --out scores.csv
    """
    from nidsmap.report.runs import predict_view
    from nidsmap.workflows.predict import predict as job

    with progress_bars() as progress:
        prediction = job(
            options.workspace(data, mappings, home),
            model,
            tgt,
            out,
            tgt_data=tgt_data,
            keep=keep or (),
            max_fpr=max_fpr,
            device=device,
            cluster=cluster,
            progress=progress,
        )
    for warning in prediction.warnings:
        warn(warning)
    emit(as_json, asdict(prediction), predict_view(prediction))
