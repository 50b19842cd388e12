"""Saved runs, laid out for browsing. A new kind of run needs one more case in `_report`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.console import RenderableType

from nidsmap.errors import NidsmapError
from nidsmap.formats import damaged
from nidsmap.learn.evaluation.results import CONSTANT
from nidsmap.report import runs, scores, transfer
from nidsmap.report.curves import LearningCurve
from nidsmap.report.diagnostics import error_view
from nidsmap.report.layout import sections
from nidsmap.report.omissions import left_out
from nidsmap.report.transfer_scores import class_views
from nidsmap.workflows.records import Run
from nidsmap.workflows.store import AnyRun
from nidsmap.workflows.transfer_records import TransferRun


@dataclass(frozen=True)
class RunReport:
    subject: str  # the datasets, in a few words
    pages: dict[str, RenderableType]  # by title; each fits 78 columns
    run: AnyRun | None = None  # None when it is unreadable
    score: str = ""  # the F1 of the model under study
    baseline: str = ""  # the best F1 of the others


def run_report(path: Path, run: AnyRun | NidsmapError) -> RunReport:
    if isinstance(run, NidsmapError):
        return RunReport(path.name, {"Unreadable": error_view(run)})
    try:
        return _report(run)
    except (LookupError, ValueError, OverflowError) as error:
        return run_report(path, damaged(path, f"its parts do not agree ({error})"))


def _report(run: AnyRun) -> RunReport:
    pair = f"{run.src} → {run.data.dataset}" if run.src != run.data.dataset else run.src
    if isinstance(run, TransferRun):
        return _transferred(run, pair)
    return _compared(run, pair, runs.run_heading(run))


def _transferred(run: TransferRun, subject: str) -> RunReport:
    """Its F1 is the recommended classifier's macro F1."""
    cards, best = run.result.scores, run.result.recommendation.model
    views = [
        view for name in run.result.conduct if cards for view in class_views(cards[name], name)
    ]
    pages: dict[str, Sequence[RenderableType | None]] = {
        "Scores": [transfer.scores_view(run), transfer.beside_view(run)],
        "Advice": [transfer.conduct_view(run), transfer.advice_view(run)],
        "Classes": views,
        "About": [transfer.transfer_heading(run), left_out(run)],
    }
    if not cards:
        return RunReport(subject, _laid_out(pages), run)
    others = [r.scores[r.recommendation.model] for m, r in run.methods.items() if m != run.method]
    baseline = max(card.macro_f1 for card in (cards[CONSTANT], *others))
    figures = map(scores.figure_text, (cards[best].macro_f1, baseline))
    return RunReport(subject, _laid_out(pages), run, *figures)


def _laid_out(pages: Mapping[str, Sequence[RenderableType | None]]) -> dict[str, RenderableType]:
    return {title: sections(*parts) for title, parts in pages.items() if any(parts)}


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
        "Classes": [*class_views(run.classes, run.model.name)] if run.classes else [],
        "Learning curve": [LearningCurve(run.curve) if run.curve else None],
        "Checks": [
            scores.certainty_table(comparison, main),
            scores.repeats_view(comparison, main),
            scores.history_view(comparison),
            scores.telltale_view(comparison),
        ],
        "About": [heading, left_out(run)],
    }
    best = max((cards[name].f1 for name in others), default=None)
    return RunReport(
        subject,
        _laid_out(pages),
        run,
        score=scores.figure_text(cards[main].f1),
        baseline="" if best is None else scores.figure_text(best),
    )
