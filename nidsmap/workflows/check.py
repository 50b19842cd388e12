"""Find every problem in some mapping files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.diagnostics import Diagnostic, MappingError, in_order
from nidsmap.mapping.index import MappingFile, mapping_paths
from nidsmap.workflows.workspace import Workspace


@dataclass(frozen=True)
class Checked:
    files: list[str]
    diagnostics: list[Diagnostic]

    @property
    def passed(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)


def check(workspace: Workspace, paths: Sequence[Path] = ()) -> Checked:
    """Check the given files and folders, or else every mapping."""
    paths = [each for path in paths for each in (mapping_paths(path) if path.is_dir() else [path])]
    catalog = Catalog(workspace.mappings, extra=paths)
    wanted = {path.resolve() for path in paths}
    files = [file for file in catalog.files if not wanted or file.path.resolve() in wanted]
    problems = in_order(problem for file in files for problem in _check_file(catalog, file))
    return Checked([str(file.path) for file in files], problems)


def _check_file(catalog: Catalog, file: MappingFile) -> list[Diagnostic]:
    try:
        problems = catalog.diagnose(file)
    except MappingError as error:  # in the vocabulary, which everything else rests on
        return list(error.diagnostics)
    if file.kind != "dataset" or any(problem.severity == "error" for problem in problems):
        return problems
    dataset = catalog.load(file)[0]
    for example in dataset.tests:
        from nidsmap.authoring.examples import check_example

        problems += check_example(example, catalog.locate(example.at), dataset, catalog.vocabulary)
    return problems
