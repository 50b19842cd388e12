"""Notice that files are in a known dataset's layout, and say how a draft differs from it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from nidsmap.authoring.profile import Form, Profile
from nidsmap.data.datafile import DataFile
from nidsmap.data.inspection import inspect
from nidsmap.data.recognition import lacking, recognise
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.labels import classes_of, label_key
from nidsmap.mapping.model import Dataset
from nidsmap.mapping.names import NUMBER, column_key

_MOST_STRANGERS = 0.25  # as a share of the known columns


def read_as(dataset: Dataset, forms: Sequence[Form]) -> list[DataFile]:
    """Each form's first file as this dataset's, or else the reader's refusal."""
    return [inspect(recognise(form.tables[0], form.head, dataset), form.head) for form in forms]


def known_layout(datasets: Sequence[Dataset], forms: Sequence[Form]) -> DataFile | None:
    """The first file as read by the dataset that declares most of its columns."""
    fits = []
    for dataset in datasets:
        with suppress(NidsmapError):
            files = read_as(dataset, forms)
            if all(len(f.undeclared) <= _MOST_STRANGERS * len(f.positions) for f in files):
                misfit = [(len(f.undeclared), len(lacking(f))) for f in files]
                fits.append(((misfit, len(dataset.ancestors)), files[0]))
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def with_known_names(profile: Profile, datasets: Sequence[Dataset]) -> Profile:
    """Name headerless columns after a known layout, if its labels are in their place too."""
    form = profile.forms[0]
    if profile.forms[1:] or any(table.has_header for table in form.tables):
        return profile
    file = known_layout(datasets, [form])
    if not (file and file.layout.label and file.label_positions):
        return profile
    names, cells = file.layout.columns, [*profile.cells.values()]
    labels = [label_key(text) for text in cells[file.label_positions[0]].drop_nulls().unique()]
    fitting = [t for t in labels if classes_of(t, file.layout.label) and not NUMBER.fullmatch(t)]
    keys = [*map(column_key, names)]
    if len(fitting) <= len(labels) / 2 or len({*keys}) != len(cells):
        return profile
    return replace(
        profile,
        forms=[replace(form, names=names)],
        names=dict(zip(keys, names, strict=True)),
        cells=dict(zip(keys, cells, strict=True)),
    )


def inherited_layouts(catalog: Catalog, dataset: Dataset) -> dict[str, dict[str, Any]]:
    """A parent's layouts as written. They are replaced whole, so to widen one is to copy all."""
    layouts = {}
    for layout in dataset.layouts:
        written = catalog.locate(layout.at).plain() or {}
        layouts[layout.name] = written | {"columns": list(layout.columns)}
    return layouts
