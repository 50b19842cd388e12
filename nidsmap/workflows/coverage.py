"""How well a target covers a source: field by field, against a saved plan, and for all pairs."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nidsmap.errors import NidsmapError
from nidsmap.formats import FORMAT
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.coverage import count_states, filled_share, summary
from nidsmap.mapping.model import Place
from nidsmap.mapping.names import column_key, did_you_mean
from nidsmap.mapping.plan import Plan, PlannedField
from nidsmap.mapping.planner import Pairing, supply_of
from nidsmap.progress import Progress, silent
from nidsmap.workflows.workspace import Workspace

if TYPE_CHECKING:
    from nidsmap.workflows.inputs import PlannedFile
    from nidsmap.workflows.tracing import RowTrace


@dataclass(frozen=True)
class Coverage:
    plans: list[Plan]  # one for each shape of file
    filled_rows: dict[str, float] | None = None  # by field, when data was read
    synthetic: bool = False
    inputs: tuple[Path, ...] = ()  # the data that was read
    counts: dict[str, Any] | None = None  # of reading it
    warnings: tuple[str, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        first, *others = map(summary, self.plans)
        if self.filled_rows is not None:
            first["fields"] = [f | {"rows": self.filled_rows[f["name"]]} for f in first["fields"]]
            first |= {"reading": self.counts, "warnings": self.warnings}
        return {"format": FORMAT, **first, "synthetic": self.synthetic, "other_plans": others}


@dataclass(frozen=True)
class Declaration:
    file: str
    line: int
    source: str


@dataclass(frozen=True)
class Explanation:
    field: PlannedField
    declarations: dict[Place, Declaration]
    units: dict[str, str]  # of the concepts and columns that it names
    trace: "RowTrace | None"


def pair_coverage(
    workspace: Workspace,
    src: str,
    tgt: str,
    tgt_data: Path | None = None,
    *,
    read: bool = False,
    progress: Progress = silent,
) -> Coverage:
    """For a complete copy of the target, or for its data if `read` or `tgt_data` says so."""
    pairing = workspace.catalog.pairing(src, tgt)
    if not (read or tgt_data):
        return Coverage([pairing.plan(workspace.catalog.layout(tgt))])
    from nidsmap.data.tally import Tally
    from nidsmap.workflows.inputs import distinct_plans
    from nidsmap.workflows.tracing import filled_rows

    files = _open(workspace, pairing, tgt_data)
    synthetic = any(each.file.synthetic for each in files)
    tally, inputs = Tally(), (files[0].file.root,)
    rows = filled_rows(pairing, files, tally, progress)
    counts, warnings = tally.as_dict(labels=False), tuple(tally.warnings())
    return Coverage(distinct_plans(files), rows, synthetic, inputs, counts, warnings)


def explain(
    workspace: Workspace,
    src: str,
    tgt: str,
    name: str,
    tgt_data: Path | None = None,
    *,
    read: bool = False,
    row: int | None = None,
) -> Explanation:
    """Why one source field got its match, and how one row got its value."""
    catalog = workspace.catalog
    pairing, trace = catalog.pairing(src, tgt), None
    columns = {column_key(field.column): field.column for field in pairing.src.features}
    if (column := columns.get(column_key(name))) is None:
        hint = did_you_mean(name, columns.values(), "Leave out --field to list them.")
        raise NidsmapError(f"{pairing.src.dataset} has no feature field `{name}`.", hint)
    if row is not None:
        from nidsmap.workflows.tracing import trace_row

        plan, trace = trace_row(pairing, _open(workspace, pairing, tgt_data), column, row)
    elif read or tgt_data:
        plan = _open(workspace, pairing, tgt_data)[0].plan
    else:
        plan = pairing.plan(catalog.layout(tgt))
    field = next(field for field in plan.fields if field.name == column)
    units = {concept.name: concept.unit for concept in pairing.vocabulary.concepts.values()}
    units |= {f.column: "us" if f.kind == "time" else f.unit for f in plan.tgt.fields.values()}
    places = (field.at, *(step.at for step in field.steps))
    return Explanation(field, {at: _declaration(catalog, at) for at in places}, units, trace)


def coverage_matrix(
    catalog: Catalog, names: list[str] | None = None
) -> dict[str, dict[str, float]]:
    """By source, then target: the share of the source's fields that are filled."""
    names = catalog.names() if names is None else names
    supplies = {tgt: supply_of(catalog.vocabulary, catalog.layout(tgt)) for tgt in names}

    def share(src: str, tgt: str) -> float:
        return filled_share(count_states(catalog.pairing(src, tgt).fields(supplies[tgt])))

    return {src: {tgt: share(src, tgt) for tgt in names} for src in names}


def _open(workspace: Workspace, pairing: Pairing, path: Path | None) -> "tuple[PlannedFile, ...]":
    from nidsmap.workflows.inputs import open_target

    return open_target(workspace, pairing, path)


def _declaration(catalog: Catalog, at: Place) -> Declaration:
    document = catalog.locate(at).document
    return Declaration(str(document.path), at.line, document.lines[at.line - 1].strip())
