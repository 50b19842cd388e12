"""Training the classifiers of `transfer`."""

from collections.abc import Mapping
from dataclasses import replace
from time import perf_counter

import numpy as np
import polars as pl
from msgspec import structs
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.metrics import attack_f1
from nidsmap.learn.evaluation.repeats import distinct, model_inputs, take
from nidsmap.learn.rows import UNLABELLED, Index, Rows
from nidsmap.learn.tabular.enrichment import fit_enrichment, table_of
from nidsmap.learn.tabular.importance import Shuffles
from nidsmap.learn.tabular.settings import ATTACK, ModelName, TransferSettings
from nidsmap.learn.tabular.trained import MOST_CLASSES, Classifier, Description, load_classifier
from nidsmap.mapping.model import BENIGN
from nidsmap.progress import Progress, silent

__all__ = ["Classifier", "fit_classifiers", "load_classifier"]

_HELD_OUT = 0.2
_FEWEST_TO_HOLD_OUT = 5  # distinct rows of a class
_COMMON = 0.02  # a row that makes up more of its class than this is always trained on
_SHUFFLED_ROWS = 200


def fit_classifiers(
    source: Rows,
    index: Index,
    settings: TransferSettings,
    *,
    concepts: Mapping[str, str],
    unlabelled: tuple[Rows, Index] | None = None,
    labelled: tuple[Rows, Index] | None = None,
    progress: Progress = silent,
) -> dict[str, Classifier]:
    """Each model of the settings, trained on the labelled rows among `index`.

    `concepts` gives each field's concept, by which the engineered feature is found.
    `unlabelled` and `labelled` index the same target rows, and only the latter's labels are read.
    Few-shot needs both: the source helps to label the unlabelled rows, which the models then
    learn. `labelled` by itself is training on those labels alone.
    """
    if source.aligned.width and (unlabelled or labelled):
        progress("Labelling the target's rows", 0, 1)
        source = _lesson(source, index, settings, unlabelled, labelled)
        index, settings = np.arange(len(source)), structs.replace(settings, recipe="default")
        progress("Labelling the target's rows", 1, 1)
    training = _Training(source, index, settings, concepts)
    names = list(dict.fromkeys(settings.models))
    classifiers: dict[str, Classifier] = {}
    for name in names:
        progress("Training classifiers", len(classifiers), len(names))
        classifiers[name] = training.fit(name)
    progress("Training classifiers", len(names), len(names))
    return classifiers


def _lesson(
    source: Rows,
    index: Index,
    settings: TransferSettings,
    unlabelled: tuple[Rows, Index] | None,
    labelled: tuple[Rows, Index] | None,
) -> Rows:
    from nidsmap.learn.tabular.shift_lesson import SOURCE_ROWS_A_CLASS, lesson

    rng, none = np.random.default_rng(settings.seed), index[:0]
    cap = min(settings.class_cap, SOURCE_ROWS_A_CLASS)
    index = _capped(source, index[source.label[index] != UNLABELLED], cap, rng)
    target, pool = unlabelled or (source, none)
    target, known = labelled or (target, none)
    return lesson(source, index, target, pool, known, settings.seed)


def macro_f1(truth: NDArray[np.integer], answers: NDArray[np.integer]) -> float:
    """Over the classes that `truth` holds; 0 without rows."""
    each = [attack_f1((truth == c).astype(np.int8), answers == c) for c in np.unique(truth)]
    return float(np.mean(each)) if each else 0.0


class _Training:
    """Rows drawn and enriched once for all the models."""

    def __init__(
        self, rows: Rows, index: Index, settings: TransferSettings, concepts: Mapping[str, str]
    ) -> None:
        from nidsmap.learn.tabular.growing import Examples

        paper, rng = settings.recipe == "paper", np.random.default_rng(settings.seed)
        if not (rows.aligned.width or (paper and rows.own.width)):
            raise NidsmapError(
                "The two datasets share no field that a classifier may read.",
                "See `nidsmap coverage` for the pair, or train on the target itself.",
            )
        index = _capped(rows, index[rows.label[index] != UNLABELLED], settings.class_cap, rng)
        self.classes, label = _coded(rows, index, settings.binary)
        inputs = take(model_inputs(rows, own=None if paper else ()), index)
        first, kind = distinct(inputs, label)
        copies = np.bincount(kind)
        held = _held_out(label[first], copies, rng)
        self.rows, self.settings = rows, settings
        self.check, self.check_label = index[held[kind]], label[held[kind]]
        train = np.flatnonzero(~held[kind])
        self.enrichment = fit_enrichment(table_of(rows, index[train]), concepts, settings)
        weight = np.ones(len(train))
        if not paper:
            train, weight = first[~held], copies[~held].astype(np.float64)
        matrix = self.enrichment.matrix(table_of(rows, index[train]))
        self.train = Examples(matrix, label[train], weight)
        shown = self.check if held.sum() >= _SHUFFLED_ROWS else index
        shown = _capped(rows, shown, 1 + _SHUFFLED_ROWS // len(self.classes), rng)
        self.shuffles = Shuffles(table_of(rows, shown), self.enrichment, rng)

    def fit(self, name: ModelName) -> Classifier:
        from nidsmap.learn.tabular.estimators import SEARCHED

        others = SEARCHED[name] if self.settings.search else ()
        tried = [self._fit(name, choices) for choices in ({}, *others)]
        best = max(tried, key=lambda classifier: classifier.validation_f1)
        best = best.described(importance=self.shuffles.importance(best.predictor))
        return replace(best, seconds=sum(classifier.seconds for classifier in tried))

    def _fit(self, name: ModelName, choices: Mapping[str, float]) -> Classifier:
        from nidsmap.learn.tabular.estimators import converted, fit_estimator

        started = perf_counter()
        predictor = converted(fit_estimator(name, self.train, self.settings, choices))
        description = Description(
            name=name,
            form=predictor.form,
            link=predictor.link,
            classes=self.classes,
            plurality=self.settings.recipe == "paper",
            choices=dict(choices),
            enrichment=self.enrichment,
        )
        classifier, trained = Classifier(description, predictor), perf_counter()
        answers = classifier.classify(self.rows, self.check)
        latency = (perf_counter() - trained) / max(1, len(answers))
        classifier = classifier.described(validation_f1=macro_f1(self.check_label, answers))
        return replace(classifier, seconds=trained - started, latency=latency)


def _capped(rows: Rows, index: Index, cap: int, rng: np.random.Generator) -> Index:
    """At most `cap` rows of each class. Binary mode too, so that no flood crowds out the rest."""
    drawn = rng.permutation(index)
    place = pl.int_range(pl.len()).over("class")
    kept = rows.classes.gather(drawn).to_frame("class").select(place < cap).to_series()
    return np.sort(drawn[kept.to_numpy()])


def _coded(rows: Rows, index: Index, binary: bool) -> tuple[tuple[str, ...], NDArray[np.int8]]:
    """The classes, Benign first, and each row's place among them."""
    names = pl.Series([BENIGN, ATTACK]).gather(rows.label[index]) if binary else rows.classes[index]
    classes = sorted(names.unique(), key=lambda name: (name != BENIGN, name))
    if not 2 <= len(classes) <= MOST_CLASSES:
        held = f"only {classes[0]}" if len(classes) == 1 else f"{len(classes)} classes"
        raise NidsmapError(
            f"The training rows hold {held}, and a classifier needs 2 to {MOST_CLASSES} classes.",
            "Give labelled rows of both benign traffic and attacks.",
        )
    return tuple(classes), names.cast(pl.Enum(classes)).to_physical().to_numpy().astype(np.int8)


def _held_out(
    label: NDArray[np.int8], copies: Index, rng: np.random.Generator
) -> NDArray[np.bool_]:
    """A share of each class's distinct rows, so that no held-out row has a twin in training.

    A flood can be one row many times over, and a model that never met it would miss it all.
    """
    held = np.zeros(len(label), dtype=np.bool_)
    for code in np.unique(label):
        most_copies = max(1, copies[label == code].sum() * _COMMON)
        members = np.flatnonzero((label == code) & (copies <= most_copies))
        if len(members) >= _FEWEST_TO_HOLD_OUT:
            held[rng.choice(members, int(len(members) * _HELD_OUT), replace=False)] = True
    return held
