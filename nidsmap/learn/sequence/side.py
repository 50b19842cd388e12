"""What the side path reads: a row's own columns, and how they changed since the row before."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.sequence.columns import Column
from nidsmap.learn.sequence.encoding import Widen, positions
from nidsmap.learn.sequence.windows import Windows


def side_width(columns: tuple[Column, ...], window: int) -> int:
    return Widen(columns).width * window


@dataclass(frozen=True)
class SideInputs:
    windows: Windows
    widen: Widen
    device: torch.device

    @classmethod
    def of(
        cls,
        columns: tuple[Column, ...],
        window: int,
        rows: Rows,
        block: NDArray[np.int32],
        device: torch.device,
    ) -> "SideInputs":
        windows = Windows(positions(columns, rows.own, len(rows)), rows, block, window)
        return cls(windows, Widen(columns).to(device), device)

    def read(self, index: Index) -> Tensor:
        """Earlier rows come as differences, so a row without history has zeros there."""
        if not self.widen.width:
            return torch.empty(len(index), 0, device=self.device)
        inputs: Tensor = self.widen(torch.from_numpy(self.windows.gather(index)).to(self.device))
        inputs[:, :-1] -= inputs[:, -1:]
        return inputs.flatten(1)
