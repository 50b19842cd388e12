"""A column without one value is as good as absent, and in JSON it is how absence looks."""

from collections.abc import Collection

from nidsmap.data.columns import OWN
from nidsmap.data.files import DataFile
from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.drift import named_columns
from nidsmap.learn.rows import Index, Rows
from nidsmap.workflows.store import Saved

_FEWEST_ROWS = 20  # fewer may all lack a cell by chance


class EmptyColumns:
    """Of one file's columns, those that always had a value in fitting and have had none yet."""

    def __init__(self, saved: Saved, file: DataFile, always_filled: Collection[str]) -> None:
        self._model, self._file, self._rows = saved.name, file.name, 0
        # Only in the source's own data is a source field a column, not something made from them.
        at_home = file.layout.dataset == saved.card.src
        self._empty = [name for name in always_filled if at_home or name.startswith(OWN)]

    def add(self, rows: Rows, index: Index) -> None:
        self._rows += len(index)
        columns = named_columns(rows)
        self._empty = [
            name
            for name in self._empty
            if name in columns and columns[name].gather(index).null_count() == len(index)
        ]

    def refuse(self) -> None:
        if self._empty and self._rows >= _FEWEST_ROWS:
            names = dict.fromkeys(f"`{name.removeprefix(OWN)}`" for name in self._empty)
            raise NidsmapError(
                f"{self._file} has no value in columns that `{self._model}` uses: "
                f"{', '.join(names)}.",
                "Give data that has them, or fit a new model on data like this.",
            )
