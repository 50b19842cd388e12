"""What runs on a cluster's worker: one file's task, with its rows left in a shared folder."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic

import polars as pl

from nidsmap.errors import NidsmapError
from nidsmap.workflows.per_file import FileTask, Totals
from nidsmap.workflows.records import code_digest

_SHARE = "Client and workers need a shared file system, with the same paths on every machine."
# Taken at import, since a running worker keeps its code through an upgrade.
_CODE = f"nidsmap code {code_digest()} on Polars {pl.__version__}"


def running_code() -> str:
    return _CODE


def other_code(who: str, theirs: str, ours: str) -> NidsmapError:
    return NidsmapError(
        f"{who} runs other code than this machine: {theirs}, not {ours}.",
        "Install the same nidsmap and libraries on every machine, then restart the cluster.",
    )


@dataclass(frozen=True)
class Order(Generic[Totals]):
    """A task, with what the client saw when it made it."""

    task: FileTask[Totals]
    parts: Path
    sizes: dict[Path, int]
    code: str

    @classmethod
    def of(cls, task: FileTask[Totals], parts: Path) -> "Order[Totals]":
        """Workers stand in other folders, so the file's path becomes absolute."""
        file = task.planned.file
        source = replace(file.table.source, path=file.path.absolute())
        file = replace(file, table=replace(file.table, source=source))
        moved: Any = task
        moved = replace(moved, planned=replace(task.planned, file=file))
        sizes = {path: _size(path, "This machine") for path in (file.path, *task.also_reads)}
        return cls(moved, parts, sizes, _CODE)


@dataclass(frozen=True)
class Receipt(Generic[Totals]):
    parts: tuple[Path, ...]  # one a batch, in order
    totals: Totals


def fulfil(order: Order[Totals]) -> Receipt[Totals] | NidsmapError:
    """Bad input is returned, not raised: it is no fault of the worker's to log."""
    from distributed import get_worker

    who = f"The worker at {get_worker().address}"
    try:
        if order.code != _CODE:
            raise other_code(who, _CODE, order.code)
        for path, size in order.sizes.items():
            if (found := _size(path, who)) != size:
                raise NidsmapError(
                    f"{who} sees {found:,} bytes at {path}, and this machine saw {size:,}.",
                    f"Wait until nothing writes to it. {_SHARE}",
                )
        return _write_parts(order, who)
    except NidsmapError as error:
        return NidsmapError(error.cause, error.remedy)
    except OSError as error:  # raised, it would look like a fault of the connection
        return NidsmapError(f"{who} failed: {error}.", _SHARE)


def _write_parts(order: Order[Totals], who: str) -> Receipt[Totals]:
    """Once the client removes the folder the next write fails, which ends a cancelled task."""
    attempt = secrets.token_hex(8)  # a worker that is taken for dead may still be writing
    parts: list[Path] = []
    tables = order.task.tables()
    while True:
        try:
            table = next(tables)
        except StopIteration as end:
            return Receipt(tuple(parts), end.value)
        parts.append(order.parts / f"{attempt}-{len(parts)}.arrow")
        try:
            with parts[-1].open("wb") as stream:
                table.write_ipc(stream, compression="lz4")
        except (OSError, pl.exceptions.PolarsError) as error:
            raise NidsmapError(
                f"{who} cannot write in {order.parts}: {getattr(error, 'strerror', 0) or error}.",
                f"Put --out where the workers may write and there is space. {_SHARE}",
            ) from error


def _size(path: Path, who: str) -> int:
    try:
        with path.open("rb") as stream:  # opening makes a network file system look afresh
            return stream.seek(0, 2)
    except OSError as error:
        raise NidsmapError(f"{who} cannot read {path}: {error.strerror}.", _SHARE) from error
