"""What each sampled column holds: its type, its codes for absent, and whether it identifies."""

import re
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from nidsmap.authoring.profile import Profile
from nidsmap.authoring.profile_clocks import Clock, numeric_clock, written_clock
from nidsmap.data.numbers import ABSENT, NO_NUMBER, NumberParser, decimal_marks, joined_readings
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Kind

MOST_CATEGORIES = 200
NEVER_REPEATS = "numbers that never repeat"
_NEARLY_ALL = 0.98
_ABSENT_WORDS = ("?", "-", "--", "---", "(empty)", "(null)", "<null>", "#VALUE!")
_NO_NUMBER_WORDS = ("none", "nil", "na", "n/a", "unknown", "missing", "undefined", "unset", ".")
_ABSENT_NUMBERS = (-1, -99, -999, -9999, -99999)
_ADDRESS = (
    r"^([0-9]{1,3}(\.[0-9]{1,3}){3}(:[0-9]+)?|([[:xdigit:]]{2}[-:]){5}[[:xdigit:]]{2}"
    r"|[[:xdigit:]:]*::[[:xdigit:]:.]*|([[:xdigit:]]{1,4}:){7}[[:xdigit:]]{1,4})([-,]|$)"
)
_ID_WORDS = {"id", "uid", "uuid", "guid", "index", "idx", "unnamed", "rowid", "flowid"}
_ROW_WORDS = {"no", "nr", "row", "rownum", "record", "sr", "sl", "serial"}
_COUNTING_WORDS = {"n", "num", "number", "count"}
_SOURCE_WORDS = {"src", "source", "orig", "client", "cli", "s"}


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    texts: pl.Series  # null where absent
    numbers: pl.Series | None = None
    missing: tuple[str, ...] = ()  # beyond the dataset's codes
    clock: Clock | None = None
    identifies: str = ""  # what makes it an identifier

    @property
    def cells(self) -> pl.Series:
        return self.texts if self.numbers is None else self.numbers


@dataclass(frozen=True)
class Columns:
    by_key: dict[str, Column]
    missing: tuple[str, ...]
    joiner: str


def words_of(name: str) -> list[str]:
    """`srcPort_2` is `src`, `port` and `2`."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+", name)]


def describe_columns(profile: Profile) -> Columns:
    distinct = pl.concat([cells.unique() for cells in profile.cells.values()]).drop_nulls()
    missing = tuple(word for word in _ABSENT_WORDS if (distinct == word).any())
    marks = decimal_marks(distinct)
    texts = {key: _blank(cells, (*ABSENT, *missing)) for key, cells in profile.cells.items()}
    joiner = next((j for j in "-,;" if any(_joins(cells, j) for cells in texts.values())), "")
    columns = {
        key: _describe(profile.names[key], cells, marks - {joiner}, joiner, profile)
        for key, cells in texts.items()
    }
    return Columns(columns, missing, joiner)


def _blank(cells: pl.Series, codes: tuple[str, ...]) -> pl.Series:
    return cells.set(cells.is_in(list(codes)).fill_null(False), None)


def _joins(cells: pl.Series, joiner: str) -> bool:
    """Whether some cells hold several readings, as `-52-53` or `1,0,0`, and the rest hold one."""
    if not cells.str.contains(f".{joiner}").any():
        return False
    joined = cells.filter(cells.str.contains(joined_readings(joiner)))
    plain = cells.cast(pl.Float64, strict=False).count()
    if joiner == ",":  # otherwise the commas may be decimal or thousands marks
        sure = joined.str.contains(r",.*,[0-9]{1,2}$").any()
    else:
        sure = len(joined) > 0 and (plain > 0 or joined.str.starts_with("-").all())
    return bool(sure) and len(joined) + plain >= _NEARLY_ALL * cells.count()


def _describe(
    name: str, texts: pl.Series, marks: frozenset[str], joiner: str, profile: Profile
) -> Column:
    words = words_of(name)
    first_readings = texts.str.replace(joined_readings(joiner), "${1}") if joiner else texts
    if clock := written_clock(first_readings):
        return Column(name, "time", texts, clock=clock, identifies="a clock")
    column = _as_numbers(name, texts, first_readings, marks)
    if column is None or column.numbers is None:
        distinct = texts.drop_nulls().n_unique()
        kind: Kind = "category" if distinct <= MOST_CATEGORIES else "text"
        identifies = _identifying_text(words, texts, distinct)
        return Column(name, "text" if identifies else kind, texts, identifies=identifies)
    if clock := numeric_clock(set(words), column.numbers, profile.samples):
        zero = ("0",) if (column.numbers == 0).any() and clock.resolution else ()
        missing = (*column.missing, *zero)
        return replace(column, kind="time", missing=missing, clock=clock, identifies="a clock")
    return replace(column, identifies=_identifying_number(words, column.numbers, profile))


def _as_numbers(
    name: str, texts: pl.Series, readings: pl.Series, marks: frozenset[str]
) -> Column | None:
    codes = texts.filter(texts.str.to_lowercase().is_in(_NO_NUMBER_WORDS)).unique().sort()
    cells = _blank(readings, (*NO_NUMBER, *codes))
    try:
        numbers = NumberParser(name, marks).parse({name: cells})[name]
    except NidsmapError:  # `1,234` with nothing to say whether it is a fraction
        return None
    if numbers.count() < _NEARLY_ALL * cells.count() or (len(codes) and not numbers.count()):
        return None
    numbers = numbers.set(~numbers.is_finite().fill_null(True), None)
    missing = [code for code in codes if code not in NO_NUMBER]
    negative = numbers.filter(numbers < 0).unique()
    if len(negative) == 1 and negative[0] in _ABSENT_NUMBERS and (numbers > 1).any():
        missing.append(str(int(negative[0])))
        numbers = numbers.set(numbers.eq_missing(negative[0]), None)
    return Column(name, "number", texts, numbers, tuple(missing))


def _identifying_text(words: list[str], texts: pl.Series, distinct: int) -> str:
    if texts.str.contains(_ADDRESS).sum() >= 0.9 * texts.count():
        return "addresses"
    if words and words[-1] in _ID_WORDS:
        return "named as an id"
    return "nearly every row has its own" if distinct > max(20, 0.9 * len(texts)) else ""


def _identifying_number(words: list[str], numbers: pl.Series, profile: Profile) -> str:
    ending = words[-2:]
    if ending in (["sport"], ["srcport"]) or (
        {"port", "p"} & set(ending) and _SOURCE_WORDS & set(ending)
    ):
        return "a source port"
    if words and (words[-1] in _ID_WORDS or words[0] == "unnamed" or {*words} <= _ROW_WORDS):
        return "named as an id"
    steps = pl.concat([numbers[rows].diff() for rows in profile.samples]).drop_nulls()
    rising = len(steps) >= 10 and (steps > 0).sum() >= 0.99 * len(steps)
    if not (numbers % 1 == 0).all():
        return ""
    if rising:
        return "a row counter"
    if not all(_never_repeats(numbers[rows]) for rows in profile.samples):
        return ""
    return "a row counter" if {*words} <= _COUNTING_WORDS else NEVER_REPEATS


def _never_repeats(numbers: pl.Series) -> bool:
    """Whether whole numbers all differ where, by chance, ten pairs or more would be equal."""
    if not len(numbers) or numbers.null_count() or numbers.n_unique() < len(numbers):
        return False
    return bool(len(numbers) ** 2 / 2 >= 10 * (np.ptp(numbers.to_numpy()) + 1))
