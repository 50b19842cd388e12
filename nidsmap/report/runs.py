"""The results of `train`, `adapt`, `evaluate` and `predict`, as Rich renderables."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from nidsmap.report.coverage import family_table
from nidsmap.report.layout import CAUTION, SYNTHETIC, next_commands, sections, titled
from nidsmap.report.omissions import MOST_NAMES, left_out
from nidsmap.report.scores import comparison_view
from nidsmap.report.skipped import skipped_lines
from nidsmap.report.text import counted, listing, plain
from nidsmap.report.transfer_scores import class_views
from nidsmap.workflows.outcome import Outcome
from nidsmap.workflows.records import DataRecord, Run
from nidsmap.workflows.transfer_records import tally

if TYPE_CHECKING:
    from nidsmap.workflows.predict import Prediction
    from nidsmap.workflows.scoring import Verdicts


def train_view(outcome: Outcome, options: Sequence[str] = ()) -> RenderableType:
    """`options` are the command-line words that the next commands need, such as `--home`."""
    run, model = outcome.run, outcome.model.name
    done = "Reused" if outcome.reused else "Trained"
    return sections(
        train_heading(run),
        *findings(run),
        left_out(run),
        plain(f"{done} {model}, in {outcome.model.folder}", "bold"),
        next_commands(
            [
                ["adapt", "--model", model, "--tgt", "DATASET", *options],
                ["evaluate", model, "--tgt", "DATASET", *options],
            ]
        ),
    )


def adapt_view(
    outcome: Outcome,
    options: Sequence[str] = (),
    *,
    next_steps: bool = True,
    labels_apart: bool = False,
) -> RenderableType:
    """With `labels_apart` the data itself may have none for `evaluate` to read."""
    run, tgt = outcome.run, outcome.run.data.dataset
    assert run.trees
    best = run.trees.name if run.trees_win else outcome.model.name
    commands = [
        ["predict", best, "--tgt", tgt, "--out", "scores.csv", *options],
        ["evaluate", outcome.model.name, "--tgt", tgt, *options],
    ]
    return sections(
        adapt_heading(run, " (reused)" if outcome.source_reused else " (new)"),
        family_table(outcome.plan),
        *findings(run),
        left_out(run),
        _choice(outcome),
        next_commands(commands[: 1 if labels_apart else 2]) if next_steps else None,
    )


def evaluate_view(outcome: Outcome) -> RenderableType:
    run = outcome.run
    foreign = run.data.dataset != outcome.model.card.data.dataset
    return sections(
        evaluate_heading(run),
        family_table(outcome.plan) if foreign else None,
        *findings(run),
        left_out(run),
    )


def findings(run: Run) -> list[RenderableType | None]:
    """What a terminal and a page both show of the scores."""
    return [
        comparison_view(run.comparison, next(iter(run.comparison.scores))),
        *(class_views(run.classes, run.model.name) if run.classes else ()),
    ]


def predict_view(prediction: "Prediction") -> RenderableType:
    wrote = f"Wrote {counted(prediction.rows, 'row')} to {prediction.out}"
    return Group(plain(wrote, "bold"), verdicts_view(prediction))


def verdicts_view(verdicts: "Verdicts") -> RenderableType:
    classes = tally(verdicts.classes)
    return Group(
        *skipped_lines(verdicts.counts),
        plain(
            f"Called attacks: {verdicts.attacks:,} ({verdicts.attacks / verdicts.rows:.1%}), "
            f"at a score of {verdicts.threshold:.3g} or more."
        ),
        *map(plain, _rate(verdicts.max_fpr)),
        *([plain(f"Classes: {classes}")] if classes else []),
        *([Text(SYNTHETIC, CAUTION)] if verdicts.synthetic else []),
    )


def run_heading(run: Run) -> Group:
    headings = {"train": train_heading, "adapt": adapt_heading, "evaluate": evaluate_heading}
    return headings[run.job](run)


def train_heading(run: Run) -> Group:
    return _heading(run, f"Source model on {run.src}", _size(run))


def adapt_heading(run: Run, source_note: str = "") -> Group:
    source = [f"Source model: {run.source.name}{source_note}"] if run.source else []
    return _heading(run, f"{run.src} adapted to {run.data.dataset}", *source, _size(run))


def evaluate_heading(run: Run) -> Group:
    return _heading(run, f"{run.model.name} on {run.data.dataset}", *_tested_rows(run))


def _heading(run: Run, title: str, *lines: str) -> Group:
    data = f"Data: {rows_in_files(run.data)}"
    drift = [f"Drifted far: {listing([*run.drift], MOST_NAMES)}"] if run.drift else []
    return titled(title, run.synthetic, data, *lines, *_rate(run.max_fpr), *drift)


def _rate(max_fpr: float | None) -> list[str]:
    if max_fpr is None:
        return []
    return [f"Thresholds flag at most {100 * max_fpr:g}% of benign validation rows."]


def rows_in_files(data: DataRecord) -> str:
    where = data.files[0].name if len(data.files) == 1 else f"{len(data.files):,} files"
    labelled = data.rows_read - data.counts.get("unlabelled", 0)
    some = f", {labelled:,} of them labelled" if 0 < labelled < data.rows_read else ""
    return f"{counted(data.rows_read, 'row')} in {where}{some}"


def _size(run: Run) -> str:
    labels = f", labels {run.labels}" if run.labels else ""
    recipe = f"Recipe {run.recipe}, seed {run.seed}{labels}"
    if seen := run.settings.get("unlabelled_rows"):
        return (
            f"{recipe}; few labels, so trees weighed on {counted(seen, 'target row')} read "
            "without labels, none of them a test row; the source model is only compared"
        )
    size = run.parameters
    return f"{recipe}; trained {size['trainable']:,} of {size['total']:,} parameters"


def _tested_rows(run: Run) -> Iterator[str]:
    counts = run.comparison.rows
    files = listing(run.fitted_files)
    if files and run.settings.get("unlabelled") and not run.labels:
        yield f"Not zero-shot: the model saw the rows of {files}, though not their labels."
    elif files:
        yield f"The model was fitted on {files}: only held-out rows are scored."
    if len(run.fitted_files) == len(run.data.files):
        return
    which = "the other files" if run.fitted_files else "this data"
    drawn = "that was drawn" if run.data.row_budget else "in it"
    yield f"The model was not fitted on {which}: every labelled row {drawn} is scored."
    if run.repeats_checked:
        yield f"{counts.repeated:,} of {counted(counts.test, 'scored row')} repeat a training row."
    else:
        yield "Its inputs differ from those in training, so repeats cannot be counted."


def verdict_view(run: Run) -> Group:
    """Which of an `adapt`'s two models to deploy."""
    lines = []
    if run.job == "adapt" and run.trees and (f1 := run.comparison.validation_f1):
        rows = "validation rows" if run.comparison.rows.validation else "cross-validated labels"
        figures = f"F1 {f1['target_only']:.4f} against the adapted model's {f1['adapted']:.4f}"
        if run.trees_win:
            verdict = (
                f"Trees trained on the {run.data.dataset} labels alone win on {rows} ({figures}). "
                f"Deploy {run.trees.name}, which needs no source model."
            )
            lines.append(plain(verdict, CAUTION))
        else:
            lines.append(plain(f"The target-only trees do not win on {rows} ({figures})."))
    return Group(*lines)


def _choice(outcome: Outcome) -> Group:
    assert outcome.trees
    done = "Reused" if outcome.reused else "Saved"
    return Group(
        verdict_view(outcome.run),
        plain(f"{done} {outcome.model.name}, in {outcome.model.folder.parent}", "bold"),
        plain(f"The trees are beside it, as {outcome.trees.name}"),
    )
