"""Numbers as tools and spreadsheets spell them."""

import re
from collections.abc import Iterable, Mapping

import polars as pl

from nidsmap.data.tally import shown
from nidsmap.errors import NidsmapError
from nidsmap.mapping.names import BYTES

# What R, pandas, SQL and spreadsheets write for an empty cell.
ABSENT = ("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "\\N")
NO_NUMBER = (*ABSENT, "null", "None", "NaT", "#DIV/0!", "#NUM!", "∞", "-∞")

_READING = r"[+-]?(?:0[xX][0-9a-fA-F]+|(?:[0-9]*[.,])?[0-9]+(?:[eE][+-]?[0-9]+)?)|(?i:true|false)"
_TRUTH = {"true": 1.0, "t": 1.0, "false": 0.0, "f": 0.0}
_SCALES = {"K": "e3", "M": "e6", "G": "e9", "T": "e12"}  # nfdump writes `1.2 M`
_SPACES = r"[ '\u00a0\u202f\u2019\ufffd]"  # the last is any of them that was not saved as UTF-8


def _unsure(mark: str) -> str:
    """The pattern of `1,234`: a fraction in one country and a thousand in another."""
    return rf"^[+-]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}$"


def _decimal(mark: str) -> str:
    """The pattern of a number whose last mark is this one."""
    group = f"([{'.' if mark == ',' else ','}]|{_SPACES})"
    return rf"^[+-]?([0-9]*|[0-9]{{1,3}}({group}[0-9]{{3}})+)[{mark}][0-9]+([eE][+-]?[0-9]+)?$"


def _grouped(mark: str) -> str:
    return rf"^[+-]?[1-9][0-9]{{0,2}}({mark}[0-9]{{3}})+([.,][0-9]+)?$"


def decimal_marks(cells: Iterable[str] | pl.Series, by_groups: bool = True) -> frozenset[str]:
    """The marks that these cells prove to be decimal marks.

    `1.234.567` counts only where nothing else speaks: it is also what a spreadsheet set for
    decimal commas makes of `1234.567`, while it leaves `0.5` alone.
    """
    texts = cells if isinstance(cells, pl.Series) else pl.Series(list(cells), dtype=pl.String)
    return frozenset(
        mark
        for mark in ".,"
        if (texts.str.contains(_decimal(mark)) & ~texts.str.contains(_unsure(mark))).any()
    ) or frozenset(
        mark
        for mark, other in ((".,", ",.") if by_groups else ())
        if texts.str.contains(rf"^[+-]?[1-9][0-9]{{0,2}}([{other}][0-9]{{3}}){{2,}}$").any()
    )


def joined_readings(joiner: str) -> str:
    """A pattern that takes `-52` from `-52-53-52`. The joiner may be a sign too, as in `1e-3`."""
    reading = _READING.replace(",", "") if joiner == "," else _READING
    return rf"^({reading})(?:{re.escape(joiner)}(?:{reading}))+$"


class NumberParser:
    """Parses one file's numbers. It settles decimal marks from the cells that prove them."""

    def __init__(self, name: str, marks: frozenset[str]) -> None:
        self._name, self._file_marks = name, marks
        self._column_marks: dict[str, frozenset[str]] = {}

    def parse(self, columns: Mapping[str, pl.Series]) -> dict[str, pl.Series]:
        """Trimmed texts as Float64, null where they are no number. Numbers pass through."""
        texts = {name: cells for name, cells in columns.items() if cells.dtype == pl.String}
        for name, cells in texts.items():
            if self._file_marks != {"."} or cells.str.contains(",", literal=True).any():
                marked = cells.filter(cells.str.contains("[.,]"))
                proved = decimal_marks(marked, by_groups=len(self._file_marks) != 1)
                self._column_marks[name] = proved.union(self._column_marks.get(name, ()))
        self._file_marks = self._file_marks or frozenset().union(*self._column_marks.values())
        return {
            name: _parse(cells, self._marks(name, cells)) if name in texts else cells
            for name, cells in columns.items()
        }

    def _marks(self, name: str, cells: pl.Series) -> frozenset[str]:
        """A column's own proof comes first: pandas changes the mark only in numeric columns."""
        own = self._column_marks.get(name, frozenset())
        marks = own if len(own) == 1 else self._file_marks
        doubtful = _unsure(".," if marks else ",")  # with no sign of commas, a point is a point
        if len(marks) != 1 and len(doubts := cells.filter(cells.str.contains(doubtful))):
            raise NidsmapError(
                f"{self._name}: {shown(doubts[0])} in `{name}` may be a fraction or thousands, "
                "and the other cells do not settle which.",
                "Save the file with decimal points and no thousands separators.",
            )
        return marks


def _parse(texts: pl.Series, marks: frozenset[str]) -> pl.Series:
    if marks == {","}:
        texts = _ungroup(texts, "[.]").str.replace(",", ".", literal=True)
    elif marks == {"."}:
        texts = _ungroup(texts, ",")
    else:
        texts = texts.str.replace(",", ".", literal=True)
    values = texts.cast(pl.Float64, strict=False)
    if values.null_count() == texts.null_count():
        return values
    texts = texts.str.replace(BYTES.pattern, "${1}")
    text = pl.lit(_ungroup(texts.str.replace("\u2212", "-", literal=True), _SPACES))
    hexadecimal = text.str.extract("^0[xX]([0-9a-fA-F]+)$")
    return pl.select(
        pl.coalesce(
            text.cast(pl.Float64, strict=False),
            text.str.replace_many({f" {mark}": power for mark, power in _SCALES.items()}).cast(
                pl.Float64, strict=False
            ),
            hexadecimal.str.to_integer(base=16, dtype=pl.UInt64, strict=False).cast(pl.Float64),
            text.str.to_lowercase().replace_strict(_TRUTH, default=None),
        )
    ).to_series()


def _ungroup(texts: pl.Series, mark: str) -> pl.Series:
    grouped = texts.str.contains(_grouped(mark))
    if not grouped.any():
        return texts
    return texts.str.replace_all(mark, "").zip_with(grouped.fill_null(False), texts)
