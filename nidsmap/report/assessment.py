"""The results of `assess`, as Rich renderables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from nidsmap.learn.evaluation.assessment import Conduct, Signals
from nidsmap.report.layout import bullets, next_commands, sections, titled
from nidsmap.report.text import counted, listing, plain

if TYPE_CHECKING:
    from nidsmap.workflows.assess import Assessment, ClassOverlap
    from nidsmap.workflows.assess_ranking import Ranking

_VERDICTS = {
    "zero-shot": ("green", "Use the source's model as it is."),
    "adapt": ("yellow", "Label some target rows before you trust a model."),
    "retrain": ("red", "Too little is shared for this source to help: train on the target."),
}
_MOST_FIELDS = 6
_LABELS_A_CLASS = "25"


def assessment_view(
    found: "Assessment", src: str, tgt: str, options: dict[str, list[str]]
) -> RenderableType:
    """`options` holds each option as the user typed it, for the commands to run next."""
    title = f"{found.src} to {found.tgt}: {found.verdict}"
    return sections(
        titled(title, found.synthetic, _VERDICTS[found.verdict][1]),
        _bullets("Why", found.reasons),
        _evidence(found.signals),
        _fields(found),
        _classes(found.classes) if found.classes else None,
        next_commands(_next(found, src, tgt, options)),
    )


def ranking_view(ranking: "Ranking", tgt: str, options: dict[str, list[str]]) -> RenderableType:
    table = _table("Source", "Verdict", right=("Coverage", "Source MCC", "Flagged", "Cautious MCC"))
    for found in ranking.sources:
        trial = found.signals.trial
        figures = (
            (
                f"{trial.source_mcc:z.2f}",
                f"{trial.target.flagged:.0%}",
                f"{trial.cautious_mcc:z.2f}",
            )
            if trial
            else ("-",) * 3
        )
        verdict = Text(found.verdict, _VERDICTS[found.verdict][0])
        table.add_row(plain(found.src), verdict, f"{found.signals.coverage:.0%}", *figures)
    by_cause: dict[str, list[str]] = {}
    for name, why in ranking.skipped.items():
        by_cause.setdefault(why, []).append(name)
    skipped = [f"{', '.join(names)}: {why}" for why, names in by_cause.items()]
    copies = [found.src for found in ranking.sources if found.repeats_source]
    best = ranking.sources[0]
    explain = ["assess", "--src", best.src, "--tgt", tgt, *_typed(options)]
    synthetic = any(found.synthetic for found in ranking.sources)
    return sections(
        titled(f"Sources for {ranking.tgt}, best first", synthetic),
        table,
        plain(f"Last, for holding the target's own rows: {listing(copies)}.") if copies else None,
        _bullets("Skipped", skipped) if skipped else None,
        next_commands([explain, _next(best, best.src, tgt, options)[0]]),
    )


def _evidence(signals: Signals) -> Group | None:
    trial = signals.trial
    if trial is None:
        return None
    table = _table("A random forest on the shared fields", right=("Source", "Target"))
    table.add_row("Rows sampled", f"{signals.source_rows:,}", f"{signals.target_rows:,}")
    names = (
        "Rows flagged as attacks",
        "Called benign, and near the source's benign rows",
        "Flagged, and near the source's attacks",
        "The nearest source row agrees",
    )
    for row in zip(names, _shares(trial.source), _shares(trial.target), strict=True):
        table.add_row(*row)
    table.add_row("MCC, measured", f"{trial.source_mcc:z.2f}", "-")
    table.add_row("MCC, cautious estimate", "-", f"{trial.cautious_mcc:z.2f}")
    if trial.separability is None:
        return Group(table)
    apart = f"Telling the datasets apart: AUC {trial.separability:.2f}. Chance is 0.50"
    return Group(table, Text(f"{apart}; class mix counts too."))


def _shares(conduct: Conduct) -> list[str]:
    shares = (conduct.flagged, conduct.benign_near, conduct.attacks_near, conduct.agreement)
    return ["-" if share is None else f"{share:.1%}" for share in shares]


def _fields(found: "Assessment") -> Group:
    fields = found.signals.fields
    table = _table("Fields relied on most", "Match", right=("Reliance", "Shift, 0 to 1"))
    for field in fields[:_MOST_FIELDS]:
        shift = "-" if field.shift is None else f"{field.shift:.2f}"
        match = found.matches.get(field.name, "not shared")
        table.add_row(plain(field.name), match, f"{field.reliance:.0%}", shift)
    shared = f"Shared: {len(found.matches)} of {counted(len(fields), 'field')}"
    return Group(
        table, Text(f"{shared}, which carry {found.signals.coverage:.0%} of the reliance.")
    )


def _classes(classes: "ClassOverlap") -> Group:
    total = sum(classes.shared.values()) + sum(classes.target_only.values())
    lines = [
        f"{where} ({sum(rows.values()) / total:.0%} of its rows): {listing(list(rows))}."
        for where, rows in (
            ("In both", classes.shared),
            ("In the target only", classes.target_only),
        )
        if rows
    ]
    return _bullets("The target's classes (not used for the verdict)", lines)


def _next(
    found: "Assessment", src: str, tgt: str, options: dict[str, list[str]]
) -> list[list[str]]:
    pair = ["--src", src, "--tgt", tgt]
    if found.verdict == "zero-shot":
        return [["transfer", *pair, *_typed(options)]]
    coverage = ["coverage", *pair, *_typed(options, "src_data", "seed")]
    if found.verdict == "adapt":
        return [["transfer", *pair, "--labels", _LABELS_A_CLASS, *_typed(options)], coverage]
    own_data = ["--src-data", options["tgt_data"][1]] if options.get("tgt_data") else []
    return [["train", "--src", tgt, *own_data, *_typed(options, "src_data", "tgt_data")], coverage]


def _typed(options: dict[str, list[str]], *without: str) -> list[str]:
    return [word for name, words in options.items() if name not in without for word in words]


def _table(*left: str, right: Sequence[str]) -> Table:
    columns = [Column(name, overflow="fold") for name in left]
    columns += [Column(name, justify="right") for name in right]
    return Table(
        *columns, box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False
    )


def _bullets(title: str, lines: Sequence[str]) -> Group:
    return Group(Text(title, "bold"), bullets(lines))
