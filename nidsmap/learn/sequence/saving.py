"""Open the folders that `SourceModel.save` and `AdaptedModel.save` wrote."""

from pathlib import Path

from nidsmap.errors import NidsmapError
from nidsmap.formats import damaged
from nidsmap.learn.sequence import files
from nidsmap.learn.sequence.encoding import Widen
from nidsmap.learn.sequence.models import AdaptedModel, SourceModel
from nidsmap.learn.sequence.network import Network, new_adapter, pick_device
from nidsmap.learn.sequence.settings import require_window_fits
from nidsmap.learn.sequence.side import side_width


def load_source(folder: Path, device: str = "auto") -> SourceModel:
    return _source(folder, files.read_record(folder, files.SourceRecord), device)


def load_adapted(folder: Path, device: str = "auto") -> AdaptedModel:
    record = files.read_record(folder, files.AdapterRecord)
    backbone = files.read_record(folder, files.SourceRecord)
    if record.backbone_sha256 != backbone.weights_sha256:
        raise NidsmapError(
            f"The adapter in {folder} was trained on another backbone than the one beside it.",
            "Put back the backbone files that it was saved with, or adapt again.",
        )
    if record.columns and not record.settings.side_rank:
        raise damaged(folder / "adapter.json", "it has columns but no side path")
    source = _source(folder, backbone, device)
    width = side_width(record.columns, record.settings.side_window)
    settings = record.settings
    adapter = files.read_weights(
        folder,
        record,
        lambda: new_adapter(source.network, width, settings),
        settings.side_rank * width,
    )
    adapter.to(source.device)
    return AdaptedModel(
        source, record.settings, record.columns, adapter, record.threshold, record.curve
    )


def _source(folder: Path, record: files.SourceRecord, device: str) -> SourceModel:
    inputs = Widen(record.columns).width
    if not inputs:
        raise damaged(folder / "backbone.json", "it lists no inputs")
    settings = record.settings
    require_window_fits(settings, inputs)
    least = settings.hidden * (10 * settings.hidden + 2 * inputs)  # of an RNN; an LSTM has more
    network = files.read_weights(folder, record, lambda: Network(inputs, settings), least)
    network.to(pick_device(device))
    return SourceModel(record.settings, record.columns, network, record.threshold, record.curve)
