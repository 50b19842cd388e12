"""Scores as Rich renderables that fit 80 columns."""

import math

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from nidsmap.learn.evaluation.results import CONSTANT, Comparison, Interval, Scorecard
from nidsmap.report.figures import Drawn, Matrix, Range, Ranges, Shades
from nidsmap.report.text import plain

_MOST_ATTACKS = 15
_MOST_TELLTALES = 5


def comparison_view(comparison: Comparison, main: str) -> RenderableType:
    """Everything about one comparison; `main` names the detector under study."""
    parts = [
        Drawn(scores_table(comparison, main), _intervals(comparison.scores, main)),
        certainty_table(comparison, main),
        Drawn(
            confusion_table(comparison.scores[main], main),
            [_matrix(card, name) for name, card in comparison.scores.items()],
            "Confusion matrices",
        ),
        attack_table(comparison, main),
        repeats_view(comparison, main),
        history_view(comparison),
        telltale_view(comparison),
    ]
    spaced = [item for part in parts if part is not None for item in (Text(), part)]
    return Group(*spaced[1:])


def scores_table(comparison: Comparison, main: str) -> RenderableType:
    """Each detector's figures for the attack class."""
    table = figures_table("", "F1", "Precision", "Recall", "MCC", "FPR", "FNR", "Accuracy")
    for name, card in comparison.scores.items():
        figures = card.f1, card.precision, card.recall, card.mcc, card.fpr, card.fnr, card.accuracy
        table.add_row(_name(name), *map(figure_text, figures), style=_emphasis(name, main))
    rows = comparison.rows
    heading = f"Attack-class scores on {rows.test:,} test rows"
    if rows.train:
        heading += f" ({rows.train:,} training, {rows.validation:,} validation)"
    caution = comparison.scores[main].confusion.caution
    return Group(_section(heading, table), *([_caution(caution)] if caution else []))


def certainty_table(comparison: Comparison, main: str) -> RenderableType:
    """Bootstrap intervals, and the support-weighted figures that papers tend to print."""
    table = figures_table("", "F1 interval", "MCC interval", "W. precision", "W. recall", "W. F1")
    for name, card in comparison.scores.items():
        weighted = card.weighted.precision, card.weighted.recall, card.weighted.f1
        table.add_row(
            _name(name),
            *map(_range, (card.f1_interval, card.mcc_interval)),
            *map(figure_text, weighted),
            style=_emphasis(name, main),
        )
    return _section("95% block-bootstrap intervals, and scores weighted (W.) by class size", table)


def confusion_table(card: Scorecard, name: str) -> RenderableType:
    counts = card.confusion
    table = figures_table("", "Called benign", "Called attack")
    table.add_row("Benign", f"{counts.tn:,}", f"{counts.fp:,}")
    table.add_row("Attack", f"{counts.fn:,}", f"{counts.tp:,}")
    return _section(f"Confusion matrix: {_name(name)}", table)


def attack_table(comparison: Comparison, main: str) -> RenderableType | None:
    """Recall for each attack type; of many types, those that `main` misses most."""
    attacks = comparison.scores[main].attacks
    if not attacks:
        return None
    recalls = {
        name: {attack.name: attack.recall for attack in card.attacks}
        for name, card in comparison.scores.items()
        if name != CONSTANT
    }
    worst = sorted(attacks, key=lambda attack: attack.recall)[:_MOST_ATTACKS]
    table = figures_table("", "Rows", *recalls)
    shades = []
    for attack in sorted(worst, key=lambda attack: -attack.count):
        figures = [recall[attack.name] for recall in recalls.values()]
        table.add_row(plain(attack.name), f"{attack.count:,}", *map(figure_text, figures))
        shades.append([None, None, *figures])
    heading = "Recall by attack type"
    if len(worst) < len(attacks):
        heading += f": the lowest {len(worst)} of {len(attacks):,} (--json has all)"
    return Drawn(_section(heading, table), [Shades(shades)])


def repeats_view(comparison: Comparison, main: str) -> RenderableType | None:
    """The scores once test rows that were seen in training are set aside."""
    rows = comparison.rows
    if not rows.repeated:
        return Text("No test row repeats a training row.") if rows.train else None
    if not comparison.unseen:
        return _caution("Every test row repeats a training row: the scores show only memory.")
    counts = comparison.unseen[main].confusion
    heading = f"Without the {rows.repeated:,} test rows seen in training: {rows.unseen:,} rows"
    heading += f", {counts.tp + counts.fn:,} attacks"
    return _section(heading, _brief_table(comparison.unseen, main))


def history_view(comparison: Comparison) -> RenderableType | None:
    if not comparison.without_history:
        return None
    heading = "Without history: each row scored alone"
    return _section(heading, _brief_table(comparison.without_history, main=""))


def telltale_view(comparison: Comparison) -> RenderableType | None:
    telltales = comparison.telltales
    if not telltales:
        return None
    table = figures_table("", "Balanced accuracy alone")
    for telltale in telltales[:_MOST_TELLTALES]:
        table.add_row(plain(telltale.field), figure_text(telltale.balanced_accuracy))
    if len(telltales) > _MOST_TELLTALES:
        table.add_row(f"and {len(telltales) - _MOST_TELLTALES} more", "", style="dim")
    advice = "If one reflects the testbed and not the attack, mark it `leaks` in the mapping."
    return Group(
        _caution("Fields that nearly predict the label by themselves"), table, Text(advice)
    )


def _intervals(cards: dict[str, Scorecard], main: str) -> list[Ranges]:
    return [
        ranges("Attack F1", {name: (c.f1, c.f1_interval) for name, c in cards.items()}, main),
        ranges("MCC", {name: (c.mcc, c.mcc_interval) for name, c in cards.items()}, main),
    ]


def ranges(measure: str, scores: dict[str, tuple[float, Interval]], main: str) -> Ranges:
    found = []
    for name, (value, ends) in scores.items():
        words = f"{figure_text(value)} ({_range(ends)})"
        found.append(Range(_name(name).plain, value, ends.low, ends.high, words, name == main))
    return Ranges(measure, found, reach=(0, 1))


def _matrix(card: Scorecard, name: str) -> Matrix:
    counts, classes = card.confusion, ("Benign", "Attack")
    rows = (counts.tn, counts.fp), (counts.fn, counts.tp)
    return Matrix(_name(name).plain, classes, classes, rows)


def _brief_table(cards: dict[str, Scorecard], main: str) -> Table:
    table = figures_table("", "F1", "F1 interval", "MCC", "FPR", "FNR")
    for name, card in cards.items():
        table.add_row(
            _name(name),
            figure_text(card.f1),
            _range(card.f1_interval),
            *map(figure_text, (card.mcc, card.fpr, card.fnr)),
            style=_emphasis(name, main),
        )
    return table


def figures_table(first: str, *figures: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold")
    for heading in figures:
        table.add_column(_name(heading), justify="right", no_wrap=True)
    return table


def _section(heading: str, table: Table) -> Group:
    return Group(Text(heading, style="bold"), table)


def _caution(message: str) -> Text:
    return Text(message, style="bold yellow")


def _name(name: str) -> Text:
    return plain(name.replace("_", " "))


def _emphasis(name: str, main: str) -> str:
    return "bold" if name == main else ""


def figure_text(value: float) -> str:
    """Three places, except that rounding never makes a score look perfect or a rate look nil."""
    if 0 < value < 0.0005:
        return "<0.001"
    return ">0.999" if 0.9995 <= value < 1 else f"{value:z.3f}"


def _range(interval: Interval) -> str:
    """Rounded outwards, so that it never looks tighter than it is."""
    low, high = math.floor(interval.low * 1000), math.ceil(interval.high * 1000)
    return f"{low / 1000:.3f} to {high / 1000:.3f}"
