"""The review's single lines: its title, tabs, filters and status."""

from collections.abc import Mapping

from rich.style import Style
from rich.text import Text

from nidsmap.authoring.decisions import Scope
from nidsmap.mapping.coverage import STATES, by_family
from nidsmap.report.text import plain
from nidsmap.workflows.overview import Families
from nidsmap.workflows.review import Review, Side
from nidsmap_tui.dialogs.base import short_path
from nidsmap_tui.review.listing import IDLE, Listing

_IDLE = {"source": "empty", "target": "unused"}


def title(review: Review, busy: str) -> Text:
    names = [plain(name, "bold") for name in (review.tgt, review.src) if name]
    return Text(" in the schema of ").join(names) + Text(f"  {busy}", "dim italic")


def families(review: Review) -> Families:
    """The pair's coverage, or how far a dataset alone is decided."""
    if review.src:
        return by_family(review.plan)
    counts: Families = {}
    for entry in sorted(review.entries("target"), key=lambda entry: entry.field.family):
        if entry.state in STATES:
            counts.setdefault(entry.field.family, dict.fromkeys(STATES, 0))[entry.state] += 1
    return counts


def sides(review: Review, shown: Side, listings: Mapping[Side, Listing]) -> Text:
    tabs = Text()
    for side, listing in listings.items():
        if side == "source" and not review.src:
            continue
        idle = sum(entry.idle for entry in listing.entries.values())
        if listing.unreviewed or not review.src:
            left = f"{listing.unreviewed} unreviewed" if listing.unreviewed else "all reviewed ✓"
        else:
            left = f"{idle} {_IDLE[side]}"
        style = Style(bold=side == shown, reverse=side == shown, dim=side != shown)
        tab = f" {side.title() if review.src else 'Fields'}: {left} "
        tabs.append(tab, style + Style.from_meta({"@click": f"screen.side({side!r})"}))
    return tabs


def filters(listing: Listing, side: Side) -> Text:
    match = _IDLE[side] if listing.match == IDLE else listing.match
    chosen = f"{len(listing.selected)} selected" if listing.selected else ""
    active = [plain(text, "bold yellow") for text in (listing.family, match, chosen) if text]
    place = f"{min(listing.cursor + 1, len(listing.rows))}/{len(listing.rows)}"
    return Text(" · ").join([*active, Text(place, "dim")])


def status(review: Review, side: Side, scope: Scope, note: str) -> Text:
    """Where the next decision goes, whether any are unsaved, and what happened last."""
    parts = [Text("● unsaved", "bold yellow")] if review.dirty else []
    if not review.problems:
        path = plain(short_path(review.destination(side, scope)), "bold")
        parts.append(Text(f"to the {scope}'s file ") + path)
        if side == "source" and scope == "dataset":
            target = short_path(review.destination("target", scope))
            parts.append(plain(f"(formulas: {target})"))
    return Text("  ").join([*parts, plain(note, "italic")])
