"""Saved models: all of them under their backbones, or one in full."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.filesize import decimal
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from nidsmap.report.layout import CAUTION, sections, titled
from nidsmap.report.scores import figure_text, figures_table
from nidsmap.report.text import counted, listing, plain
from nidsmap.workflows.inventory import Entry, Inventory


def inventory_view(inventory: Inventory) -> RenderableType:
    if not inventory.entries:
        return Text(
            "There are no models here. Make one with `nidsmap train`, `adapt` or `transfer`."
        )
    table = figures_table("Model", "Kind", "Target", "Size", "F1", "MCC")
    for head, members in inventory.families():
        if isinstance(head, Entry):
            table.add_row(*_cells(head, 0), style="bold" if members else "")
        else:
            table.add_row(plain(f"{head.name} (not here)"), style="dim")
        for entry in members:
            table.add_row(*_cells(entry, 2))
    entries = inventory.entries
    keys = ["Sizes leave out what is shared with a backbone. Scores are on test rows."]
    if any(entry.score and entry.score.caution for entry in entries):
        keys.append("? Too few test rows to show much.")
    if any(entry.saved.card.synthetic for entry in entries):
        keys.append("* Made from synthetic data.")
    return sections(table, Group(*(Text(key, "dim") for key in keys)))


def _cells(entry: Entry, indent: int) -> list[RenderableType]:
    card, score = entry.saved.card, entry.score
    name = Padding.indent(plain(entry.saved.name + "*" * card.synthetic), indent)
    doubt = "?" if score and score.caution else ""
    figures = [figure_text(score.f1) + doubt, figure_text(score.mcc) + doubt] if score else []
    target = score.dataset if score else card.data.dataset
    return [name, plain(card.kind), plain(target), decimal(entry.size), *figures]


def model_view(entry: Entry, served: Sequence[str]) -> RenderableType:
    saved = entry.saved
    facts = Table.grid(Column(style="bold"), Column(overflow="fold"), padding=(0, 2))
    for heading, text in _facts(entry, served):
        if text:
            facts.add_row(heading, plain(text))
    caution = entry.score and entry.score.caution
    return sections(
        titled(f"{saved.name}: {saved.card.kind} model", saved.card.synthetic),
        facts,
        plain(caution, CAUTION) if caution else None,
    )


def _facts(entry: Entry, served: Sequence[str]) -> Iterator[tuple[str, str]]:
    card = entry.saved.card
    data, features = card.data, card.features
    yield "Folder", str(entry.saved.folder)
    shared = f", and {decimal(entry.shared)} shared with its backbone" if entry.shared else ""
    yield "Size", decimal(entry.size) + shared
    yield "Made", f"{card.created[:16].replace('T', ' ')} UTC"
    if card.source and entry.backbone:
        yield "Source model", f"{entry.backbone.name}, trained on {card.src}"
    yield "Serves", ", ".join(served)
    files = listing([file.name for file in data.files])
    yield "Fitted on", f"{data.dataset}: {data.rows_used:,} of {data.rows_read:,} rows in {files}"
    if score := entry.score:
        f1, mcc, fpr = map(figure_text, (score.f1, score.mcc, score.fpr))
        yield "Test score", f"F1 {f1}, MCC {mcc}, FPR {fpr} on {score.dataset}"
    rate = f", for --max-fpr {card.max_fpr:g}" if card.max_fpr else ""
    yield "Threshold", f"{card.threshold:.6g}{rate}"
    if card.benign_validation:
        yield "Validation", counted(card.benign_validation, "distinct benign row")
    yield "Parameters", ", ".join(f"{count:,} {which}" for which, count in card.parameters.items())
    for heading, names in (("Source fields", features.aligned), ("Own columns", features.own)):
        yield f"{heading} ({len(names)})", ", ".join(names)
    yield "Leaks left out", ", ".join(features.leaks)
    basics = {"recipe": card.recipe, "seed": card.seed, "labels": card.labels}
    yield "Settings", _settings(basics | card.settings)
    for name, inner in card.settings.items():
        if isinstance(inner, dict):
            yield f"Settings, {name}", _settings(inner)


def _settings(settings: Mapping[str, Any]) -> str:
    shown = {k: v for k, v in settings.items() if v is not None and not isinstance(v, dict)}
    return ", ".join(f"{name}={value}" for name, value in shown.items())
