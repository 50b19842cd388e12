"""The zero-shot study's tables: each measured figure, and then the published one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean

from nidsmap.learn.evaluation.multiclass_results import ClassCard, Conduct
from nidsmap.learn.evaluation.results import CONSTANT
from nidsmap.workflows.studies.zero_shot_paper import (
    DEFAULT,
    PAPER,
    WITH_LABELS,
    Experiment,
    Measured,
    PublishedModel,
    Target,
    cell_name,
)
from nidsmap.workflows.study_results import Confusion, Entry, Heading, HeatMap, StudyTable
from nidsmap.workflows.transfer_records import METHOD_TITLES, tally

_MODEL = Heading("Model")
_SCORES, _ACCURACY_AND_F1 = HeatMap(scale=(0, 1)), HeatMap([1, 2, 3, 4], (0, 1))


def tables(experiment: Experiment, values: Mapping[str, Measured]) -> list[StudyTable]:
    found = []
    for target in experiment.targets:
        each = _Findings(experiment, target, values)
        found += [each.data(), each.overall(), each.by_class(), *each.confusion(), each.cost()]
        found += [each.ours(DEFAULT), each.ours(WITH_LABELS)]
    return found


@dataclass(frozen=True)
class _Findings:
    experiment: Experiment
    target: Target
    values: Mapping[str, Measured]

    def data(self) -> StudyTable:
        published, ours = self.target.published, self._cells(DEFAULT)
        here = next(iter(self._cells(PAPER).values()))
        rows: list[list[Entry]] = [
            [f"{n} test rows", here.rows.test[n], published.rows[n]] for n in self.target.classes
        ]
        rows += [
            ["Source rows", sum(here.rows.source.values()), published.source_rows],
            ["Columns shared by name", here.fields, published.features],
            ["Fields shared by meaning, no leaks", next(iter(ours.values())).fields, None],
        ]
        notes = [
            "These are not the paper's rows, so the figures can be set side by side but not "
            "expected to agree. Its count of columns includes those that it engineers.",
            *(
                f"{old} is counted as {new}, on both sides."
                for old, new in self.target.merge.items()
            ),
            *["The target's classes are balanced by a seeded draw."] * bool(self.target.balance),
            f"Source rows, after the cap on a class: {tally(here.rows.source)}.",
            *(
                f"{side} rows left out: {tally(counts)}."
                for side, counts in (
                    ("Source", here.source_left_out),
                    ("Target", here.target_left_out),
                )
                if counts
            ),
            *here.notes,
        ]
        title = f"{self.experiment.source} to {self.target.dataset}: how the data differs"
        return StudyTable(title, [Heading(""), *_beside(",", "Here")], rows, notes)

    def overall(self) -> StudyTable:
        rows: list[list[Entry]] = []
        for name, card, _, theirs in self._models():
            f1 = theirs.macro_f1 or fmean(each[2] for each in theirs.classes.values())
            rates = card.macro_fpr, theirs.fpr, card.macro_fnr, theirs.fnr
            rows.append([name, card.accuracy, theirs.accuracy, card.macro_f1, f1, *rates])
        card = next(iter(self._cells(PAPER).values())).result.scores[CONSTANT]
        figures = card.accuracy, card.macro_f1, card.macro_fpr, card.macro_fnr
        rows.append([CONSTANT, *(entry for figure in figures for entry in (figure, None))])
        notes = ["F1, FPR and FNR are macro averages."]
        for name, card, conduct, theirs in self._models():
            ours = conduct.fault or ("calls every benign row an attack" if card.fpr == 1 else "")
            quoted = f"; in the paper it says {theirs.says} of every row" if theirs.says else ""
            if ours or quoted:
                notes.append(f"{name} {ours or 'has not collapsed'}{quoted}.")
        columns = [_MODEL, *_beside(".3f", "Accuracy", "F1", "FPR", "FNR")]
        return StudyTable(self._title("the paper's recipe"), columns, rows, notes, _ACCURACY_AND_F1)

    def by_class(self) -> StudyTable:
        rows: list[list[Entry]] = []
        for name, card, _, theirs in self._models():
            for each in card.classes:
                ours = each.precision, each.recall, each.f1
                pairs = zip(ours, theirs.classes.get(each.name, (None,) * 3), strict=True)
                rows.append([name, each.name, *(entry for pair in pairs for entry in pair)])
        columns = [_MODEL, Heading("Class"), *_beside(".2f", "Precision", "Recall", "F1")]
        return StudyTable(self._title("by class"), columns, rows, chart=_SCORES)

    def confusion(self) -> Iterator[StudyTable]:
        classes = self.target.classes
        for name, card, _, theirs in self._models():
            rows: list[list[Entry]] = []
            for true, published in theirs.confusion.items():
                ours = [card.confusion[true].get(answer, 0) for answer in classes]
                rows.append(
                    [true, *(n for pair in zip(ours, published, strict=True) for n in pair)]
                )
            if rows:
                columns = [Heading("True class"), *_beside(",", *classes)]
                title = self._title(f"confusion matrix of {name}")
                yield StudyTable(title, columns, rows, chart=Confusion())

    def cost(self) -> StudyTable:
        mix = self.target.published.rows
        rows: list[list[Entry]] = []
        for name, card, conduct, theirs in self._models():
            mixed = sum(each.recall * mix[each.name] for each in card.classes) / sum(mix.values())
            times = conduct.training_seconds, theirs.seconds, conduct.latency_ms, theirs.latency_ms
            rows.append([name, mixed, theirs.accuracy, *times])
        columns = [_MODEL, *_beside(".3f", "Accuracy"), *_beside(".1f", "Training s")]
        notes = [
            "Accuracy here weights each class's recall by the paper's count of its rows.",
            "The paper's times are from its own machine.",
        ]
        title = self._title("at the paper's class mix, and cost")
        return StudyTable(title, columns + _beside(".4f", "ms a row"), rows, notes)

    def ours(self, run: str) -> StudyTable:
        cells = self._cells(run)
        results = {METHOD_TITLES[method]: cell.result for method, cell in cells.items()}
        first, counts = next(iter(results.values())), next(iter(cells.values())).rows
        rows: list[list[Entry]] = [
            [name, *(result.scores[name].macro_f1 for result in results.values())]
            for name in first.scores
        ]
        best = [result.scores[result.recommendation.model] for result in results.values()]
        rows.append(["recommended", *(card.macro_f1 for card in best)])
        rows.append(["its MCC, benign against attack", *(card.mcc for card in best)])
        picks = ", ".join(f"{r.recommendation.model} ({title})" for title, r in results.items())
        notes = [f"Recommended without test labels: {picks}."]
        if run == DEFAULT:
            notes.append("The unlabelled rows are the test rows, with their labels hidden.")
        else:
            notes.append(
                f"Labels: {tally(counts.labelled)}. Few-shot also sees {counts.unlabelled:,} rows "
                "without labels. None of those is a test row."
            )
        if counts.repeated:
            notes.append(f"Test rows that repeat a training row: {counts.repeated:,}.")
        notes += dict.fromkeys(note for cell in cells.values() for note in cell.limits)
        notes += [
            f"{name} ({title}) {conduct.fault}."
            for title, result in results.items()
            for name, conduct in result.conduct.items()
            if conduct.fault
        ]
        title = self._title(f"our recipe, macro F1 on {sum(counts.test.values()):,} test rows")
        columns = [_MODEL, *(Heading(name, ".3f") for name in results)]
        return StudyTable(title, columns, rows, notes, _SCORES)

    def _title(self, what: str) -> str:
        return f"{self.target.dataset}: {what}"

    def _cells(self, run: str) -> dict[str, Measured]:
        start = cell_name(self.target, run, "")
        return {n.removeprefix(start): v for n, v in self.values.items() if n.startswith(start)}

    def _models(self) -> Iterator[tuple[str, ClassCard, Conduct, PublishedModel]]:
        for name, cell in self._cells(PAPER).items():
            theirs = self.target.published.models[name]
            yield name, cell.result.scores[name], cell.result.conduct[name], theirs


def _beside(form: str, *titles: str) -> list[Heading]:
    paper = Heading("paper", form, published=True)
    return [heading for title in titles for heading in (Heading(title, form), paper)]
