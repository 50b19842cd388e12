"""Spell simulated rows as a layout's files do: its units, words, clocks and codes."""

from collections.abc import Callable
from datetime import UTC, datetime

from nidsmap.data.demo.scenario import Scenario
from nidsmap.data.demo.sessions import Row
from nidsmap.mapping.model import OTHER, Concept, Field, Layout
from nidsmap.mapping.names import column_key
from nidsmap.mapping.units import factor

Speller = Callable[[Row], str]


def spellers(layout: Layout, scenario: Scenario, concepts: dict[str, Concept]) -> list[Speller]:
    """One for each of the layout's columns, in file order."""
    by_column = {
        column_key(field.column): _field_speller(field, layout, scenario, concepts)
        for field in layout.fields.values()
    }
    if label := layout.label:
        benign = scenario.forms[layout.name].benign
        benign = scenario.benign if benign is None else benign
        attacks = scenario.attacks
        for column in label.columns:
            by_column[column_key(column)] = lambda row: attacks.get(str(row["behaviour"]), benign)
        for column in label.also:
            by_column[column_key(column)] = lambda row: str(int(row["behaviour"] in attacks))
    return [by_column[column_key(column)] for column in layout.columns]


def _field_speller(
    field: Field, layout: Layout, scenario: Scenario, concepts: dict[str, Concept]
) -> Speller:
    if field.name in scenario.constants:
        return lambda _: scenario.constants[field.name]
    quantity = scenario.columns.get(field.name, field.concept)
    unit = "s" if field.kind == "time" else concepts[quantity].unit if quantity in concepts else ""
    scale = float(factor(unit, field.unit)) if unit and field.unit else 1.0
    absent = scenario.absent.get(field.name, scenario.absent["*"])
    if field.undefined is not None:
        absent = _number(field.undefined, scenario.decimals)
    unlisted = field.values.get(OTHER, (OTHER,))
    form = scenario.spellings.get(field.name)

    def spell(row: Row) -> str:
        value = row.get(quantity)
        if value is None:
            return absent
        if isinstance(value, str):
            return field.values.get(value, unlisted)[0] if field.values else value
        if form and quantity in ("began", "ended"):
            return form.format(datetime.fromtimestamp(value, UTC))
        value *= scale
        if field.resolution:
            # Rounding first keeps 0.29 from being cut down to 0.28.
            value = int(round(value / field.resolution, 6)) * field.resolution
        return form.format(value) if form else _number(value, scenario.decimals)

    return spell


def _number(value: float, decimals: int) -> str:
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")
