"""What word processors, web pages and chats do to YAML, and how to say so."""

import re

CURLY = tuple("\u2018\u2019\u201a\u201c\u201d\u201e")
STRAIGHTEN = "Type straight quotes (\" or '); YAML takes curly ones for part of the text."
PROSE = ("about", "why", "zero_fill", "leaks", "mends", "credit", "get")

_WIDE_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_GLUED = re.compile(r"\s*([\w.]+:)[^\s/]")
INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")


def with_plain_spaces(text: str) -> str:
    """A no-break space looks like a space, so it means one. No character changes its place."""
    return text if text.isascii() else _WIDE_SPACE.sub(" ", text)


def syntax_hint(line: str, column: int, above: str) -> str:
    """The likely cause of a syntax error here, if the line shows one."""
    if "\t" in line[: column + 1]:
        return "Indent with spaces, not tabs."
    if line.lstrip().startswith("```"):
        return "Remove the lines of backticks: they belong to the page that it was copied from."
    if line[column:].startswith("`"):
        return 'Put "quotes" round a formula that starts with a backtick.'
    if re.search(rf"(^|[\s\[{{,])[{''.join(CURLY)}]", line[: column + 1]):
        return STRAIGHTEN
    if key := _GLUED.match(above) or _GLUED.match(line):
        return f"Put a space after `{key[1]}`."
    return ""
