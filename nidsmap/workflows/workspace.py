"""Where a job finds data and mappings, and where it keeps what it makes."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nidsmap.mapping.catalog import Catalog


@dataclass(frozen=True)
class Workspace:
    data: Path = Path("data")
    mappings: Path | None = None  # None: `./mappings` if there is one
    home: Path = Path(".nidsmap")

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.mappings)
