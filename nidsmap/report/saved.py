"""Saved runs, laid out for browsing. A new kind of run needs one more case in `_report`."""

from dataclasses import dataclass
from pathlib import Path

from rich.console import RenderableType

from nidsmap.errors import NidsmapError
from nidsmap.formats import damaged
from nidsmap.report import runs, scores
from nidsmap.report.curves import LearningCurve
from nidsmap.report.diagnostics import error_view
from nidsmap.workflows.records import Run


@dataclass(frozen=True)
class RunReport:
    subject: str  # the datasets, in a few words
    pages: dict[str, RenderableType]  # by title; each fits 78 columns
    run: Run | None = None  # None when it is unreadable
    score: str = ""  # the F1 of the model under study
    baseline: str = ""  # the best F1 of the others


def run_report(path: Path, run: Run | NidsmapError) -> RunReport:
    if isinstance(run, NidsmapError):
        return RunReport(path.name, {"Unreadable": error_view(run)})
    try:
        return _report(run)
    except (LookupError, ValueError, OverflowError) as error:
        return run_report(path, damaged(path, f"its parts do not agree ({error})"))


def _report(run: Run) -> RunReport:
    pair = f"{run.src} → {run.data.dataset}" if run.src != run.data.dataset else run.src
    match run.job:
        case "train":
            return _compared(run, pair, runs.train_heading(run))
        case "adapt":
            return _compared(run, pair, runs.adapt_heading(run))
        case "evaluate":
            return _compared(run, pair, runs.evaluate_heading(run))


def _compared(run: Run, subject: str, heading: RenderableType) -> RunReport:
    """A run that scores one detector, and then its baselines."""
    comparison = run.comparison
    main, *others = cards = comparison.scores
    pages: dict[str, list[RenderableType | None]] = {
        "Scores": [
            scores.scores_table(comparison, main),
            scores.confusion_table(cards[main], main),
        ],
        "Attack types": [scores.attack_table(comparison, main)],
        "Learning curve": [LearningCurve(run.curve) if run.curve else None],
        "Checks": [
            scores.certainty_table(comparison, main),
            scores.repeats_view(comparison, main),
            scores.history_view(comparison),
            scores.telltale_view(comparison),
        ],
        "About": [heading, runs.left_out(run)],
    }
    best = max((cards[name].f1 for name in others), default=None)
    return RunReport(
        subject,
        {title: runs.sections(*parts) for title, parts in pages.items() if any(parts)},
        run,
        score=scores.figure_text(cards[main].f1),
        baseline="" if best is None else scores.figure_text(best),
    )
