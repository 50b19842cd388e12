"""Write large inputs by repeating a few rows, with clocks that advance."""

import gzip
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polars as pl
import pyarrow.parquet

from nidsmap.data.demo import write_dataset

LAYOUTS = {"CICIDS2017": "ml", "AWID3": "csv"}
CLOCK = "frame.time_relative"
SEED_ROWS = 20_000


class Seed:
    """The rows to repeat: the demo generator's, or the first of a CSV file of the user's."""

    def __init__(self, dataset: str, file: Path | None = None) -> None:
        with tempfile.TemporaryDirectory() as folder:
            layout = LAYOUTS[dataset]
            files = [file] if file else write_dataset(dataset, layout, Path(folder), rows=SEED_ROWS)
            options = {"infer_schema": False, "n_rows": SEED_ROWS, "encoding": "utf8-lossy"}
            self.rows = pl.concat(pl.read_csv(path, **options) for path in files)
        self.header = ",".join(self.rows.columns).replace("_duplicated_0", "").encode() + b"\n"

    def write(self, path: Path, rows: int) -> Path:
        """`path` ends in .csv, .csv.gz or .parquet."""
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".parquet":
            self._write_parquet(path, rows)
            return path
        with gzip.open(path, "wb", 1) if path.suffix == ".gz" else path.open("wb") as stream:
            stream.write(self.header)
            for part in self._repeats(self.rows, rows):
                stream.write(part.write_csv(include_header=False).encode())
        return path

    def write_many(self, folder: Path, rows: int, files: int) -> Path:
        for number in range(files):
            self.write(folder / f"part_{number}.csv", rows // files)
        return folder

    def _write_parquet(self, path: Path, rows: int) -> None:
        text = self.rows.write_csv().encode()
        typed = pl.read_csv(text, infer_schema_length=None, null_values="?")
        typed.columns = [name.replace("_duplicated_0", ".1") for name in typed.columns]
        with pyarrow.parquet.ParquetWriter(path, typed.to_arrow().schema) as writer:
            for part in self._repeats(typed, rows):
                writer.write_table(part.to_arrow())

    @staticmethod
    def _repeats(seed: pl.DataFrame, rows: int) -> Iterator[pl.DataFrame]:
        """Each repeat begins a second after the last, so busy links never fall silent."""
        for number, start in enumerate(range(0, rows, seed.height)):
            part = seed.head(rows - start)
            if CLOCK in part.columns:
                times = pl.col(CLOCK).cast(pl.Float64)
                period = seed.select(times.max() - times.min()).item() + 1
                part = part.with_columns((times + number * period).round(6))
            yield part
