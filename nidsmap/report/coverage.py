"""A plan's coverage, by family and by field."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from nidsmap.mapping.coverage import (
    STATES,
    UNREVIEWED,
    by_family,
    count_states,
    filled_share,
    state,
)
from nidsmap.mapping.plan import Plan, PlannedField
from nidsmap.report.skipped import skipped_lines
from nidsmap.report.text import listing, plain
from nidsmap.workflows.coverage import Coverage

# Each state has its own glyph, so that colour is never the only signal.
GLYPHS = dict(zip(STATES, "█▓▒·?", strict=True))
COLOURS = dict(zip(STATES, ("green", "cyan", "yellow", "dim", "magenta"), strict=True))
TITLES = dict(zip(STATES, ("exact", "aggr.", "proxy", "zero", "unrev."), strict=True))
_PAIR = "{tgt} ({tgt_layout}) in the schema of {src} ({src_layout})"


def simple_table(title: Text | None = None) -> Table:
    return Table(
        title=title, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False
    )


def coverage_bar(counts: Mapping[str, int], width: int) -> Text:
    bar, total, running = Text(), max(1, sum(counts.values())), 0
    for name in STATES:
        running += counts[name]
        bar.append(GLYPHS[name] * (round(width * running / total) - len(bar)), COLOURS[name])
    return bar


def pair_title(plan: Plan) -> str:
    sides = {"src": plan.src, "src_layout": plan.src_layout}
    return _PAIR.format(tgt=plan.tgt.dataset, tgt_layout=plan.tgt.name, **sides)


def family_table(plan: Plan) -> Table:
    return _families(pair_title(plan), by_family(plan) | {"all": count_states(plan.fields)})


def saved_family_table(summary: Mapping[str, Any]) -> Table:
    """The same table, from the summary of a plan that a run keeps."""
    title = _PAIR.format_map(summary)
    return _families(title, summary["families"] | {"all": summary["counts"]})


def _families(title: str, families: Mapping[str, dict[str, int]]) -> Table:
    table = simple_table(plain(title, "bold"))
    table.collapse_padding = True
    table.add_column("family")
    for name in STATES:
        table.add_column(Text(f"{GLYPHS[name]} {TITLES[name]}", COLOURS[name]), justify="right")
    table.add_column("filled", justify="right")
    table.add_column(no_wrap=True)
    for family, counts in families.items():
        cells = (str(counts[name] or "") for name in STATES)
        share, style = f"{filled_share(counts):.0%}", "bold" if family == "all" else ""
        table.add_row(plain(family), *cells, share, coverage_bar(counts, 12), style=style)
    return table


def explanation(field: PlannedField) -> str:
    """How a field is made, or why it is not, in one line."""
    how = field.formula + (f" ({field.conversion})" if field.conversion else "")
    leaks = f"leaks: {field.leaks}" if field.leaks else ""
    return "; ".join(filter(None, (how, field.why, leaks)))


def field_table(fields: Iterable[PlannedField], rows: Mapping[str, float] | None) -> Table:
    table = simple_table()
    table.collapse_padding = True
    table.add_column("source field", overflow="fold")
    table.add_column("match", no_wrap=True)
    if rows:
        table.add_column("rows", justify="right", no_wrap=True)
    table.add_column("from the target", overflow="fold")
    for family, members in groupby(sorted(fields, key=lambda f: f.family), lambda f: f.family):
        table.add_row(plain(family, "bold underline"))
        for field in members:
            match = Text(state(field), COLOURS[state(field)])
            share = [f"{rows[field.name]:.0%}" if field.expr else ""] if rows else []
            table.add_row(plain(field.name), match, *share, plain(explanation(field)))
    return table


def unused_reason(plan: Plan, own: PlannedField) -> str:
    """Why no match reads one of the target's fields."""
    field = plan.tgt.fields[own.name]
    if not field.reviewed:
        return UNREVIEWED
    return f"no match needs its {field.concept}" if field.concept else field.why


def unused_table(plan: Plan) -> Table:
    table = simple_table()
    table.add_column("family", no_wrap=True)
    table.add_column("target fields that no match reads (? unreviewed)", overflow="fold")
    for family, members in groupby(sorted(plan.unused, key=lambda f: f.family), lambda f: f.family):
        names = (field.name + ("" if field.reviewed else "?") for field in members)
        table.add_row(family, plain(", ".join(names)))
    return table


def plan_notes(plan: Plan) -> Text:
    """What the target's data lacks, and what the plan leaves unused."""
    notes, tgt = [], plan.tgt
    if plan.absent:
        lacks = f"{len(plan.absent)} of the {len(tgt.fields)} fields of {tgt.dataset}"
        notes.append(f"The data lacks {lacks}: {listing(plan.absent)}.")
    if tgt.order == "time" and not plan.ordered:
        notes.append("Its rows are not a whole sequence in time, so none are aggregated.")
    if unused := [field.name for field in plan.unused]:
        notes.append(f"No match reads {len(unused)} of its fields: {listing(unused)}.")
    if unreviewed := [field.name for field in plan.own if not field.reviewed]:
        notes.append(f"{len(unreviewed)} of its fields are unreviewed: {listing(unreviewed)}.")
    return plain("\n".join(notes), "dim")


def plan_overview(plan: Plan) -> RenderableType:
    return Group(family_table(plan), plan_notes(plan))


def coverage_view(coverage: Coverage) -> RenderableType:
    parts: list[RenderableType] = ["The data is synthetic."] if coverage.synthetic else []
    for plan in coverage.plans:
        parts += [field_table(plan.fields, coverage.filled_rows), ""]
        parts += [unused_table(plan), ""] if plan.unused else []
        parts.append(plan_overview(plan))
    return Group(*parts, *skipped_lines(coverage.counts or {}))


def matrix_view(shares: Mapping[str, Mapping[str, float]]) -> RenderableType:
    """The share of each source's fields that each target fills."""
    table = simple_table()
    table.padding = 0
    table.add_column("source \\ target", no_wrap=True)
    for number in range(len(shares)):
        table.add_column(str(number + 1), justify="right", no_wrap=True)
    for number, (src, row) in enumerate(shares.items()):
        cells = (
            Text("-", "dim") if tgt == src else Text(f"{100 * share:.0f}", _shade(share))
            for tgt, share in row.items()
        )
        table.add_row(plain(f"{number + 1:2} {src}"), *cells)
    return Group(Text("Percent of the source's fields that the target fills", "bold"), table)


def _shade(share: float) -> str:
    return "green" if share >= 0.6 else "yellow" if share >= 0.3 else "dim"
