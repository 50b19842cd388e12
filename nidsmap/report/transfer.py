"""The result of `transfer`, as Rich renderables that fit 80 columns."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType

from nidsmap.learn.evaluation.multiclass_results import ClassCard, Conduct
from nidsmap.mapping.model import BENIGN
from nidsmap.report.figures import Drawn, Ranges
from nidsmap.report.layout import CAUTION, bullets, next_commands, sections, titled
from nidsmap.report.omissions import left_out
from nidsmap.report.runs import rows_in_files
from nidsmap.report.scores import figure_text, figures_table, ranges
from nidsmap.report.text import counted, listing, plain
from nidsmap.report.transfer_scores import cards_table, class_views
from nidsmap.workflows.transfer_records import (
    FEW_SHOT,
    LABELS_ALONE,
    METHOD_TITLES,
    UNLABELLED_ROWS,
    ZERO_SHOT,
    TransferRun,
)

if TYPE_CHECKING:
    from nidsmap.workflows.transfer import TransferOutcome

_MOST_FIELDS = 6
_VALIDATED_ON = {
    ZERO_SHOT: "source rows",
    UNLABELLED_ROWS: "source rows, and target rows with guessed labels",
    FEW_SHOT: "target rows, most of them with guessed labels",
}


def transfer_view(
    outcome: "TransferOutcome", options: Sequence[str] = (), of_source: Sequence[str] = ()
) -> RenderableType:
    """`options` are the command-line words that the next commands need, such as `--home`.

    `of_source` are those that only a command which reads the source needs.
    """
    run, name = outcome.run, outcome.model.name
    best = run.result.recommendation.model
    saved = [plain(f"Saved {best} as {name}, in {outcome.model.folder.parent}", "bold")]
    if others := [model.name for model in outcome.models.values() if model is not outcome.model]:
        saved.append(plain(f"The others are beside it, such as {others[0]}"))
    if outcome.labels_alone:
        saved.append(plain(f"The best from the labels alone is {outcome.labels_alone.name}"))
    command = ["predict", name, "--tgt", run.data.dataset, "--out", "scores.csv", *options]
    if not run.result.recommendation.usable:
        command = ["assess", "--src", run.src, "--tgt", run.data.dataset, *options, *of_source]
    return sections(
        transfer_heading(run),
        *transfer_findings(run),
        conduct_view(run),
        left_out(run),
        advice_view(run),
        Group(*saved),
        next_commands([command]),
    )


def transfer_findings(run: TransferRun) -> list[RenderableType | None]:
    """What a terminal and a page both show of the scores."""
    cards, best = run.result.scores, run.result.recommendation.model
    return [
        scores_view(run),
        beside_view(run),
        *(class_views(cards[best], best) if cards else ()),
    ]


def transfer_heading(run: TransferRun) -> Group:
    rows = run.rows
    unlabelled = f"{counted(rows.unlabelled, 'target row')} without their labels"
    labels = f"{counted(sum(rows.labelled.values()), 'target label')} (--labels {run.labels})"
    used = {
        ZERO_SHOT: "No target row was used in training",
        UNLABELLED_ROWS: f"Not zero-shot: it used {unlabelled}"
        + (", the test rows among them" if rows.test else ""),
        FEW_SHOT: f"Not zero-shot: it used {labels}"
        + (f", and {unlabelled}" if rows.unlabelled else ""),
    }
    shared = f"{counted(len(run.features.aligned), 'field')} shared"
    return titled(
        f"{run.src} to {run.data.dataset}: {METHOD_TITLES[run.method]}",
        run.synthetic,
        used[run.method],
        f"Source: {rows_in_files(run.source_data)}",
        f"Target: {rows_in_files(run.data)}",
        f"Recipe {run.recipe}, seed {run.seed}; {shared} by "
        + ("name" if run.recipe == "paper" else "meaning"),
    )


def scores_view(run: TransferRun) -> RenderableType:
    result, rows = run.result, run.rows
    if not result.scores:
        return plain("The target has no labels, so there are no scores.")
    best = result.recommendation.model
    card = result.scores[best]
    notes = [
        f"Accuracy and macro figures: {counted(sum(c.rows for c in card.classes), 'row')} of "
        f"{', '.join(c.name for c in card.classes)}.",
        "MCC, FPR and FNR: every test row, as benign against attack.",
    ]
    if unseen := result.unseen.get(best):
        notes.append(
            f"Without the {rows.repeated:,} that repeat a training row, {best} has macro F1 "
            f"{figure_text(unseen.macro_f1)} and MCC {figure_text(unseen.mcc)}."
        )
    elif rows.repeated:
        notes.append("Every test row repeats a training row: the scores show only memory.")
    heading = plain(f"Scores on {counted(sum(rows.test.values()), 'test row')}", "bold")
    view = Group(heading, cards_table(result.scores, best), bullets(notes))
    return Drawn(view, [_intervals(result.scores, best)])


def _intervals(cards: Mapping[str, ClassCard], main: str = "") -> Ranges:
    scores = {name: (card.mcc, card.mcc_interval) for name, card in cards.items()}
    return ranges("MCC, benign against attack", scores, main)


def beside_view(run: TransferRun) -> RenderableType | None:
    if len(run.methods) == 1 or not run.result.scores:
        return None
    table = figures_table("", *(METHOD_TITLES[method] for method in run.methods))
    for name in run.result.conduct:
        cells = []
        for result in run.methods.values():
            card, mark = result.scores[name], "*" * (result.recommendation.model == name)
            cells.append(f"{mark}{card.macro_f1:.2f} / {card.mcc:z.2f}")
        table.add_row(plain(name), *cells)
    heading = "Macro F1 / MCC on the same test rows (* each method's recommendation)"
    best = {method: each.recommendation.model for method, each in run.methods.items()}
    picks = {f"{METHOD_TITLES[m]}: {name}": run.methods[m].scores[name] for m, name in best.items()}
    return Drawn(Group(plain(heading, "bold"), table), [_intervals(picks, next(iter(picks)))])


def conduct_view(run: TransferRun) -> RenderableType:
    headings = ("Validation F1", "Says Benign", "Agreement", "Training s", "ms a row")
    table, best = figures_table("", *headings), run.result.recommendation.model
    for name, each in run.result.conduct.items():
        table.add_row(
            plain(name),
            "-" if each.validation_f1 is None else figure_text(each.validation_f1),
            f"{each.answers.get(BENIGN, 0):.1%}",
            f"{each.agreement:.1%}",
            f"{each.training_seconds:.2f}",
            f"{each.latency_ms:.4f}",
            style="bold" if name == best else "",
        )
    fields = _fields(run.result.conduct[best])
    notes = [f"Validation F1 is on held-out {_VALIDATED_ON[run.method]}."]
    notes += [f"Fields that matter most to {best}: {fields}."] if fields else []
    return Group(plain("Seen without test labels", "bold"), table, bullets(notes))


def advice_view(run: TransferRun) -> RenderableType:
    advice = run.result.recommendation
    verdict = plain(f"Recommended, without test labels: {advice.model}. {advice.why}", "bold")
    if not advice.usable:
        verdict = plain(f"No model is recommended. {advice.why}", CAUTION)
    lines = [verdict]
    if run.method != FEW_SHOT:
        lines.append(
            plain(
                "That ranks the models, and does not show that any of them suits the target. "
                "Ask `nidsmap assess`, or label some target rows and give --labels."
            )
        )
    alarms = _alarms(run)
    return Group(*([bullets(alarms, CAUTION)] if alarms else []), *lines)


def _fields(conduct: Conduct) -> str:
    shares = [f"{name} {share:.0%}" for name, share in conduct.importance.items() if share >= 0.005]
    return listing(shares[:_MOST_FIELDS], _MOST_FIELDS)


def _alarms(run: TransferRun) -> list[str]:
    """Test labels may raise an alarm, though they never choose a model."""
    result, alarms = run.result, []
    for name, conduct in result.conduct.items():
        if conduct.fault:
            alarms.append(f"{name} {conduct.fault}.")
        elif result.scores and result.scores[name].fpr == 1:
            alarms.append(f"{name} never says {BENIGN} of a benign test row.")
    if result.scores:
        best = result.recommendation.model
        card = result.scores[best]
        if card.mcc_interval.low <= 0 and BENIGN in run.rows.test and len(run.rows.test) > 1:
            alarms.append(f"On the test rows, {best} is no better than chance at finding attacks.")
        alone = run.methods.get(LABELS_ALONE)
        if alone and alone.scores[alone.recommendation.model].macro_f1 > card.macro_f1:
            alarms.append("On the test rows, the labels alone did better than with the source.")
    return alarms
