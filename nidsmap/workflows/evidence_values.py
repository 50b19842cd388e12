"""Set one field's sampled values beside those of the other dataset."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl
from msgspec.structs import replace

from nidsmap.authoring.distribution import Distribution
from nidsmap.authoring.distribution_scales import scale_warning
from nidsmap.data.cells import respell
from nidsmap.data.numbers import NO_NUMBER
from nidsmap.data.tally import shown
from nidsmap.mapping.model import MATCHES, Field
from nidsmap.mapping.names import value_key
from nidsmap.mapping.plan import Plan
from nidsmap.mapping.units import factor, parse_unit
from nidsmap.workflows.evidence import Evidence, Example
from nidsmap.workflows.sampling import Samples
from nidsmap.workflows.sampling_rows import Rows, ranked

if TYPE_CHECKING:
    from nidsmap.authoring.suggest import Suggestion
    from nidsmap.workflows.review import Entry, Review

EXAMPLES = 4


class Comparison:
    def __init__(self, review: "Review", samples: Samples, supposing: "Suggestion | None") -> None:
        self._pairing, self._plan, self._paired = review.pairing, review.plan, bool(review.src)
        self._samples, self._supposing = samples, supposing
        self._notes: tuple[str, ...] = (samples.note,) if samples.note else ()

    def of(self, entry: "Entry") -> Evidence:
        layout = self._pairing.src if entry.side == "source" else self._plan.tgt
        declared = layout.fields.get(entry.field.name, entry.field)
        field = self._supposed(declared)
        if entry.side == "source":
            return self._source_field(field, field is not declared)
        return self._target_field(field, field is not declared)

    def _supposed(self, field: Field) -> Field:
        guess = self._supposing
        if guess is None or not field.is_feature:
            return field
        concept = self._pairing.vocabulary.concepts[guess.concept]
        unit = guess.unit or concept.unit
        if concept.kind != field.kind or parse_unit(unit).powers != parse_unit(concept.unit).powers:
            return field
        values = dict(guess.values) or field.values
        return replace(field, concept=guess.concept, match=guess.match, unit=unit, values=values)

    def _source_field(self, field: Field, supposed: bool) -> Evidence:
        own, rows = self._source_values(field), self._samples.target
        source = None if own is None else _describe(own)
        plan = self._plan_for(field, rows, supposed) if rows and field.is_feature else None
        planned = next((f for f in plan.fields if f.name == field.column), None) if plan else None
        notes = self._notes
        if own is None and self._samples.source:
            notes += ("The source's data lacks this column.",)
        if not (rows and plan and planned and planned.expr):
            return Evidence(source, unit=field.unit, examples=_examples(own), notes=notes)
        values = rows.aligned(plan, planned)
        inputs = [plan.tgt.fields[name] for name in planned.reads]
        target = _describe(values)
        if planned.grouped:
            notes += ("Earlier rows count too, as far back as the sample has them.",)
        return Evidence(
            source,
            target,
            field.unit,
            _examples(values, rows, inputs),
            _unread(rows, inputs)
            or scale_warning(source, target, field.unit, field, inputs, planned.match == "proxy"),
            f"if it is {field.concept}" if supposed else "",
            notes,
        )

    def _target_field(self, field: Field, supposed: bool) -> Evidence:
        rows, notes, values = self._samples.target, self._notes, None
        if rows and (held := rows.counterpart(field, self._plan.tgt)):
            values = _values(rows, held)
        elif rows:
            notes += ("The target's data lacks this column.",)
        examples = _examples(values)
        warning = _unread(rows, [field]) if rows and values is not None else ""
        twin, theirs = self._twin(field)
        if twin is None or theirs is None:
            target = None if values is None else _describe(values)
            return Evidence(None, target, field.unit, examples, warning, notes=notes)
        if field.kind == "number":
            theirs = theirs * float(factor(twin.unit, field.unit))
        elif field.concept:
            theirs = _in_concept_words(theirs, twin)
            values = None if values is None else _in_concept_words(values, field)
        source, target = _describe(theirs), None if values is None else _describe(values)
        loose = "proxy" in (field.match, twin.match)
        warning = warning or scale_warning(source, target, field.unit, twin, [field], loose)
        beside = f"beside the source's {twin.column}"
        beside = f"as suggestion 1, {beside}" if supposed else beside
        return Evidence(source, target, field.unit, examples, warning, beside, notes)

    def _twin(self, field: Field) -> tuple[Field | None, pl.Series | None]:
        """The source's best field of the same concept or declaration, and its values."""
        alike = [
            other
            for other in self._pairing.src.features
            if (other.origin == field.origin or (field.concept and other.concept == field.concept))
            and other.kind == field.kind
            and parse_unit(other.unit).powers == parse_unit(field.unit).powers
        ]
        for other in sorted(alike, key=lambda other: MATCHES.index(other.match or "zero_fill")):
            if (values := self._source_values(other)) is not None:
                if other.undefined is not None and other.kind == "number":
                    values = values.set(values.eq_missing(other.undefined), None)
                return other, values
        return None, None

    def _source_values(self, field: Field) -> pl.Series | None:
        rows = self._samples.source
        held = rows.counterpart(field, self._pairing.src) if rows else None
        return _values(rows, held) if rows and held else None

    def _plan_for(self, field: Field, rows: Rows, supposed: bool) -> Plan | None:
        """The review's plan, unless that is for other columns than the sample has."""
        plan, pairing = self._plan, self._pairing
        present = frozenset(plan.tgt.fields) - set(plan.absent)
        fits = (plan.tgt.name, present, plan.ordered) == self._samples.shape
        if fits and not supposed:
            return plan
        layout = next((each for each in pairing.tgt.layouts if each.name == rows.layout.name), None)
        alone = replace(pairing, src=replace(pairing.src, fields={field.name: field}))
        return alone.plan(layout, rows.present, rows.ordered) if layout else None


def _values(rows: Rows, field: Field) -> pl.Series:
    """A clock is shown as it is written."""
    return rows.typed([replace(field, kind="text") if field.kind == "time" else field])[field.name]


def _describe(values: pl.Series) -> Distribution:
    if values.dtype == pl.String:
        return Distribution(len(values), values.null_count(), counts=ranked(values))
    numbers = values.filter(values.is_finite()).sort().to_list()
    return Distribution(len(values), len(values) - len(numbers), numbers)


def _in_concept_words(values: pl.Series, field: Field) -> pl.Series:
    words = {value_key(text): word for word, texts in field.values.items() for text in texts}
    return respell(values, lambda text: words.get(value_key(text), text.lower()))


def _examples(
    values: pl.Series | None, rows: Rows | None = None, inputs: Sequence[Field] = ()
) -> tuple[Example, ...]:
    """Different values from across the range, and a missing one if inputs may explain it."""
    if values is None:
        return ()
    firsts = values.rename("value").to_frame().with_row_index().group_by("value")
    found = firsts.agg(pl.col("index").min(), pl.len())
    present = found.drop_nulls()
    if values.dtype == pl.String:
        chosen = present.sort("len", "index", descending=[True, False])["index"].to_list()[
            :EXAMPLES
        ]
    else:
        order = present.sort("value")["index"]
        places = {len(order) * (2 * at + 1) // (2 * EXAMPLES) for at in range(EXAMPLES)}
        chosen = [order[at] for at in sorted(places) if at < len(order)]
    if rows is None:
        return tuple(Example(values[at]) for at in chosen)
    chosen += found.filter(pl.col("value").is_null())["index"].to_list()
    cells = [(f.column, _values(rows, f), "" if f.kind == "time" else f.unit) for f in inputs]
    return tuple(
        Example(values[at], tuple((name, column[at], unit) for name, column, unit in cells))
        for at in chosen
    )


def _unread(rows: Rows, inputs: Sequence[Field]) -> str:
    """Text in a column of numbers would otherwise pass for missing cells."""
    for field in (field for field in inputs if field.kind == "number"):
        lost = rows.texts(field.name).filter(_values(rows, field).is_null()).str.strip_chars()
        lost = lost.filter(~lost.is_in(["", *NO_NUMBER, *field.missing]))
        if len(lost := lost.filter(lost.cast(pl.Float64, strict=False).is_null())):
            share = f"{len(lost):,} of {rows.height:,} cells"
            return f"{field.column} is no number in {share}, such as {shown(lost[0])}."
    return ""
