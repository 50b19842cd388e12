"""Scores by class as Rich renderables that fit 80 columns."""

from collections.abc import Mapping

from rich.console import Group, RenderableType
from rich.table import Table

from nidsmap.learn.evaluation.multiclass_results import ClassCard
from nidsmap.report.figures import Drawn, Matrix
from nidsmap.report.scores import figure_text, figures_table
from nidsmap.report.text import plain

_MOST_ANSWERS = 7  # columns of a confusion matrix


def cards_table(cards: Mapping[str, ClassCard], main: str) -> Table:
    headings = ("Accuracy", "Macro\nF1", "Macro\nFPR", "Macro\nFNR", "MCC", "FPR", "FNR")
    table = figures_table("", *headings)
    for name, card in cards.items():
        by_class = card.accuracy, card.macro_f1, card.macro_fpr, card.macro_fnr
        figures = map(figure_text, (*by_class, card.mcc, card.fpr, card.fnr))
        table.add_row(plain(name), *figures, style="bold" if name == main else "")
    return table


def class_views(card: ClassCard, name: str) -> list[RenderableType]:
    heading = f"Confusion matrix, true class by answer: {name}"
    return [
        Group(plain(f"By class: {name}", "bold"), _class_table(card)),
        Drawn(Group(plain(heading, "bold"), _confusion(card)), [_matrix(card)]),
    ]


def _class_table(card: ClassCard) -> Table:
    """A class that is not scored by name still counts as an attack to be caught."""
    table = figures_table("", "Rows", "Precision", "Recall", "F1", "FPR", "FNR", "Called attack")
    flagged = {attack.name: attack for attack in card.caught}
    for each in card.classes:
        attack = flagged.pop(each.name, None)
        figures = map(figure_text, (each.precision, each.recall, each.f1, each.fpr, each.fnr))
        called = figure_text(attack.recall) if attack else ""
        table.add_row(plain(each.name), f"{each.rows:,}", *figures, called)
    macro = card.macro_precision, card.macro_recall, card.macro_f1, card.macro_fpr, card.macro_fnr
    table.add_row("macro", "", *map(figure_text, macro), style="bold")
    for attack in flagged.values():
        table.add_row(plain(attack.name), f"{attack.count:,}", *"-" * 5, figure_text(attack.recall))
    return table


def _answers(card: ClassCard) -> list[str]:
    given = {name for answers in card.confusion.values() for name in answers}
    return [name for name in card.confusion if name in given] + sorted(given - set(card.confusion))


def _matrix(card: ClassCard) -> Matrix:
    """A page has room for every answer, and for the scored classes that were never given."""
    given = {*_answers(card), *(each.name for each in card.classes)}
    truths = sorted(card.confusion, key=lambda name: name not in given)
    answers = [name for name in truths if name in given] + sorted(given - set(truths))
    counts = [[card.confusion[true].get(name, 0) for name in answers] for true in truths]
    pooled = [each.name for each in card.classes if each.name not in truths]  # under --binary
    return Matrix("", truths, answers, counts, other=pooled[0] if len(pooled) == 1 else "")


def _confusion(card: ClassCard) -> Table:
    rows, given = card.confusion, _answers(card)
    rarest = sorted(given, key=lambda name: sum(row.get(name, 0) for row in rows.values()))
    rest = rarest[: len(given) - _MOST_ANSWERS + 1] if len(given) > _MOST_ANSWERS else []
    columns = {name: [name] for name in given if name not in rest}
    columns |= {"others": rest} if rest else {}
    table = figures_table("", *columns)
    for column in table.columns:
        column.no_wrap, column.overflow = False, "fold"
    for true, answers in rows.items():
        counts = (sum(answers.get(name, 0) for name in names) for names in columns.values())
        table.add_row(plain(true), *(f"{count:,}" for count in counts))
    return table
