"""Zeek's own log format: `#` lines that describe the columns, then rows without any quoting."""

import re

from nidsmap.data.sources import Source
from nidsmap.data.table import Row, Table
from nidsmap.errors import NidsmapError

ZEEK_START = re.compile(rb"\s*#(separator |(set_separator|fields)\t)")
_OPENING = b"#separator "
_GAP = re.compile(rb"(?<=\S) {2,}(?=\S)")


def sniff_zeek(source: Source, head: bytes, newline: bytes, rows: int) -> tuple[Table, list[Row]]:
    lines = [line.rstrip(b" ") for line in head.replace(b"\r", b"").split(b"\n")]
    skip = next((at for at, line in enumerate(lines) if line[:1] not in b"#"), len(lines))
    settings = {found[1]: found[2] for x in lines[:skip] if (found := re.match(rb"#(\w+).(.*)", x))}
    separator = settings.get(b"separator", b"\t")
    separator = re.sub(rb"\\x([0-7][0-9a-fA-F])", lambda x: bytes([int(x[1], 16)]), separator)
    if b"fields" not in settings or len(separator) != 1 or not separator.isascii():
        raise NidsmapError(
            f"{source.name} starts like a Zeek log, but has no `#fields` line or no "
            "`#separator` of one character.",
            "Restore the lines that start with `#`, or export it again.",
        )
    header = b"#fields" + separator + settings[b"fields"]
    nulls = (settings.get(b"unset_field", b"-"), settings.get(b"empty_field", b"(empty)"))
    absent = tuple(code.decode(errors="replace") for code in nulls)

    def cells(line: bytes) -> Row:
        parts = split_apart(line, header, separator).split(separator)
        return tuple(part.decode(errors="replace").strip() for part in parts)

    names = cells(header)[1:]
    table = Table(source, "zeek", names, separator.decode(), newline, skip, header, nulls=absent)
    body = (cells(line) for line in lines[skip : skip + rows] if not line.startswith(b"#"))
    whole = (row for row in body if len(row) == len(names) and row[-1])
    return table, [tuple("" if cell in absent else cell for cell in row) for row in whole]


def split_apart(block: bytes, header: bytes, separator: bytes) -> bytes:
    """A run of spaces that parts two names on the `#fields` line parts the rows' cells too."""
    for gap in sorted(set(_GAP.findall(header)), reverse=True):
        block = block.replace(gap, separator)
    return block


def as_rows(block: bytes, table: Table) -> bytes:
    """The block with one separator, and with the header of each joined log on its own line."""
    if b"#" in block and block.count(_OPENING) > block.count(b"\n" + _OPENING):
        block = re.sub(rb"(?:\xef\xbb\xbf)?%b(?<=[^\n]%b)" % (_OPENING, _OPENING), _unglue, block)
    return split_apart(block, table.header_line, table.separator.encode())


def _unglue(found: re.Match[bytes]) -> bytes:
    return _OPENING if found.string[found.start() - 1] == ord("\n") else b"\n" + _OPENING


def contradicts(line: bytes, table: Table) -> bool:
    """Whether a `#` line among the rows describes them otherwise than the first header did."""
    separator = table.separator.encode()
    header = split_apart(table.header_line, table.header_line, separator).rstrip()
    unset, empty = (separator + code.encode() for code in table.nulls)
    expected = (header, b"#unset_field" + unset, b"#empty_field" + empty)
    described = line.startswith((b"#fields", b"#unset_field", b"#empty_field"))
    return described and line.rstrip() not in [each.rstrip() for each in expected]
