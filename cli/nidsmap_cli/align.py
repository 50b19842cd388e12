from nidsmap_cli import options
from nidsmap_cli.output import emit, progress_bars, warn


def align(
    src: options.Src,
    tgt: options.Tgt,
    out: options.Out,
    keep: options.Keep = None,
    cluster: options.Cluster = None,
    tgt_data: options.TgtData = None,
    data: options.Data = None,
    mappings: options.Mappings = None,
    as_json: options.Json = False,
) -> None:
    """Write the target's rows in the source's schema.

    Example: nidsmap align --src CICIDS2017 --tgt AWID3 --out aligned.parquet
    """
    from nidsmap.report.aligned import aligned_view
    from nidsmap.workflows import align as job

    workspace = options.workspace(data, mappings)
    with progress_bars() as progress:
        result = job.align(
            workspace,
            src,
            tgt,
            out,
            tgt_data=tgt_data,
            keep=keep or (),
            cluster=cluster,
            progress=progress,
        )
    for warning in result.warnings:
        warn(warning)
    emit(as_json, result.as_dict(), aligned_view(result))
