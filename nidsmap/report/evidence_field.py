"""What a review's files say about one field, and what is suggested for it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from nidsmap.authoring.suggest import Suggestion
from nidsmap.mapping.coverage import UNREVIEWED
from nidsmap.report.coverage import COLOURS, GLYPHS
from nidsmap.report.text import listing, plain

if TYPE_CHECKING:
    from nidsmap.workflows.review import Entry, Review


def leading_lines(
    review: "Review", entry: "Entry", offered: Sequence[Suggestion]
) -> Iterator[RenderableType]:
    """What a decision rests on: the suggestions for an open field, else the rule."""
    field = entry.field
    state = f"{GLYPHS.get(entry.state, '')} {entry.state.replace('_', '-')}".strip()
    yield plain(field.column, "bold") + Text("  ") + Text(state, COLOURS.get(entry.state, "dim"))
    if entry.state == UNREVIEWED and offered:
        yield _suggestions(review, offered, explained=1)
    elif entry.state == UNREVIEWED:
        yield Text("No concept is suggested.", "dim")
    else:
        yield _facts(_rule(review, entry))


def trailing_lines(
    review: "Review", entry: "Entry", offered: Sequence[Suggestion]
) -> Iterator[RenderableType]:
    field, planned = entry.field, entry.planned
    facts = [
        ("about", field.about),
        ("family", field.family),
        ("unit", field.unit if field.kind == "number" and field.unit != "1" else ""),
        ("type", "" if field.kind == "number" else field.kind),
        ("origin", str(field.at)),
    ]
    if entry.state == UNREVIEWED:
        facts.insert(0, ("leaks", field.leaks))
        facts += [(f"why {n}", each.reason) for n, each in enumerate(offered[1:], 2)]
    if entry.side == "source" and planned:
        facts += [
            ("step", f"{step.makes} = {step.text} ({step.match}, {step.at})")
            for step in planned.steps
            if step.text and step.at != field.at
        ]
    yield _facts(facts)
    if entry.state != UNREVIEWED and any(each.concept != field.concept for each in offered):
        yield Text("Suggestions", "dim")
        yield _suggestions(review, offered, explained=len(offered))


def _rule(review: "Review", entry: "Entry") -> Iterator[tuple[str, str]]:
    field, planned = entry.field, entry.planned
    concept = review.pairing.vocabulary.concepts.get(field.concept)
    if concept:
        unit = "" if field.unit in ("", "1") else f" in {field.unit}"
        yield "is", concept.name + unit
    if entry.side == "source" and planned:
        yield "from", "; ".join(filter(None, (planned.formula, planned.conversion)))
        yield "why", planned.why
        yield "leaks", planned.leaks
    else:
        yield "why", field.why
        yield "leaks", field.leaks
        if review.src and entry.side == "target":
            fed = [each.name for each in review.plan.fields if field.name in each.reads]
            yield "feeds", listing(fed, 3) or "no source field"
    if concept:
        yield "means", concept.about


def _facts(facts: "Sequence[tuple[str, str]] | Iterator[tuple[str, str]]") -> Table:
    table = _grid()
    for name, text in facts:
        if text:
            table.add_row(Text(name, "bold yellow" if name == "leaks" else "dim"), plain(text))
    return table


def _suggestions(review: "Review", offered: Sequence[Suggestion], explained: int) -> Table:
    table = _grid()
    for number, each in enumerate(offered, 1):
        line = plain(each.concept, "bold" if number == 1 else "")
        if each.unit not in ("", "1"):
            line += plain(f" in {each.unit}{'' if each.unit_known else '?'}")
        elif not each.unit_known and number == 1:
            line += Text(" unit?")
        line += Text(f" {'' if each.match == 'exact' else each.match + ' '}{each.score:.0%}", "dim")
        table.add_row(Text(str(number), "bold"), line)
        if number <= explained:
            concept = review.pairing.vocabulary.concepts.get(each.concept)
            why = "; ".join(filter(None, (each.reason, each.why)))
            table.add_row("", plain(why or (concept.about if concept else "")))
    return table


def _grid() -> Table:
    table = Table.grid(padding=(0, 1, 0, 0))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    return table
