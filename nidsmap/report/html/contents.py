"""What the page of a run or a study holds, in order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType

from nidsmap.report import runs, transfer
from nidsmap.report.coverage import saved_family_table, simple_table
from nidsmap.report.curves import LearningCurve
from nidsmap.report.figures import Drawn, Shades
from nidsmap.report.omissions import left_out
from nidsmap.report.scores import figure_text, figures_table
from nidsmap.report.study import study_heading, table_view
from nidsmap.report.study_figures import table_figures
from nidsmap.report.text import listing, plain
from nidsmap.workflows.store import AnyRun
from nidsmap.workflows.study_results import StudyResult
from nidsmap.workflows.transfer_records import TransferRun


@dataclass(frozen=True)
class Contents:
    heading: Group  # its first line is the title
    parts: Sequence[RenderableType | None]
    index: Sequence[str] = ()  # titles for the first parts, to list at the top


def run_contents(run: AnyRun) -> Contents:
    """The verdict comes first, though a terminal prints it last."""
    parts: list[RenderableType | None]
    if isinstance(run, TransferRun):
        heading = transfer.transfer_heading(run)
        parts = [transfer.advice_view(run), *transfer.transfer_findings(run), _recalls(run)]
        parts.append(transfer.conduct_view(run))
    else:
        heading = runs.run_heading(run)
        curve = LearningCurve(run.curve).drawn() if run.curve else None
        parts = [runs.verdict_view(run), *runs.findings(run), curve]
    if run.coverage and run.src != run.data.dataset:
        parts.append(saved_family_table(run.coverage))
    return Contents(heading, [*parts, left_out(run), _about(dict(_run_facts(run)), run)])


def study_contents(result: StudyResult) -> Contents:
    tables = [Drawn(table_view(table), table_figures(table)) for table in result.tables]
    about = _about({"Command": f"nidsmap study {result.study}"}, result)
    return Contents(study_heading(result), [*tables, about], [t.title for t in result.tables])


def _recalls(run: TransferRun) -> Drawn | None:
    cards = run.result.scores
    recalls = {name: {c.name: c.recall for c in card.classes} for name, card in cards.items()}
    if not recalls:
        return None
    table, shades = figures_table("", "Rows", *recalls), []
    for each in cards[run.result.recommendation.model].classes:
        row = [recall[each.name] for recall in recalls.values()]
        table.add_row(plain(each.name), f"{each.rows:,}", *map(figure_text, row))
        shades.append([None, None, *row])
    return Drawn(table, [Shades(shades)], "Recall by class, for every classifier")


def _run_facts(run: AnyRun) -> Iterator[tuple[str, str]]:
    yield "Command", f"nidsmap {run.job}"
    yield "Model", run.model.name
    for side, data in (("Source", run.source_data), ("Data", run.data)):
        if data:
            yield side, f"{data.dataset}: {listing([file.name for file in data.files], 12)}"
    yield "Settings", _pairs(run.settings)


def _about(facts: Mapping[str, str], result: AnyRun | StudyResult) -> Group:
    table = simple_table()
    table.show_header = False
    for name, fact in {
        **facts,
        "Made": result.created,
        "Versions": _pairs(result.versions),
    }.items():
        table.add_row(name, plain(fact))
    return Group(plain("How this was made", "bold"), table)


def _pairs(values: Mapping[str, object]) -> str:
    given = {name: value for name, value in values.items() if value is not None}
    return "; ".join(f"{name} {_value(value)}" for name, value in given.items())


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return f"({_pairs(value)})"
    return ", ".join(map(_value, value)) if isinstance(value, list | tuple) else str(value)
