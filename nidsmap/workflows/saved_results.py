"""Find a saved run or study by its name or path."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from nidsmap.errors import NidsmapError
from nidsmap.formats import read_stored
from nidsmap.mapping.names import did_you_mean
from nidsmap.workflows.reliance import run_warnings
from nidsmap.workflows.store import AnyRun, Store, read_run
from nidsmap.workflows.studies import STUDIES
from nidsmap.workflows.study_results import RESULT, StudyResult


class _Kind(Struct):
    job: str = ""
    study: str = ""


def find_result(home: Path, name: str | None) -> Path:
    """By its name here, its path, or its model's name. The latest run wins, and is the default."""
    runs = {path.stem: path for path in Store(home).run_paths()}
    studies = {path.parent.name: path for path in sorted(home.glob(f"studies/*/{RESULT}"))}
    known = studies | runs
    if name is None:
        if not runs:
            remedy = "Make one with `nidsmap adapt`, `transfer`, `train` or `evaluate`."
            named = f" Or name a study: {', '.join(studies)}." if studies else ""
            raise NidsmapError(f"There is no run under {home / 'runs'}.", remedy + named)
        return [*runs.values()][-1]
    if found := known.get(name.removesuffix(".json")):
        return found
    for path in (Path(name), Path(name) / RESULT):
        with suppress(OSError):
            if path.is_file():
                return path
    for path in reversed(runs.values()):
        if isinstance(run := read_run(path), AnyRun) and run.model.name == name:
            return path
    if name in STUDIES:
        raise NidsmapError(
            f"The study `{name}` has no result under {home}.", f"Run `nidsmap study {name}`."
        )
    latest = ", ".join([*studies, *[*runs][-3:]])
    raise NidsmapError(
        f"There is no run or study `{name}`, as a file or under {home}.",
        did_you_mean(name, known, f"The latest are {latest}." if latest else "Check --home."),
    )


def read_result(path: Path) -> AnyRun | StudyResult:
    try:
        kind = read_stored(path, _Kind)
    except NidsmapError:
        if path.suffix == ".json":
            raise
        kind = _Kind()  # some other file, which must not be called damaged
    if kind.study:
        return read_stored(path, StudyResult)
    if not kind.job:
        raise NidsmapError(
            f"{path} is not a saved run or study.", "Name a file under runs/ or studies/."
        )
    if isinstance(run := read_run(path), NidsmapError):
        raise run
    return run


def saved_warnings(result: AnyRun | StudyResult) -> list[str]:
    return result.warnings if isinstance(result, StudyResult) else run_warnings(result)
