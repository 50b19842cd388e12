"""The stored form of a model's parts: a JSON record beside a safetensors file."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, ClassVar, TypeVar

import msgspec
import safetensors.torch
from torch import nn

from nidsmap.formats import damaged, pretty_json, read_stored, stored_bytes
from nidsmap.learn.sequence.checkpoint import Curve
from nidsmap.learn.sequence.columns import Column
from nidsmap.learn.sequence.settings import AdaptSettings, TrainSettings


class Record(msgspec.Struct, frozen=True):
    stem: ClassVar[str]

    format: int
    weights_sha256: str
    threshold: Annotated[float, msgspec.Meta(ge=0, le=1)]
    columns: tuple[Column, ...]
    curve: Curve


class SourceRecord(Record, frozen=True):
    stem: ClassVar[str] = "backbone"

    settings: TrainSettings


class AdapterRecord(Record, frozen=True):
    stem: ClassVar[str] = "adapter"

    settings: AdaptSettings
    backbone_sha256: str


_Record = TypeVar("_Record", bound=Record)
_Module = TypeVar("_Module", bound=nn.Module)


def write_weights(folder: Path, kind: type[Record], module: nn.Module) -> str:
    """Return the hash of the file."""
    # Copies, since CUDA keeps a recurrent layer's weights in one shared buffer.
    tensors = {name: value.to("cpu", copy=True) for name, value in module.state_dict().items()}
    content = safetensors.torch.save(tensors)
    (folder / f"{kind.stem}.safetensors").write_bytes(content)
    return hashlib.sha256(content).hexdigest()


def write_record(folder: Path, record: Record) -> None:
    (folder / f"{record.stem}.json").write_bytes(pretty_json(record))


def read_record(folder: Path, kind: type[_Record]) -> _Record:
    return read_stored(folder / f"{kind.stem}.json", kind)


def read_weights(folder: Path, record: Record, build: Callable[[], _Module], least: int) -> _Module:
    """A frozen module with the weights that `record` describes.

    It has `least` weights or more, so a small file cannot ask for a large module to be built.
    """
    path = folder / f"{record.stem}.safetensors"
    content = stored_bytes(path)
    if hashlib.sha256(content).hexdigest() != record.weights_sha256:
        raise damaged(path, f"its hash is not the one in {record.stem}.json")
    unfit = damaged(path, f"its weights do not fit {record.stem}.json")
    if len(content) < 4 * least:
        raise unfit
    module = build()
    try:
        module.load_state_dict(safetensors.torch.load(content))
    except (safetensors.SafetensorError, KeyError, RuntimeError):
        raise unfit from None
    if not all(weights.isfinite().all() for weights in module.state_dict().values()):
        raise damaged(path, "it holds a number that is not finite")
    return module.eval().requires_grad_(False)
