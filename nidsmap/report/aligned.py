"""What `align` wrote."""

from rich.console import Group, RenderableType

from nidsmap.report.coverage import plan_overview
from nidsmap.report.skipped import skipped_lines
from nidsmap.report.text import counted, plain
from nidsmap.workflows.align import Aligned


def aligned_view(result: Aligned) -> RenderableType:
    rows = counted(result.rows, "synthetic row" if result.synthetic else "row")
    done = plain(f"Wrote {rows} from {counted(result.files, 'file')} to {result.out}.", "bold")
    return Group(*map(plan_overview, result.plans), *skipped_lines(result.tally.as_dict()), done)
