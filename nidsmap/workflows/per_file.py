"""Jobs that treat each file alone, so that one machine and a cluster run the same code."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol, TypeVar

import polars as pl

from nidsmap.errors import NidsmapError
from nidsmap.workflows.inputs import PlannedFile

Totals = TypeVar("Totals")
_Totals_co = TypeVar("_Totals_co", covariant=True)


class FileTask(Protocol[_Totals_co]):
    """A frozen dataclass, which a cluster can copy and run again."""

    @property
    def planned(self) -> PlannedFile: ...

    @property
    def also_reads(self) -> tuple[Path, ...]:
        """Other files that it needs, by their absolute paths."""

    def tables(self) -> Generator[pl.DataFrame, None, _Totals_co]:
        """Yield the file's output rows, then return what was counted on the way."""


class Runner(Protocol):
    def run(
        self, tasks: Sequence[FileTask[Totals]], out: Path
    ) -> Generator[Generator[pl.DataFrame, None, Totals], None, None]:
        """What each task's `tables` gives, in order. `out` is where the rows are bound."""


class _Here:
    def run(
        self, tasks: Sequence[FileTask[Totals]], out: Path
    ) -> Generator[Generator[pl.DataFrame, None, Totals], None, None]:
        return (task.tables() for task in tasks)


@contextmanager
def open_runner(cluster: str | None) -> Iterator[Runner]:
    """This process, or else the Dask cluster at that address."""
    if cluster is None:
        yield _Here()
        return
    if not find_spec("distributed"):
        raise NidsmapError(
            "--cluster needs Dask, which is not installed.",
            "Install nidsmap with its `cluster` extra: pip install -c constraints.txt '.[cluster]'",
        )
    from nidsmap.workflows.cluster import connect

    with connect(cluster) as runner:
        yield runner


def all_tables(
    runner: Runner,
    tasks: Sequence[FileTask[Totals]],
    out: Path,
    add: Callable[[Totals], None],
    progress: Callable[[int, int | None], None],
) -> "closing[Generator[pl.DataFrame, None, None]]":
    """The rows in order; `add` gets each file's totals. Leaving the block stops the work."""

    def tables() -> Generator[pl.DataFrame, None, None]:
        total = len(tasks) if tasks[1:] else None
        progress(0, total)
        with closing(runner.run(tasks, out)) as files:
            for done, file in enumerate(files, start=1):
                add((yield from file))
                progress(done, total)

    return closing(tables())
