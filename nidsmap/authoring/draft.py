"""Turn a profile into the first draft of a mapping."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from nidsmap.authoring.draft_answers import Answers
from nidsmap.authoring.draft_classes import Sorter
from nidsmap.authoring.draft_doubts import label_doubts
from nidsmap.authoring.draft_extends import (
    inherited_layouts,
    known_layout,
    read_as,
    with_known_names,
)
from nidsmap.authoring.draft_fields import DraftField, accept, draft_field
from nidsmap.authoring.draft_labels import DraftLabel, LabelFinder
from nidsmap.authoring.draft_text import draft_text
from nidsmap.authoring.profile import Form, Profile
from nidsmap.authoring.profile_clocks import steps_back
from nidsmap.authoring.profile_columns import describe_columns
from nidsmap.authoring.suggest import Suggester
from nidsmap.data.datafile import DataFile
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.model import BENIGN, FILE_NAME, Dataset, Field, Grain, Layout
from nidsmap.mapping.names import column_key

Keys = dict[str, Any]


@dataclass(frozen=True)
class Draft:
    text: str
    fields: list[DraftField]
    labels: list[DraftLabel]
    doubts: list[str]  # what the user must look at
    known: Layout | None = None  # a layout of the catalogue that the files seem to have


class Drafter:
    """`least` is the score from which suggestions are taken, if any are."""

    def __init__(self, catalog: Catalog, profile: Profile, name: str, least: float | None) -> None:
        self._catalog, self._name, self._least = catalog, name, least
        self._others = _usable_datasets(catalog, but=name)
        self._profile = profile = with_known_names(profile, self._others)
        self._columns = describe_columns(profile)
        known = [each.label for other in self._others for each in other.layouts if each.label]
        self._suggester = Suggester(catalog)
        meanings = self._suggester.suggest([*profile.names.values()])
        measured = {key for key, name in profile.names.items() if meanings.get(name)}
        self._told = Answers(self._columns.by_key, measured, Sorter(known))
        self._finder = LabelFinder(self._told, self._columns.missing)

    def fresh(self) -> Draft:
        forms = self._profile.forms
        answers = self._answers()
        keys = [key for key in self._profile.names if key not in answers]
        row = self._suggester.grain([self._profile.names[key] for key in keys])
        fields = self._fields(keys, row)
        if self._least is not None:
            accept(fields, self._least)
        labels = self._labels(answers)
        head: Keys = {"nidsmap": 1, "dataset": self._name, "row": row}
        extras = {"missing": self._columns.missing, "joiner": self._columns.joiner}
        head |= {key: value for key, value in extras.items() if value}
        layouts = [self._layout(form) for form in forms]
        head["layouts"] = {_layout_name(at, len(forms)): each for at, each in enumerate(layouts)}
        distinct = list({id(label): label for label in labels if label}.values())
        if len(distinct) == 1 and all(labels):
            head["label"] = self._label_keys(distinct[0])
        else:
            for layout, label in zip(layouts, labels, strict=True):
                layout |= {"label": self._label_keys(label)} if label else {}
        doubts = label_doubts(distinct, all(labels), self._told, self._profile.names)
        known = known_layout(self._others, forms)
        text = draft_text(head, fields, doubts)
        return Draft(text, fields, distinct, doubts, known.layout if known else None)

    def extending(self, parent: Dataset) -> Draft:
        """Only what the files add to `parent`: columns, and labels."""
        forms, names = self._profile.forms, self._profile.names
        files = read_as(parent, forms)
        answers = self._answers()
        head: Keys = {"nidsmap": 1, "dataset": self._name, "extends": parent.name}
        layouts = inherited_layouts(self._catalog, parent)
        inherited: dict[str, Field] = {}
        new: dict[str, None] = {}  # keys, in order
        groups: dict[str, list[tuple[Form, DataFile]]] = {}
        for form, file in zip(forms, files, strict=True):
            groups.setdefault(file.layout.name, []).append((form, file))
            inherited |= {
                column_key(form.names[at]): file.layout.fields[name]
                for name, at in file.positions.items()
                if at < len(form.names)
            }
            added = [key for key in map(column_key, file.undeclared) if key in names]
            layout = layouts[file.layout.name]
            layout["columns"] = [*dict.fromkeys((*layout["columns"], *map(names.get, added)))]
            new |= dict.fromkeys(added)
        labels: list[DraftLabel] = []
        changed: dict[str, Keys] = {}
        for name, group in groups.items():
            label, keys = self._extended_label(group, [key for key in new if key in answers])
            labels += [label] if label else []
            changed |= {name: keys} if keys else {}
        if new or len(groups) > 1 or any("label" in layouts[name] for name in changed):
            for name, keys in changed.items():
                layouts[name]["label"] = layouts[name].get("label", {}) | keys
            head["layouts"] = {name: layouts[name] for name in (*groups, *layouts)}
        elif changed:
            head["label"] = changed[files[0].layout.name]
        keys_of_fields = [k for k in names if k in inherited or (k in new and k not in answers)]
        fields = self._fields(keys_of_fields, files[0].layout.row)
        for key, field in zip(keys_of_fields, fields, strict=True):
            if key in inherited:
                field.inherited, field.family = True, inherited[key].family
        if self._least is not None:
            declared = [field for file in files for field in file.layout.fields.values()]
            accept(fields, self._least, [f.concept for f in declared if f.match == "exact"])
        doubts = label_doubts(labels, len(labels) == len(groups), self._told, names)
        return Draft(draft_text(head, fields, doubts), fields, labels, doubts)

    def _extended_label(
        self, group: list[tuple[Form, DataFile]], new: list[str]
    ) -> tuple[DraftLabel | None, Keys]:
        """The label of one layout's files, and the keys in which it differs from the parent's."""
        (form, file), known = group[0], group[0][1].layout.label
        new = [key for key in new if key in form.positions]
        label: DraftLabel | None
        if file.label_positions:
            columns = tuple(column_key(form.names[at]) for at in file.label_positions)
            label = DraftLabel(columns, tuple(new))
        elif file.name_label and not new:
            label = DraftLabel((FILE_NAME,))
        else:
            label = self._finder.choose(new, form.tables)
        if label is None:
            return None, {}
        forms = [f for f, _ in group if label.by_file or set(label.columns) <= f.positions.keys()]
        self._finder.fill(label, forms, known)
        keys = self._label_keys(label)
        if known is None:
            return label, keys
        classes = {name: [*patterns] for name, patterns in known.classes.items()}
        for name, patterns in label.classes.items():
            classes.setdefault(name, []).extend(patterns)
        if file.label_positions or (file.name_label and not new):
            also = {"also": [*known.also, *keys["also"]]} if new else {}
            return label, also | ({"classes": classes} if label.classes else {})
        old = [name for name in (*known.columns, *known.also) if name != FILE_NAME]
        return label, keys | {"also": [*keys.get("also", ()), *old], "classes": classes}

    def _answers(self) -> set[str]:
        return {key for form in self._profile.forms for key in self._told.find(form)}

    def _labels(self, answers: set[str]) -> list[DraftLabel | None]:
        """One for each form. Forms with the same label columns share one."""
        groups: dict[tuple[str, ...], list[Form]] = {}
        for form in self._profile.forms:
            groups.setdefault(tuple(k for k in form.positions if k in answers), []).append(form)
        labels: dict[int, DraftLabel | None] = {}
        for keys, forms in groups.items():
            label = self._finder.choose(keys, [table for form in forms for table in form.tables])
            if label:
                self._finder.fill(label, forms)
            labels |= {id(form): label for form in forms}
        return [labels[id(form)] for form in self._profile.forms]

    def _label_keys(self, label: DraftLabel) -> Keys:
        names = self._profile.names | ({FILE_NAME: FILE_NAME} if label.by_file else {})
        keys: Keys = {"from": [names[key] for key in label.columns]}
        keys |= {"also": [names[key] for key in label.also]} if label.also else {}
        order = [name for name in self._catalog.vocabulary.classes if name in label.classes]
        return keys | {
            "classes": {name: label.classes[name] for name in order} or {BENIGN: ["benign"]}
        }

    def _fields(self, keys: Sequence[str], row: Grain) -> list[DraftField]:
        columns = [self._columns.by_key[key] for key in keys]
        if not columns:
            raise NidsmapError("The data has no column but its labels.", "Export the features too.")
        cells = {column.name: column.cells for column in columns}
        found = self._suggester.suggest(list(cells), cells, row)
        vocabulary, family = self._catalog.vocabulary, self._suggester.family
        return [
            draft_field(each, found.get(each.name, ()), family(each.name, each.cells), vocabulary)
            for each in columns
        ]

    def _layout(self, form: Form) -> Keys:
        files = [self._profile.samples[at] for at in form.files]
        columns = [self._columns.by_key[key] for key in form.positions]
        followed = {
            column.name: back
            for column in columns
            if column.clock and (back := steps_back(column.clock.times, files)) is not None
        }
        keys: Keys = {"order": "time" if followed else "arbitrary"}
        keys |= {"time": min(followed, key=followed.__getitem__)} if followed else {}
        keys |= {"header": "optional"} if form.headerless else {}
        return keys | {"columns": [column.name for column in columns]}


def _usable_datasets(catalog: Catalog, but: str) -> list[Dataset]:
    """A mistake in another mapping is no reason to refuse a new one."""
    datasets = []
    for name in catalog.names():
        with suppress(NidsmapError):
            datasets += [] if catalog.find(name) is catalog.find(but) else [catalog.dataset(name)]
    return datasets


def _layout_name(at: int, count: int) -> str:
    return "main" if count == 1 else f"form{at + 1}"
