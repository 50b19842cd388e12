"""Diagnostics and errors, as a compiler would print them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from nidsmap.errors import NidsmapError
from nidsmap.mapping.diagnostics import Diagnostic, MappingError
from nidsmap.report.skipped import skipped_lines
from nidsmap.report.text import counted, plain

if TYPE_CHECKING:
    from nidsmap.workflows.check import Checked

_COLOURS = {"error": "bold red", "warning": "bold yellow"}
_EXCERPT = 100
_SHOWN_WITH_AN_ERROR = 5


def diagnostic_view(diagnostic: Diagnostic) -> Text:
    d, colour = diagnostic, _COLOURS[diagnostic.severity]
    margin = " " * len(str(d.line))
    skipped = 0 if d.column + min(d.length, 40) < _EXCERPT else d.column - 40
    source = ("..." if skipped else "") + d.source[skipped : skipped + _EXCERPT]
    more = "..." if len(d.source) > skipped + _EXCERPT else ""
    start = d.column - 1 - skipped + (3 if skipped else 0)
    underline = "^" * max(1, cell_len(source[start : start + d.length]))
    lines = [
        plain(f"{d.severity}[{d.code}]", colour) + plain(f": {d.message}", "bold not dim default"),
        plain(f"{margin}--> {d.file}:{d.line}:{d.column}"),
        plain(f"{d.line} | {source}{more}"),
        Text.assemble(f"{margin} | ", " " * cell_len(source[:start]), (underline, colour)),
    ]
    if d.hint:
        lines.append(plain(f"{margin} = hint: {d.hint}".replace("\n", f"\n{margin}   ")))
    return Text("\n").join(lines)


def diagnostics_view(diagnostics: Sequence[Diagnostic]) -> Text:
    return Text("\n\n").join(map(diagnostic_view, diagnostics))


def error_view(error: NidsmapError | OSError) -> Text:
    if isinstance(error, MappingError):
        more = len(error.diagnostics) - _SHOWN_WITH_AN_ERROR
        ending = f"\n\n{f'And {more} more. ' if more > 0 else ''}{error.remedy}"
        return diagnostics_view(error.diagnostics[:_SHOWN_WITH_AN_ERROR]) + plain(ending)
    return Text.assemble(("error: ", _COLOURS["error"]), plain(error))


def check_view(checked: "Checked") -> Text:
    diagnostics = checked.diagnostics
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    found = f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"
    total = (
        f"Checked {counted(len(checked.files), 'file')}: {found if diagnostics else 'no problems'}."
    )
    lines = []
    for d in checked.data:
        read = f"Read {counted(d.rows, 'row')} of {d.dataset} from {d.path}"
        lines += [plain(f"{read} ({counted(d.files, 'file')})."), *skipped_lines(d.counts)]
        lines += map(plain, d.warnings)
    lines += [plain(f"No {name} data was read: {why}.") for name, why in checked.unread.items()]
    ending = Text("\n").join([*lines, Text(total, "bold")])
    return Text("\n\n").join([*map(diagnostic_view, diagnostics), ending])
