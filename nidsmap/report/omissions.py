"""What a run left out: fields, rows and files."""

from collections.abc import Iterator

from rich.console import Group
from rich.text import Text

from nidsmap.report.layout import bullets
from nidsmap.report.skipped import reasons
from nidsmap.report.text import counted, listing
from nidsmap.workflows.records import DataRecord, Features, Run
from nidsmap.workflows.transfer_records import TransferRun

MOST_NAMES = 8


def left_out(run: Run | TransferRun) -> Group | None:
    lines = [*_omissions(run.data, run.features), *run.notes]
    if run.source_data and run.source_features:
        lines += _omissions(run.source_data, run.source_features)
    return Group(Text("Left out", "bold"), bullets(lines)) if lines else None


def _omissions(data: DataRecord, features: Features) -> Iterator[str]:
    for names, what in (
        (features.leaks, "fields that leak the label"),
        (features.unreviewed, "unreviewed fields"),
        (features.uneven, "fields that its files do not all supply alike"),
        (data.absent, "columns that the data lacks"),
    ):
        if names:
            yield f"{data.dataset}, {what} ({len(names)}): {listing(names, MOST_NAMES)}."
    if skipped := data.counts.get("skipped"):
        yield f"{data.dataset}, skipped rows: {reasons(skipped)}."
    if data.repeats_dropped:
        yield f"{data.dataset}: {counted(data.repeats_dropped, 'repeated row')}, as in the paper."
    if data.row_budget and data.counts.get("unlabelled"):
        yield (
            f"{data.dataset}: rows past the budgets of {data.row_budget:,} labelled and as many "
            f"unlabelled. {data.rows_used:,} were drawn from across all {data.rows_read:,}."
        )
    elif data.row_budget:
        yield (
            f"{data.dataset}: rows past the budget of {data.row_budget:,}. Whole blocks were drawn "
            f"from across all {data.rows_read:,} rows."
        )
