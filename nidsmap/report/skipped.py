"""The rows that reading left out, worded alike for every command."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from nidsmap.report.text import plain


def reasons(skipped: Mapping[str, int]) -> str:
    return ", ".join(f"{rows:,} {why.replace('_', ' ')}" for why, rows in skipped.items())


def skipped_lines(counts: Mapping[str, Any]) -> list[Text]:
    """One line, or none if every row was read."""
    if not (skipped := counts.get("skipped")):
        return []
    left = sum(skipped.values())
    return [plain(f"Skipped {left:,} of {counts['read'] + left:,} rows: {reasons(skipped)}.")]
