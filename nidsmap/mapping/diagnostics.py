"""A problem in a mapping, as data."""

from collections.abc import Iterable
from typing import Literal

from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Value

Severity = Literal["error", "warning"]


class Diagnostic(Value, frozen=True):
    code: str
    severity: Severity
    file: str
    line: int
    column: int
    length: int
    message: str
    hint: str
    source: str  # the line that it points at


class MappingError(NidsmapError):
    """A mapping that is needed has errors."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        lines = (f"{d.file}:{d.line}:{d.column}: {d.message} {d.hint}" for d in self.diagnostics)
        super().__init__("\n".join(lines), "Mend the mapping, then run `nidsmap check`.")


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorted by position, once each: a declaration is checked in every layout that uses it."""
    return sorted(set(diagnostics), key=lambda d: (d.file, d.line, d.column, d.code, d.message))


def raise_errors(diagnostics: Iterable[Diagnostic]) -> None:
    if errors := [d for d in in_order(diagnostics) if d.severity == "error"]:
        raise MappingError(errors)
