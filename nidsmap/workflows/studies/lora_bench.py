"""What the LoRA studies share: source models, a pair's rows, and the backbone's outputs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from torch import Tensor

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.evaluation.scoring import compare
from nidsmap.learn.evaluation.splitting import make_split
from nidsmap.learn.rows import Index, Split
from nidsmap.learn.sequence.adaptation import adapt
from nidsmap.learn.sequence.fitting import in_batches
from nidsmap.learn.sequence.models import AdaptedModel, SourceModel
from nidsmap.learn.sequence.network import Backbone as Layers
from nidsmap.learn.sequence.network import pick_device
from nidsmap.learn.sequence.saving import load_source
from nidsmap.learn.sequence.settings import AdaptSettings, Backbone
from nidsmap.learn.sequence.windows import Windows
from nidsmap.progress import Progress, silent
from nidsmap.workflows.contents import WEIGHTS
from nidsmap.workflows.inputs import open_target
from nidsmap.workflows.lesson import Lesson
from nidsmap.workflows.partly_labelled import target_files
from nidsmap.workflows.store import Store
from nidsmap.workflows.studies.lora_budget import Schedule
from nidsmap.workflows.studies.lora_cost import adapt_at_cost
from nidsmap.workflows.studies.lora_paper import MODEL, Cost, Experiment, Measured, Pair
from nidsmap.workflows.study import Cell, Study, Terms
from nidsmap.workflows.study_results import StudyTable
from nidsmap.workflows.train import fit_source, source_lesson

Values = Mapping[str, Measured]


@dataclass(frozen=True)
class Trial:
    """One model on one dataset. Without `settings` it is the source model as it stands."""

    pair: Pair
    backbone: Backbone = "lstm"
    settings: AdaptSettings | None = None
    labels: Budget | None = None
    costed: bool = False


@dataclass(frozen=True, eq=False)
class _Remembering(SourceModel):
    """A source model that has read every window of one dataset."""

    outputs: Tensor
    oldest: Index  # the first row of each window, which settles the rest

    def summarise(self, windows: Windows, index: Index, tuned: Layers | None = None) -> Tensor:
        if tuned is None and np.array_equal(windows.members(index)[:, 0], self.oldest[index]):
            return self.outputs[index]
        return super().summarise(windows, index, tuned)


@dataclass
class Bench:
    """It holds one pair's rows at a time, so a study lists a pair's trials together."""

    terms: Terms
    experiment: Experiment
    _lessons: dict[tuple[str, str], Lesson] = field(default_factory=dict)
    _held: dict[object, tuple[Lesson, SourceModel]] = field(default_factory=dict)

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.terms, self.experiment.abridged)

    def study(
        self,
        title: str,
        trials: Mapping[str, Trial],
        tabulate: Callable[["Bench", Values], list[StudyTable]],
    ) -> Study[Measured]:
        """Every dataset is opened here, so that a missing one stops the study before it starts."""
        pick_device(self.terms.device)
        cells = [
            Cell(name, self._inputs(trial), partial(self._measure, trial))
            for name, trial in trials.items()
        ]
        files = [file for lesson in self._lessons.values() for file in lesson.labelled.files]
        synthetic = any(planned.file.synthetic for planned in files)
        return Study(title, Measured, cells, partial(tabulate, self), synthetic, _warnings)

    def _lesson(self, src: str, tgt: str) -> Lesson:
        if (src, tgt) not in self._lessons:
            self._lessons[src, tgt] = self._open(src, tgt)
        return self._lessons[src, tgt]

    def _open(self, src: str, tgt: str) -> Lesson:
        workspace, row_budget = self.terms.workspace, self.terms.row_budget
        if src == tgt:
            settings = self.schedule.source("lstm")
            return source_lesson(workspace, src, None, settings, row_budget, silent)
        source = self._lesson(src, src)
        pairing = workspace.catalog.pairing_from(source.pairing.src, tgt)
        files = open_target(workspace, pairing, None)
        labelled, features = target_files(files, leaks=True, wanted=source.features.aligned)
        labelled.refuse(source.labelled.digests)
        return replace(source, pairing=pairing, labelled=labelled, features=features)

    def _source_key(self, trial: Trial) -> str:
        src = trial.pair.source
        return self._lesson(src, src).key(self.schedule.source(trial.backbone))

    def _inputs(self, trial: Trial) -> Sequence[object]:
        target = self._lesson(trial.pair.source, trial.pair.target).key(self._source_key(trial))
        return target, trial.settings, trial.labels, trial.costed and self.terms.device

    def _source(self, trial: Trial, progress: Progress) -> SourceModel:
        """The model that `nidsmap train` saves, so that every study finds the same one."""
        store, src, device = Store(self.terms.workspace.home), trial.pair.source, self.terms.device
        if (saved := store.find(self._source_key(trial))) is None:
            lesson = replace(self._lesson(src, src), progress=progress)
            settings = self.schedule.source(trial.backbone)
            saved = fit_source(store, lesson, settings, None, device).model
        return load_source(saved.folder / WEIGHTS, device)

    def _hold(self, trial: Trial, progress: Progress) -> tuple[Lesson, SourceModel]:
        src, tgt = trial.pair.source, trial.pair.target
        if (key := (src, tgt, trial.backbone, trial.costed)) not in self._held:
            self._held.clear()
            lesson = replace(self._lesson(src, tgt), progress=progress)
            _ = lesson.split  # a fault in the target's rows should not wait for training
            source = self._source(trial, progress)
            if src != tgt and not trial.costed:
                source = _remembering(source, lesson)
            self._held[key] = lesson, source
        return self._held[key]

    def _measure(self, trial: Trial, progress: Progress) -> Measured:
        lesson, source = self._hold(trial, progress)
        rows, settings = lesson.rows, trial.settings
        seed = (settings or source.settings).seed
        split = _split(lesson, seed, trial.labels)
        model: SourceModel | AdaptedModel = source
        cost: Cost | None = None
        if settings and trial.costed:
            model, cost = adapt_at_cost(source, rows, split, settings, progress)
        elif settings:
            device = self.terms.device
            model = adapt(source, rows, split, settings, device=device, progress=progress)
        return Measured(
            comparison=compare({MODEL: model}, rows, split, seed),
            fields=len(lesson.features.aligned),
            kept_epoch=1 + [epoch["kept"] for epoch in model.curve].index(True),
            epochs=len(model.curve),
            cost=cost,
            warnings=[*lesson.loaded.data.named_warnings, *_nothing_shared(trial.pair, lesson)],
        )


def _nothing_shared(pair: Pair, lesson: Lesson) -> list[str]:
    if lesson.features.aligned:
        return []
    return [
        f"{pair.target} supplies none of the fields in this {pair.source} data, so every model "
        f"from {pair.name} gives a constant answer."
    ]


def _split(lesson: Lesson, seed: int, labels: Budget | None) -> Split:
    try:
        return make_split(lesson.rows, seed, budget=labels)
    except NidsmapError as error:
        raise NidsmapError(
            f"{labels} of the {lesson.pairing.tgt.name} labels leaves a class with none.",
            "Give a larger --rows, or more data.",
        ) from error


def _remembering(source: SourceModel, lesson: Lesson) -> SourceModel:
    windows, every = source.windows(lesson.rows, lesson.split.block), np.arange(len(lesson.rows))

    def summarise(part: Index) -> Tensor:
        lesson.progress("Running the frozen backbone", int(part[-1]) + 1, len(every))
        return source.summarise(windows, part)

    parts = source.settings, source.columns, source.network, source.threshold, source.curve
    return _Remembering(*parts, in_batches(summarise, every), windows.members(every)[:, 0])


def _warnings(values: Values) -> list[str]:
    return list(dict.fromkeys(text for value in values.values() for text in value.warnings))
