"""The two detectors: a source model, and a source model with an adapter."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nidsmap.errors import NidsmapError
from nidsmap.formats import FORMAT
from nidsmap.learn.detector import Probabilities
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.sequence import files
from nidsmap.learn.sequence.checkpoint import Curve
from nidsmap.learn.sequence.columns import Column
from nidsmap.learn.sequence.encoding import Widen, positions
from nidsmap.learn.sequence.fitting import in_batches
from nidsmap.learn.sequence.network import (
    Adapter,
    Backbone,
    Network,
    Tuned,
    count_parameters,
    own_backbone,
)
from nidsmap.learn.sequence.settings import AdaptSettings, TrainSettings
from nidsmap.learn.sequence.side import SideInputs
from nidsmap.learn.sequence.validation import attack_scores
from nidsmap.learn.sequence.windows import Windows, combine, distinct


@dataclass(frozen=True, eq=False)
class SourceModel:
    settings: TrainSettings
    columns: tuple[Column, ...]
    network: Network  # frozen, and in eval mode
    threshold: float
    curve: Curve

    kind = "source"
    own_inputs = ()

    @property
    def history(self) -> int:
        return self.settings.window - 1

    @property
    def aligned_inputs(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def device(self) -> torch.device:
        return self.network.head.fc1.weight.device

    @cached_property
    def _widen(self) -> Widen:
        return Widen(self.columns).to(self.device)

    def parameters(self) -> dict[str, int]:
        return dict.fromkeys(("total", "trainable"), count_parameters(self.network))

    def windows(self, rows: Rows, block: NDArray[np.int32]) -> Windows:
        cells = positions(self.columns, rows.aligned, len(rows))
        return Windows(cells, rows, block, self.settings.window)

    def summarise(self, windows: Windows, index: Index, tuned: Backbone | None = None) -> Tensor:
        """The output of the frozen backbone, or of a tuned copy, for one batch of rows."""
        cells = torch.from_numpy(windows.gather(index)).to(self.device)
        summary: Tensor = (tuned or self.network.backbone)(self._widen(cells))
        return summary

    def score(self, rows: Rows, index: Index, block: NDArray[np.int32]) -> Probabilities:
        if not len(index):
            return np.empty(0, np.float32)
        windows = self.windows(rows, block)
        first, place = distinct(windows.keys(index))
        head = self.network.head
        logits = in_batches(lambda part: head(self.summarise(windows, part)), index[first])
        return attack_scores(logits)[place]

    def save(self, folder: Path) -> None:
        self.save_backbone(folder)

    def save_backbone(self, folder: Path) -> str:
        """Write the model, and return the hash of its weights."""
        weights = files.write_weights(folder, files.SourceRecord, self.network)
        record = files.SourceRecord(
            FORMAT, weights, self.threshold, self.columns, self.curve, self.settings
        )
        files.write_record(folder, record)
        return weights


@dataclass(frozen=True, eq=False)
class AdaptedModel:
    source: SourceModel
    settings: AdaptSettings
    columns: tuple[Column, ...]  # of the side path
    adapter: Adapter | Tuned
    threshold: float
    curve: Curve

    kind = "adapted"

    @property
    def history(self) -> int:
        return max(self.source.history, self.settings.side_window - 1)

    @property
    def aligned_inputs(self) -> tuple[str, ...]:
        return self.source.aligned_inputs

    @property
    def own_inputs(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def parameters(self) -> dict[str, int]:
        adapter, source = self.adapter, count_parameters(self.source.network)
        held = count_parameters(adapter)
        if isinstance(adapter, Adapter):
            return {"total": source + held, "trainable": held}
        side = count_parameters(adapter.side) if adapter.side else 0
        frozen = count_parameters(adapter.backbone.norm) if adapter.backbone else 0
        return {"total": source + side, "trainable": held - frozen}

    def score(self, rows: Rows, index: Index, block: NDArray[np.int32]) -> Probabilities:
        if absent := [name for name in self.own_inputs if name not in rows.own.columns]:
            raise NidsmapError(
                f"The data lacks columns that the model uses: {', '.join(absent)}.",
                "Use data that has them, or adapt again on data with these columns only.",
            )
        if not len(index):
            return np.empty(0, np.float32)
        source = self.source
        windows = source.windows(rows, block)
        side = SideInputs.of(self.columns, self.settings.side_window, rows, block, source.device)
        first, place = distinct(combine(windows.keys(index), side.windows.keys(index)))
        head = self.adapter.merged(source.network.head)

        def logits(part: Index) -> Tensor:
            summary = source.summarise(windows, part, own_backbone(self.adapter))
            return head.forward(torch.cat([summary, side.read(part)], dim=1))

        return attack_scores(in_batches(logits, index[first]))[place]

    def save(self, folder: Path) -> None:
        backbone = self.source.save_backbone(folder)
        weights = files.write_weights(folder, files.AdapterRecord, self.adapter)
        record = files.AdapterRecord(
            FORMAT, weights, self.threshold, self.columns, self.curve, self.settings, backbone
        )
        files.write_record(folder, record)
