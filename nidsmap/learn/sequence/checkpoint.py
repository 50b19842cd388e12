"""Training's state between two epochs, kept so that the same command can go on from it."""

import hashlib
import logging
import time
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import safetensors.torch
import torch
from torch import Tensor

from nidsmap.atomic import atomic_file
from nidsmap.formats import FORMAT
from nidsmap.learn.sequence.validation import Verdict

Curve = list[dict[str, float | int | bool | None]]
State = dict[str, Tensor]

EVERY = 30.0  # seconds, so that short training writes nothing

_log = logging.getLogger(__name__)


class Standing(msgspec.Struct):
    """How far training has come."""

    format: int = FORMAT
    curve: Curve = []
    best_epoch: int = 0
    best_merit: float = 0.0
    best_verdict: Verdict | None = None


@dataclass
class Checkpoint:
    """One safetensors file, with the JSON in its header, so that one rename puts both in place.

    Whoever names `path` answers for it changing with the data, the settings and the code.
    """

    path: Path
    _written: float = field(default_factory=time.monotonic, init=False)

    @property
    def due(self) -> bool:
        return time.monotonic() - self._written >= EVERY

    def write(self, standing: Standing, state: State) -> None:
        # Copies, since CUDA keeps a recurrent layer's weights in one shared buffer.
        state = {name: value.to("cpu", copy=True).contiguous() for name, value in state.items()}
        record = msgspec.json.encode(standing).decode()
        header = {"standing": record, "sha256": _digest(record, state)}
        with atomic_file(self.path) as draft:
            draft.write_bytes(safetensors.torch.save(state, header))
        self._written = time.monotonic()

    def read(self, task: str) -> tuple[Standing, State] | None:
        try:
            with safetensors.safe_open(self.path, "pt") as file:
                header, names = file.metadata() or {}, file.keys()
                state = {name: file.get_tensor(name).clone() for name in names}
            standing = msgspec.json.decode(record := header["standing"], type=Standing)
            if standing.format == FORMAT and header["sha256"] == _digest(record, state):
                _log.warning("%s: going on from epoch %d.", task, len(standing.curve))
                return standing, state
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, KeyError, safetensors.SafetensorError, msgspec.MsgspecError):
            pass
        _log.warning("%s: the checkpoint is damaged, so starting again.", task)
        return None


def joined(**parts: State) -> State:
    return {f"{part}/{name}": each for part, state in parts.items() for name, each in state.items()}


def part_of(state: State, part: str) -> State:
    start = f"{part}/"
    return {name[len(start) :]: each for name, each in state.items() if name.startswith(start)}


def generator_state(device: torch.device) -> State:
    """What dropout draws from."""
    cuda = {"cuda": torch.cuda.get_rng_state(device)} if device.type == "cuda" else {}
    return {"cpu": torch.get_rng_state(), **cuda}


def restore_generators(device: torch.device, state: State) -> None:
    torch.set_rng_state(state["cpu"])
    if device.type == "cuda" and "cuda" in state:
        torch.cuda.set_rng_state(state["cuda"], device)


def _digest(record: str, state: State) -> str:
    return hashlib.sha256(record.encode() + safetensors.torch.save(state)).hexdigest()
