"""Where a job finds data and mappings, and where it keeps what it makes."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.names import dataset_key

DEMO_DATA = "demo-data"  # under the home folder


@dataclass(frozen=True)
class Workspace:
    data: Path = Path("data")
    mappings: Path | None = None  # None: `./mappings` if there is one
    home: Path = Path(".nidsmap")

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.mappings)

    def data_folder(self, dataset: str) -> Path | None:
        """The dataset's folder under `data`, if it has one."""
        entries = sorted(self.data.iterdir()) if self.data.is_dir() else []
        return next((e for e in entries if dataset_key(e.name) == dataset_key(dataset)), None)
