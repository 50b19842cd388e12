"""How many labels a model may learn from, validation labels included."""

import re
from dataclasses import dataclass

from nidsmap.errors import NidsmapError

_SHARE = re.compile(r"([0-9]{1,3}(?:\.[0-9]*)?|\.[0-9]+)\s*%")
_COUNT = re.compile(r"[0-9]{1,12}")


@dataclass(frozen=True)
class Budget:
    """Either a share of the labelled rows outside the test set, or a count for each class."""

    share: float | None = None
    per_class: int | None = None

    def allowance(self, available: int) -> int:
        """How many of one class's `available` labels may be used."""
        if self.per_class is not None:
            return min(self.per_class, available)
        return available if self.share is None else round(self.share * available)

    def __str__(self) -> str:
        if self.per_class is not None:
            return str(self.per_class)
        return f"{self.share or 1:.6%}".removesuffix("%").rstrip("0").rstrip(".") + "%"


def parse_budget(text: str) -> Budget:
    """Read `5%` as a share, and `10` as a count for each class."""
    text = text.strip()
    if (share := _SHARE.fullmatch(text)) and 0 < float(share[1]) <= 100:
        return Budget(share=float(share[1]) / 100)
    if _COUNT.fullmatch(text) and int(text) > 0:
        return Budget(per_class=int(text))
    raise NidsmapError(
        f"{text!r} is not a label budget.",
        "Give a share above 0% and up to 100% (--labels 5%), "
        "or a whole number of rows for each class (--labels 10).",
    )
