"""What `init` found and wrote."""

from collections.abc import Iterator, Mapping

from rich.console import Group, RenderableType
from rich.table import Table

from nidsmap.report.text import counted, listing, plain
from nidsmap.workflows.init import Drafted

_MOST_SHOWN = 15


def draft_view(result: Drafted) -> RenderableType:
    facts = Table.grid(padding=(0, 2))
    facts.add_column(no_wrap=True)
    for title, text in _facts(result):
        facts.add_row(plain(title, "dim"), plain(text))
    source = f"{counted(result.sampled, 'sampled row')} of {counted(len(result.files), 'file')}"
    return Group(plain(f"Wrote {result.out} from {source}.", "bold"), facts, *_suggestions(result))


def steps_view(steps: Mapping[str, str]) -> RenderableType:
    lines = [plain("\nNext", "bold")]
    for purpose, command in steps.items():
        lines += [plain(f"  {purpose}:"), plain(f"    {command}", "cyan")]
    return Group(*lines)


def _facts(result: Drafted) -> Iterator[tuple[str, str]]:
    fields = result.draft.fields
    if result.extends:
        yield "Extends", result.extends
    if known := result.draft.known:
        yield "Known", f"These are {known.dataset}'s columns (layout {known.name})."
    for file in {file.layout.name: file for file in result.files}.values():
        clock = f" by {file.layout.time}" if file.layout.time else ""
        order = f"in time order{clock}" if file.ordered else "in no known order"
        header = "" if file.table.has_header else ", no header"
        yield "Rows", f"{file.layout.row}s {order}; {len(file.table.names)} columns{header}"
    if result.label_columns:
        classes = ", ".join(f"{name} {rows:,}" for name, rows in result.class_rows.most_common())
        yield "Label", f"{' + '.join(result.label_columns)}: {classes or 'always empty'}"
    if identifiers := [field.column.name for field in fields if field.family == "identifier"]:
        yield "Identifiers", listing(identifiers, 8)
    unreviewed = [field for field in fields if field.unreviewed]
    offered = sum(bool(field.offer) for field in unreviewed)
    parts = [
        f"{count} {state}"
        for state in ("inherited", "accepted")
        if (count := sum(getattr(field, state) for field in fields))
    ]
    hint = f" ({offered} with a suggestion)" if unreviewed else ""
    yield "Fields", ", ".join([*parts, f"{len(unreviewed)} unreviewed{hint}"])


def _suggestions(result: Drafted) -> Iterator[RenderableType]:
    offered = [field for field in result.draft.fields if field.offer and not field.inherited]
    if not offered:
        return
    table = Table("Field", "Suggestion", "Unit", "Score", "", box=None, pad_edge=False)
    for field in offered[:_MOST_SHOWN]:
        best = field.suggestions[0]
        unit = f"{field.offer.get('unit', '')}{'?' * field.guessed_unit}"
        concept = best.concept + ("" if best.match == "exact" else f" ({best.match})")
        cells = (field.column.name, concept, unit, f"{best.score:.2f}", "accepted" * field.accepted)
        table.add_row(*map(plain, cells))
    yield from ("", table)
    if offered[_MOST_SHOWN:]:
        yield plain(f"The file has {len(offered) - _MOST_SHOWN} more, and their reasons.", "dim")
