"""Turn a file's cells into the typed values of its fields."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping

import polars as pl

from nidsmap.data.numbers import (
    ABSENT,
    NO_NUMBER,
    NumberParser,
    joined_readings,
)
from nidsmap.data.tally import Tally, shown
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Field, Layout
from nidsmap.mapping.names import NUMBER, plain_spelling, value_key
from nidsmap.mapping.units import factor

_YEAR_2200 = 7_258_118_400 * 10**6
_ISO = ("%Y-%m-%d %H:%M:%S%.f", "%Y-%m-%d %H:%M:%S%.f%#z", "%Y-%m-%d %H:%M", "%Y-%m-%d")


def type_cells(cells: pl.DataFrame, layout: Layout, fields: Collection[str]) -> pl.DataFrame:
    """Type text that is already in memory, in columns named by `Field.name`."""
    typist = Typist(layout, "the rows", Tally())
    blank = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
    columns = {name: cells.get_column(name, default=blank).cast(pl.String) for name in fields}
    typed = pl.DataFrame(typist.type(columns) or None, height=cells.height)
    typist.check(cells.height)
    return typed


def respell(texts: pl.Series, spell: Callable[[str], str | None]) -> pl.Series:
    """Apply `spell` once to each distinct text."""
    changes = {old: new for old in texts.drop_nulls().unique() if (new := spell(old)) != old}
    if not changes:
        return texts
    return texts.replace(list(changes), pl.Series(list(changes.values()), dtype=pl.String))


class Typist:
    """Types the batches of one file, and keeps count of the cells that it could not."""

    def __init__(
        self, layout: Layout, name: str, tally: Tally, marks: frozenset[str] = frozenset()
    ) -> None:
        self._layout, self._name, self._tally = layout, name, tally
        self._joined = joined_readings(layout.joiner) if layout.joiner else ""
        self._parser = NumberParser(name, marks)
        self._parsed: Counter[str] = Counter()
        self._failed: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def type(self, columns: Mapping[str, pl.Series]) -> list[pl.Series]:
        """Columns of text, or numbers already parsed, by field name."""
        fields = [self._layout.fields[name] for name in columns]
        numeric = [field for field in fields if field.kind in ("number", "time")]
        cells = {field.name: self._trimmed(field, columns[field.name]) for field in numeric}
        parsed = self._parser.parse(cells)
        typed = {
            field.name: self._numbers(field, cells[field.name], parsed[field.name])
            for field in numeric
        }
        for field in fields:
            if field.kind == "category":
                typed[field.name] = self._categories(field, columns[field.name])
            elif field.kind == "text":
                typed[field.name] = _without(columns[field.name], (*ABSENT, *field.missing))
        return [typed[name].alias(name) for name in columns]

    def check(self, rows: int, final: bool = True) -> None:
        """Refuse a column that mostly fails, unless that is a few odd cells in an empty one."""
        for name, failed in self._failed.items():
            enough = failed >= min(10, rows / 2) if final else failed >= 10_000
            if enough and failed > self._parsed[name]:
                what = "times" if self._layout.fields[name].kind == "time" else "numbers"
                cells = failed + self._parsed[name]
                raise NidsmapError(
                    f"{self._name}: `{name}` should hold {what}, but {failed:,} of "
                    f"{cells:,} cells do not, such as {self._examples[name]}.",
                    f"Check that this is {self._layout.dataset} data. If it is, give the field "
                    f"its `type`, `missing` or `format` at {self._layout.fields[name].at}.",
                )

    def _trimmed(self, field: Field, cells: pl.Series) -> pl.Series:
        if cells.dtype != pl.String:
            return cells
        cells = _without(cells, (*NO_NUMBER, *field.missing))
        if self._joined and cells.str.contains(self._layout.joiner, literal=True).any():
            return cells.str.replace(self._joined, "${1}")
        return cells

    def _numbers(self, field: Field, cells: pl.Series, numbers: pl.Series) -> pl.Series:
        values = _without_codes(numbers, field)
        failed = numbers.is_null() & cells.is_not_null() if numbers is not cells else None
        if field.kind == "time":
            scale = float(factor(field.unit or "s", "us"))
            values = (values * scale).round().cast(pl.Int64, strict=False)
            self._check_era(field, values)
            if failed is not None and (field.formats or failed.any()):
                dates = _dates(cells, field.formats)
                values, failed = dates.fill_null(values), failed & dates.is_null()
        count = int(failed.sum()) if failed is not None else 0
        self._parsed[field.name] += cells.count() - count
        if failed is not None and count:
            example = self._examples.setdefault(field.name, shown(cells.filter(failed)[0]))
            self._failed[field.name] += count
            self._tally.unparseable[field.name] += count
            self._tally.first_unparseable.setdefault(field.name, f"{example} in {self._name}")
        return values

    def _check_era(self, field: Field, times: pl.Series) -> None:
        """A clock in a finer unit than declared would stretch every gap a thousandfold."""
        if (times > _YEAR_2200).sum() > times.count() / 2:
            raise NidsmapError(
                f"{self._name}: read in {field.unit or 's'}, `{field.name}` is past the year 2200.",
                f"Mend the column, or the field's `unit` at {field.at}.",
            )

    def _categories(self, field: Field, cells: pl.Series) -> pl.Series:
        spellings = [plain_spelling(text) for texts in field.values.values() for text in texts]
        listed = {text.lower(): text for text in spellings}
        absent = {text for text in ABSENT if value_key(text) not in listed}
        absent |= {"", *map(plain_spelling, field.missing)}
        truth = {
            word: same
            for words in (("true", "t", "1"), ("false", "f", "0"))
            for same in words
            if same in listed
            for word in words[:2]
        }

        def spell(text: str) -> str | None:
            if self._joined:
                text = re.sub(self._joined, r"\1", text.strip())
            text = plain_spelling(re.sub(r"^\s*([0-9]+),0{1,2}\s*$", r"\1", text))
            if text.lower() not in listed:
                text = truth.get(text.lower(), text)
            if text in absent:
                return None
            # `TCP` must not be a new value to a model that was fitted on `tcp`.
            return text if text in spellings else listed.get(text.lower(), text)

        return respell(cells, spell)


def _without(cells: pl.Series, codes: Collection[str]) -> pl.Series:
    cells = cells.str.strip_chars()
    return cells.set(
        cells.is_in([*codes, *(f"b'{code}'" for code in codes)]).fill_null(False), None
    )


def _without_codes(numbers: pl.Series, field: Field) -> pl.Series:
    if not math.isfinite(numbers.sum()):
        numbers = numbers.set(~numbers.is_finite().fill_null(True), None)
    for code in filter(NUMBER.fullmatch, map(plain_spelling, field.missing)):
        numbers = numbers.set(numbers.eq_missing(float(code)), None)
    return numbers


def _dates(cells: pl.Series, formats: tuple[str, ...]) -> pl.Series:
    iso = cells.str.replace(r"^([0-9]{4})[-/]([0-9]+)[-/]([0-9]+)T?\s*", "${1}-${2}-${3} ")
    iso = iso.str.replace(r"\s*(Z|UTC)$", "").str.replace(",", ".").str.strip_chars_end()
    forms = [(cells, form.replace(".%f", "%.f")) for form in formats]
    times = pl.repeat(None, len(cells), dtype=pl.Int64, eager=True)
    for texts, form in (*forms, *((iso, form) for form in _ISO)):
        try:
            dates = texts.str.to_datetime(form, time_unit="us", strict=False)
        except pl.exceptions.PolarsError as error:
            raise NidsmapError(
                f"`{form}` is not a usable form of date: {str(error).splitlines()[0]}",
                "Mend the field's `format`.",
            ) from error
        times = times.fill_null(dates.dt.epoch("us"))
        if times.count() == cells.count():
            break
    return times
