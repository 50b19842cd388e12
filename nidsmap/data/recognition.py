"""Decide which of a dataset's layouts a table has, and which column is which field."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import compress

from nidsmap.data.datafile import DataFile
from nidsmap.data.headings import is_index, letters, numbered_apart, spelt_out
from nidsmap.data.objects import is_stranger
from nidsmap.data.tables import Row, Table
from nidsmap.data.tally import shown
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Dataset, Layout
from nidsmap.mapping.names import column_key, value_key

_ELSEWHERE = "Check the dataset's name, and keep other files out of its folder."


def recognise(table: Table, sample: list[Row], dataset: Dataset) -> DataFile:
    if not table.has_header:
        return _by_width(table, sample, dataset)
    if table.format == "json":
        placed = [_place_keys(table, sample, layout) for layout in dataset.layouts]
    else:
        headings = tuple(numbered_apart(table.names))
        placed = [_place(table, layout, headings) for layout in dataset.layouts]
    file = max(placed, key=_fit)
    known, strange = len(file.positions), len(file.undeclared)
    absent = [
        field.column for field in file.layout.fields.values() if field.name not in file.present
    ]
    if _is_another_dataset(file):
        has = f"It has {_some(file.undeclared)}, and" if strange else "It"
        raise NidsmapError(
            f"{file.name} does not look like {dataset.name}: {known} of its {len(file.headings)} "
            f"columns are {dataset.name} fields. {has} lacks {_some(tuple(absent))}.",
            f"{_ELSEWHERE} If columns were renamed, list the new names under `aliases`.",
        )
    return _with_late_keys(file) if table.format == "json" else file


def _is_another_dataset(file: DataFile) -> bool:
    """A copy may drop columns or add some. One that does much of both is no copy."""
    known, strange = len(file.positions), len(file.undeclared)
    absent, measures = len(file.layout.fields) - known, _measures(file.layout)
    held = len(measures & file.present)
    # A sensor's logs all share their times and addresses, so only measurements tell them apart.
    if not known or (file.table.is_log and is_stranger(held, len(measures), strange)):
        return True
    if file.table.format == "json":  # its first records need not show every key
        return min(strange, absent) > known
    if missing := lacking(file):
        return min(strange, absent) > known or min(strange, len(missing)) > max(4, known / 5)
    # Where the user chooses the columns, many may be ones that the mapping does not know.
    return min(strange, absent) > (2 * known if held else known / 4)


def _measures(layout: Layout) -> set[str]:
    numbers = (field for field in layout.fields.values() if field.kind == "number")
    return {field.name for field in numbers if field.family not in ("identifier", "protocol")}


def _place_keys(table: Table, sample: list[Row], layout: Layout) -> DataFile:
    """Only the keys of the records that will be read count as undeclared."""
    file = _place(table, layout, table.names)
    strange = [at for at, name in enumerate(table.names) if name in file.undeclared]
    only = {
        file.positions[name]: set(map(value_key, values))
        for name, values in layout.only.items()
        if name in file.positions
    }
    telling = [file.positions[name] for name in _measures(layout) & file.present]
    if only:
        rows = [row for row in sample if all(value_key(row[at]) in only[at] for at in only)]
    else:
        counts = (
            [sum(bool(row[at]) for at in ats) for ats in (telling, strange)] for row in sample
        )
        own = (not is_stranger(held, len(telling), other) for held, other in counts)
        rows = list(compress(sample, own)) or sample
        declared = frozenset(table.names).difference(file.undeclared)
        table = replace(table, telling=tuple(sorted(telling)), declared=declared)
    undeclared = tuple(table.names[at] for at in strange if any(row[at] for row in rows))
    return replace(file, table=table, undeclared=undeclared)


def _with_late_keys(file: DataFile) -> DataFile:
    """A key may first appear anywhere, so every declared one is looked for in every record."""
    table, layout = file.table, file.layout
    names, keys, positions = list(table.names), list(table.keys), dict(file.positions)
    for field in layout.fields.values():
        if field.name not in positions:
            if field.name in layout.only:
                continue  # the records were picked beforehand
            positions[field.name] = len(names)
            names.append(field.column)
            keys.append(())
        at = positions[field.name]
        unseen = (name for name in (field.column, *field.aliases) if name not in table.names)
        ways = (way for name in (names[at], *unseen) for way in ((name,), tuple(name.split("."))))
        keys[at] = tuple(dict.fromkeys((*keys[at], *ways)))
    declared = table.declared.union(".".join(key) for at in positions.values() for key in keys[at])
    table = replace(table, names=tuple(names), keys=tuple(keys), declared=declared)
    return replace(file, table=table, headings=table.names, positions=positions)


def lacking(file: DataFile) -> tuple[str, ...]:
    """The fields that a complete copy would have, and this file has not."""
    spared = {*file.positions, *file.layout.optional}
    return tuple(name for name in file.layout.fields if name not in spared)


def _fit(file: DataFile) -> tuple[int, int, int]:
    published = set(map(column_key, file.layout.columns))
    as_published = sum(column_key(name) in published for name in file.headings)
    return -len(file.undeclared), -len(lacking(file)), as_published


def _place(table: Table, layout: Layout, headings: Row) -> DataFile:
    label = layout.label
    answers = (*label.columns, *label.also) if label else ()
    # Keys are (is a field, name). Published names are tried before any alias.
    spellings = [((True, field.name), field.column) for field in layout.fields.values()]
    spellings += [((False, name), name) for name in answers]
    for field in layout.fields.values():
        spellings += [((True, field.name), name) for name in (field.name, *field.aliases)]
    if label:
        spellings += [((False, label.columns[0]), name) for name in label.aliases]
    found: dict[tuple[bool, str], int] = {}
    keys: tuple[Callable[[str], str], ...] = (column_key, letters, spelt_out)
    for key in keys:
        taken = set(found.values())
        free = {key(name): at for at, name in enumerate(headings) if at not in taken}
        for column, spelling in spellings:
            if column not in found and key(spelling) and key(spelling) in free:
                found[column] = free.pop(key(spelling))
    taken = set(found.values())

    def places(names: Row) -> tuple[int, ...]:
        return tuple(found[False, name] for name in names if (False, name) in found)

    return DataFile(
        table,
        layout,
        headings,
        positions={name: found[True, name] for name in layout.fields if (True, name) in found},
        label_positions=places(label.columns if label else ()),
        also_positions=places(label.also if label else ()),
        undeclared=tuple(
            name for at, name in enumerate(headings) if at not in taken and not is_index(name)
        ),
    )


def _by_width(table: Table, sample: list[Row], dataset: Dataset) -> DataFile:
    width = len(table.names)
    layouts = [layout for layout in dataset.layouts if layout.header == "optional"]
    trailing = bool(sample) and not any(row[-1] for row in sample)
    counts = [
        all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells) > 2
        for cells in zip(*sample, strict=True)
    ]
    # Each save by pandas adds an index: in front, or in Parquet at the end.
    trailing |= table.format == "parquet" and counts[-1:] == [True]
    indexes = range(1, [*counts, False].index(False) + 1)
    for before, after in ((0, 0), (0, trailing), *((count, 0) for count in indexes)):
        for layout, columns in _forms(layouts):
            if before + len(columns) + after == width:
                return _place(table, layout, ("",) * before + columns + ("",) * after)
    widths = " or ".join(sorted({str(len(layout.columns)) for layout in layouts}))
    need = f"without one have {widths}" if layouts else "need a header"
    raise NidsmapError(
        f"{table.source.name} has no header and {width} columns, but {dataset.name} files {need}.",
        _ELSEWHERE,
    )


def _forms(layouts: list[Layout]) -> Iterator[tuple[Layout, Row]]:
    """Each layout's columns, and then each without its labels."""
    for layout in layouts:
        yield layout, tuple(numbered_apart(layout.columns))
    for layout in layouts:
        yield layout, tuple(field.column for field in layout.fields.values())


def _some(names: tuple[str, ...]) -> str:
    more = f" and {len(names) - 3} more" if len(names) > 3 else ""
    return ", ".join(map(shown, names[:3])) + more
