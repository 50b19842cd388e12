"""A saved model's histograms of the rows that it was fitted on, against which drift is judged."""

from pathlib import Path

import msgspec
import numpy as np

from nidsmap.data.columns import OWN
from nidsmap.formats import FORMAT, damaged, read_stored, write_packed
from nidsmap.learn.evaluation.drift import Histogram, Watch, histograms, named_columns
from nidsmap.learn.rows import Rows, Split
from nidsmap.workflows.records import Features

_FILE = "histograms.json.gz"


class Histograms(msgspec.Struct, frozen=True):
    format: int
    fields: dict[str, Histogram]

    @classmethod
    def of(cls, rows: Rows, split: Split, features: Features) -> "Histograms":
        read = {*features.aligned, *(OWN + name for name in features.own)}
        columns = {name: cells for name, cells in named_columns(rows).items() if name in read}
        # A classifier fitted on a target's rows without their labels is tested on all of them.
        fitted = ~split.held_out | split.held_out.all()
        return cls(FORMAT, histograms(rows, np.flatnonzero(fitted), columns))

    def write(self, folder: Path) -> None:
        write_packed(folder / _FILE, msgspec.json.encode(self))


def load_watch(folder: Path) -> Watch:
    fields = read_stored(folder / _FILE, Histograms).fields
    sizes = {tuple(map(sum, each.counts)) for each in fields.values()}
    whole = all(len(row) == each.size for each in fields.values() for row in each.counts)
    if not whole or len(sizes) > 1 or any(min(each, default=0) < 1 for each in sizes):
        raise damaged(folder / _FILE, "its counts do not agree")
    return Watch(fields)
