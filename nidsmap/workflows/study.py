"""Run a study cell by cell. Each is saved as it ends, so an interrupted study resumes."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from nidsmap.atomic import atomic_file
from nidsmap.errors import NidsmapError
from nidsmap.formats import FORMAT, key_of, pretty_json, read_stored
from nidsmap.mapping.names import did_you_mean
from nidsmap.progress import Progress, silent
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.records import now, versions
from nidsmap.workflows.studies import STUDIES
from nidsmap.workflows.study_results import RESULT, StudyResult, StudyTable
from nidsmap.workflows.workspace import Workspace

Value = TypeVar("Value")


@dataclass(frozen=True)
class Terms:
    """What every study is run under."""

    workspace: Workspace
    seed: int = 0
    row_budget: int = ROW_BUDGET  # of each dataset
    device: str = "auto"
    epochs: int | None = None  # of a study that trains networks; None is its own default
    unabridged: bool = False  # train as long as the paper did


@dataclass(frozen=True)
class Cell(Generic[Value]):
    name: str
    inputs: object  # all that decides its value, besides the terms and the code
    measure: Callable[[Progress], Value]


@dataclass(frozen=True)
class Study(Generic[Value]):
    title: str
    kind: type[Value]  # what each cell measures; it must survive JSON
    cells: Sequence[Cell[Value]]
    tabulate: Callable[[Mapping[str, Value]], list[StudyTable]]  # from values by cell name
    synthetic: bool
    warnings: Callable[[Mapping[str, Value]], list[str]]


class _SavedCell(msgspec.Struct):
    format: int
    name: str
    value: Any


def study(name: str, terms: Terms, progress: Progress = silent) -> tuple[StudyResult, Path]:
    """The result of a registered study, and where it is saved."""
    if name not in STUDIES:
        raise NidsmapError(
            f"There is no study `{name}`.",
            did_you_mean(name, STUDIES, f"Choose from: {', '.join(STUDIES)}."),
        )
    module = import_module(f"nidsmap.workflows.studies.{name.replace('-', '_')}")
    return run_study(name, module.design(terms), terms, progress)


def run_study(
    name: str, design: Study[Value], terms: Terms, progress: Progress = silent
) -> tuple[StudyResult, Path]:
    folder = terms.workspace.home / "studies" / name
    values, reused = {}, []
    for number, cell in enumerate(design.cells, start=1):
        key = key_of(versions(), terms.seed, terms.row_budget, cell.name, cell.inputs)
        path = folder / "cells" / f"{key[:32]}.json"
        if (value := _saved(path, design.kind)) is not None:
            reused.append(cell.name)
        else:
            value = cell.measure(_within(progress, f"{number}/{len(design.cells)}"))
            _write(path, _SavedCell(FORMAT, cell.name, value))
        values[cell.name] = value
    result = StudyResult(
        format=FORMAT,
        study=name,
        title=design.title,
        created=now(),
        synthetic=design.synthetic,
        seed=terms.seed,
        row_budget=terms.row_budget,
        tables=design.tabulate(values),
        cells=msgspec.to_builtins(values),
        reused=reused,
        warnings=design.warnings(values),
        versions=versions(),
    )
    _write(folder / RESULT, result)
    return result, folder / RESULT


def _saved(path: Path, kind: type[Value]) -> Value | None:
    """A cell that is missing or damaged is measured again."""
    with suppress(NidsmapError, msgspec.ValidationError):
        return msgspec.convert(read_stored(path, _SavedCell).value, kind)
    return None


def _write(path: Path, value: object) -> None:
    with atomic_file(path) as draft:
        draft.write_bytes(pretty_json(value))


def _within(progress: Progress, place: str) -> Progress:
    return lambda task, done, total: progress(f"[{place}] {task}", done, total)
