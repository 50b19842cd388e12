"""Find every problem in some mapping files, and between them and their data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.diagnostics import Diagnostic, MappingError, in_order
from nidsmap.mapping.index import MappingFile, mapping_paths
from nidsmap.mapping.names import did_you_mean
from nidsmap.mapping.salvage import Salvage, at_fault, salvage
from nidsmap.progress import Progress, silent
from nidsmap.workflows.workspace import Workspace

_NAMED = 5


@dataclass(frozen=True)
class DataRead:
    dataset: str
    path: str
    files: int
    rows: int
    counts: dict[str, Any]
    warnings: list[str]  # those that no diagnostic gives


@dataclass
class Checked:
    files: list[str]
    diagnostics: list[Diagnostic] = field(default_factory=list)
    data: list[DataRead] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)  # datasets, and why no data was read

    @property
    def passed(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)


def check(
    workspace: Workspace,
    paths: Sequence[Path] = (),
    *,
    tgt_data: Path | None = None,
    all_data: bool = False,
    strict: bool = False,
    progress: Progress = silent,
) -> Checked:
    """Check the given files, folders and datasets, or else every mapping.

    Data is read for those that are named or are the user's, and with `all_data` for the rest.
    """
    for given in (tgt_data, workspace.data if all_data else None):
        if given and not given.exists():
            raise NidsmapError(f"{given} does not exist.", "Correct --data or --tgt-data.")
    found = [each for path in paths for each in _mapping_paths(path, workspace)]
    catalog = Catalog(workspace.mappings, extra=found)
    wanted = {path.resolve() for path in found}
    files = [file for file in catalog.files if not wanted or file.path.resolve() in wanted]
    chosen = [file for file in files if file.kind == "dataset" and (wanted or not file.built_in)]
    if tgt_data and len(chosen) != 1:
        raise NidsmapError(
            f"--tgt-data is the data of one dataset, and {len(chosen)} were chosen.",
            f"Name its mapping: nidsmap check FILE --tgt-data {tgt_data}",
        )
    checked = Checked([str(file.path) for file in files])
    for file in files:
        problems = catalog.diagnose(file)
        checked.diagnostics += problems
        mapping = _usable(catalog, file, problems)
        if mapping:
            checked.diagnostics += _unreviewed(catalog, mapping, strict)
            checked.diagnostics += _failed_tests(catalog, mapping, problems)
        if len(file.subject) == 1 and (all_data or file in chosen):
            name = file.subject[0]
            path = tgt_data if tgt_data and file in chosen else workspace.data_folder(name)
            if path is None:
                checked.unread[name] = f"{workspace.data} has no folder for it"
            elif not mapping or _columns_in_doubt(catalog, mapping, problems):
                checked.unread[name] = "mend the mapping's errors first"
            else:
                from nidsmap.authoring.data_checks import check_data

                read = check_data(
                    mapping, path, catalog.vocabulary, catalog.locate, problems, progress
                )
                checked.diagnostics += read.diagnostics
                if read.files:
                    tally, counts = read.tally, read.tally.as_dict()
                    notes = replace(tally, unparseable=Counter()).warnings()
                    done = DataRead(name, str(path), read.files, tally.read, counts, notes)
                    checked.data.append(done)
    checked.diagnostics = in_order(checked.diagnostics)
    return checked


def _mapping_paths(path: Path, workspace: Workspace) -> list[Path]:
    if path.is_dir() and (inside := mapping_paths(path)):
        return inside
    if path.is_file():
        return [path]
    if file := workspace.catalog.find(str(path)):
        return [file.path]
    if path.is_dir():
        raise NidsmapError(f"{path} holds no .yaml file.", "Give data with --tgt-data or --data.")
    hint = did_you_mean(str(path), workspace.catalog.names(), "Check the path.")
    raise NidsmapError(f"{path} is neither a file nor a dataset.", hint)


def _usable(catalog: Catalog, file: MappingFile, problems: list[Diagnostic]) -> Salvage | None:
    if len(file.subject) != 1 or not catalog.is_whole(file):
        return None
    try:
        return salvage(catalog.load(file)[0], catalog.locate, problems)
    except MappingError:  # in the vocabulary, and among the problems already
        return None


def _columns_in_doubt(catalog: Catalog, mapping: Salvage, problems: list[Diagnostic]) -> bool:
    layouts = [catalog.locate(layout.at) for layout in mapping.dataset.layouts]
    keys = ("columns", "only", "optional", "header")
    return any(at_fault(layout[key], problems) for layout in layouts for key in keys)


def _unreviewed(catalog: Catalog, mapping: Salvage, strict: bool) -> Iterator[Diagnostic]:
    fields = {
        each.at: each.name
        for layout in mapping.dataset.layouts
        for each in layout.fields.values()
        if not each.reviewed and each.origin not in mapping.broken
    }
    hint = (
        "Give a match, or `zero_fill: WHY`; `nidsmap review` does it with a key for each. "
        "Until then a field is zero-filled and feeds no model."
    )
    if strict:
        for place, name in fields.items():
            message = f"`{name}` is unreviewed."
            yield catalog.locate(place).problem("unreviewed", message, hint, on_key=True)
    elif fields:
        names = ", ".join(f"`{name}`" for name in list(fields.values())[:_NAMED])
        more = f" and {len(fields) - _NAMED} more" if len(fields) > _NAMED else ""
        message = (
            f"{len(fields)} field{'s are' if len(fields) > 1 else ' is'} unreviewed: {names}{more}."
        )
        yield catalog.locate(next(iter(fields))).warning("unreviewed", message, hint)


def _failed_tests(
    catalog: Catalog, mapping: Salvage, problems: list[Diagnostic]
) -> Iterator[Diagnostic]:
    lost = _columns_in_doubt(catalog, mapping, problems)
    for example in mapping.dataset.tests:
        if not lost and not at_fault(node := catalog.locate(example.at), problems):
            from nidsmap.authoring.examples import check_example  # loads Polars

            yield from check_example(example, node, mapping, catalog.vocabulary)
