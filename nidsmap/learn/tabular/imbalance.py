"""The engineered feature: how lopsided the traffic is."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from msgspec import Struct
from numpy.typing import NDArray

# Floods and scans open connections that nobody acknowledges, and send more than they get back.
_CONCEPTS = (
    ("flow.syn.share", "flow.ack.share"),
    ("flow.syn.count", "flow.ack.count"),
    ("fwd.packets", "bwd.packets"),
    ("fwd.payload.sum", "bwd.payload.sum"),
    ("fwd.ip_bytes.sum", "bwd.ip_bytes.sum"),
    ("fwd.frame_bytes.sum", "bwd.frame_bytes.sum"),
    ("packet.syn", "packet.ack"),
)


class Imbalance(Struct, frozen=True):
    """(sent - answered) / (sent + answered), from -1 to 1; 0 where that is not defined."""

    sent: str
    answered: str

    def __str__(self) -> str:
        return f"imbalance of {self.sent} against {self.answered}"

    def of(self, frame: pl.DataFrame, height: int) -> NDArray[np.float64]:
        if not {self.sent, self.answered} <= set(frame.columns):
            return np.zeros(height)
        names = self.sent, self.answered
        sent, answered = (frame[name].cast(pl.Float64).to_numpy() for name in names)
        with np.errstate(all="ignore"):
            lean = (sent - answered) / (np.abs(sent) + np.abs(answered))
        return np.where(np.isfinite(lean), lean, 0.0)


def choose_imbalance(frame: pl.DataFrame, concepts: Mapping[str, str]) -> Imbalance | None:
    """From the first pair of concepts that the shared fields hold; None if they hold no pair."""
    numbers = [column.name for column in frame if column.dtype != pl.String]
    field = {concepts.get(name): name for name in reversed(numbers)}
    pairs = (Imbalance(field[a], field[b]) for a, b in _CONCEPTS if a in field and b in field)
    return next(pairs, None)
