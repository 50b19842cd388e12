"""The result of `pick`, as a Rich renderable."""

from collections.abc import Sequence

from rich.console import RenderableType

from nidsmap.report.layout import next_commands, sections, titled
from nidsmap.report.text import counted
from nidsmap.workflows.pick import Picked


def pick_view(picked: Picked, options: Sequence[str] = ()) -> RenderableType:
    adapt = ["adapt", "--src", "DATASET", "--tgt", picked.tgt, "--answers", picked.out, *options]
    return sections(
        titled(
            f"Listed {picked.rows:,} of {counted(picked.rows_read, 'row')} in {picked.out}",
            picked.synthetic,
            "Write benign or attack under `label`, or leave it empty where you cannot tell.",
        ),
        next_commands([adapt]),
    )
