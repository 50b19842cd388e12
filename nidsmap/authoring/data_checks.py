"""Hold a mapping against its data. Each finding points at the line to change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from nidsmap.authoring.data_checks_survey import Survey, survey
from nidsmap.authoring.data_checks_units import check_units
from nidsmap.data.columns import LABEL
from nidsmap.data.files import DataFile, open_files
from nidsmap.data.recognition import lacking
from nidsmap.data.tally import Tally, shown
from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.telltales import telltale_fields
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Locate, Node
from nidsmap.mapping.labels import classes_of, label_key
from nidsmap.mapping.model import OTHER, Field, Label, Vocabulary
from nidsmap.mapping.names import nearest, value_key
from nidsmap.mapping.salvage import Salvage, at_fault
from nidsmap.progress import Progress, silent

MOST_LABELS = 100  # beyond this, the column is hardly a label
_MOST_NAMED = 12


@dataclass(frozen=True)
class DataChecked:
    files: int
    tally: Tally
    diagnostics: list[Diagnostic]


def check_data(
    mapping: Salvage,
    path: Path,
    vocabulary: Vocabulary,
    locate: Locate,
    known: Sequence[Diagnostic] = (),
    progress: Progress = silent,
) -> DataChecked:
    """Read every row under `path`. `known` are the mapping's own problems."""
    dataset = mapping.dataset
    try:
        files = open_files(path, dataset)
    except NidsmapError as error:
        return DataChecked(0, Tally(), [_unreadable(locate(dataset.at), error)])
    found = survey(files, mapping, progress)
    problems = [_unreadable(locate(dataset.at), error) for error in found.failures]
    problems += _check_columns(files, locate(dataset.at).document.root, locate)
    problems += _check_cells(found, vocabulary, locate)
    for label, counts in found.labels.values():
        if not at_fault(locate(label.at), known):
            problems += _check_labels(label, counts, locate(label.at))
    suspects: dict[object, Diagnostic] = {}
    for layout, rows in found.samples.values():
        fields = [field for field in layout.features if field.name in rows.columns]
        for problem in (
            *_check_telltales(fields, rows, locate),
            *check_units(dataset, layout, rows, vocabulary, locate),
        ):
            suspects.setdefault((problem.code, problem.file, problem.line, problem.column), problem)
    return DataChecked(len(files), found.tally, [*problems, *suspects.values()])


def _unreadable(node: Node, error: NidsmapError) -> Diagnostic:
    return node.problem("unreadable-data", error.cause, error.remedy)


def _named(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _where(files: Sequence[DataFile]) -> str:
    return files[0].name + (f" (and {len(files) - 1:,} more)" if files[1:] else "")


def _check_columns(files: Sequence[DataFile], root: Node, locate: Locate) -> Iterator[Diagnostic]:
    alike: dict[object, list[DataFile]] = {}
    for file in files:
        alike.setdefault(
            (file.layout.name, file.present, file.undeclared, file.labelled), []
        ).append(file)
    for group in alike.values():
        file, layout = group[0], group[0].layout
        absent = {layout.fields[name].column: layout.fields[name] for name in lacking(file)}
        labels = list(layout.label.columns) if layout.label and not file.labelled else []
        for column in file.undeclared:
            message = f"{_where(group)} has a column {shown(column)} that is not declared."
            node, hint = root["fields"], "Declare it, or it is ignored."
            meant = nearest(column, [*absent, *labels])
            if meant in absent:
                node = locate(absent.pop(meant).at)
                hint = f"The file lacks `{meant}`: if this is it, add it to `aliases`."
            elif meant and layout.label:
                node, labels = locate(layout.label.at), []
                hint = f"The file lacks the label `{meant}`: if this is it, add it to `aliases`."
            yield node.warning("undeclared-column", message, hint)
        if absent:
            node = locate(next(iter(absent.values())).at)
            message = f"{_where(group)} lacks {_named([f'`{name}`' for name in absent])}."
            hint = "Correct the name, add an alias, or list it under the layout's `optional`."
            yield node.warning("absent-column", message, hint)
        if labels and layout.label:
            message = f"{_where(group)} lacks the label column `{labels[0]}`."
            hint = "Correct `from` or add `aliases`; without labels, rows can only be predicted."
            yield locate(layout.label.at)["from"].warning("absent-column", message, hint)


def _check_cells(found: Survey, vocabulary: Vocabulary, locate: Locate) -> Iterator[Diagnostic]:
    for column in found.columns.values():
        field, node = column.field, locate(column.field.at)
        if error := column.refusal:
            yield node.problem("unparseable-cell", error.cause, error.remedy, on_key=True)
        elif column.unparseable:
            message = (
                f"`{field.name}` is not a {field.kind} in {column.unparseable:,} of its cells, "
                f"such as {column.example}."
            )
            hint = "They become missing. If that is right, list them under `missing`."
            yield node.warning("unparseable-cell", message, hint)
        concept = vocabulary.concepts.get(field.concept)
        if not (concept and concept.values):
            continue
        spellings = [text for texts in field.values.values() for text in texts]
        listed = set(map(value_key, spellings or (*concept.values, OTHER)))
        counts = column.values.most_common()
        if unlisted := [f"{shown(v)} ({n:,})" for v, n in counts if value_key(v) not in listed]:
            message = f"`{field.name}` holds values that are not listed: {_named(unlisted)}."
            hint = (
                "They become `other`. List each under `values`, beneath `other` if that is right."
            )
            yield node["values"].warning("unlisted-value", message, hint)


def _check_labels(label: Label, counts: Counter[str], node: Node) -> Iterator[Diagnostic]:
    if len(counts) > MOST_LABELS and sum(not classes_of(t, label) for t in counts) > MOST_LABELS:
        message = (
            f"More than {MOST_LABELS} labels match no class: {_named(list(map(shown, counts)))}."
        )
        yield node["from"].problem("unlisted-label", message, "Is this the label column?")
        return
    owners = {pattern: name for name, patterns in label.classes.items() for pattern in patterns}
    for text, count in counts.items():
        classes = classes_of(text, label)
        what = f"The label {shown(text)} ({count:,} row{'s' * (count != 1)})"
        if classes[1:]:
            message = f"{what} matches both {classes[0]} and {classes[1]}."
            yield node["classes"][classes[1]].problem("two-classes", message, "Narrow a pattern.")
        elif not classes and label_key(text):
            close = nearest(text, owners)
            hint = f"It is close to `{close}`, of {owners[close]}." if close else ""
            hint = f"Add it to a class; `Attack` takes any attack. {hint}".strip()
            message = f"{what} matches no class."
            yield node["classes"].problem("unlisted-label", message, hint, on_key=True)


def _check_telltales(
    fields: list[Field], rows: pl.DataFrame, locate: Locate
) -> Iterator[Diagnostic]:
    unmarked = {field.name: field for field in fields if not field.leaks}
    rows = rows.filter(rows[LABEL].is_not_null())
    for each in telltale_fields(rows[list(unmarked)], rows[LABEL].to_numpy()) if unmarked else ():
        message = (
            f"`{each.field}` alone nearly predicts the label "
            f"(balanced accuracy {each.balanced_accuracy:.3f})."
        )
        hint = (
            "If that comes from how the data was made and not from the attacks, add `leaks: WHY`."
        )
        yield locate(unmarked[each.field].at).warning("predicts-label", message, hint)
