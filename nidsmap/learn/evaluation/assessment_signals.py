"""Try a source's default classifier on a target's rows, whose labels are never seen here."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.assessment import Conduct, FieldSignal, Signals, Trial
from nidsmap.learn.evaluation.assessment_estimate import Answers, estimate_mcc
from nidsmap.learn.evaluation.metrics import mcc, outcomes
from nidsmap.learn.evaluation.shift import (
    Doubts,
    Flags,
    Neighbours,
    as_points,
    field_shift,
    separability,
)
from nidsmap.learn.rows import UNLABELLED, Index, Rows
from nidsmap.learn.tabular.classifiers import Classifier, fit_classifiers
from nidsmap.learn.tabular.settings import TransferSettings

_SOURCE_ROWS = 24_000
_ROWS_A_CLASS = 400  # kept however rare the class is, if it has so many
_TARGET_ROWS = 4_000
_HELD_OUT_ONE_IN = 4
_LEAST_OF_A_KIND = 20


class SourceSample:
    """A sample of a source's rows over all its usable fields, and what a model of them needs."""

    def __init__(self, rows: Rows, concepts: Mapping[str, str], seed: int) -> None:
        self._concepts, self._seed = concepts, seed
        self._settings = TransferSettings(models=("random_forest",), seed=seed)
        index = _draw(rows, self._settings.class_cap, np.random.default_rng(seed))
        self._rows = _as_rows(rows.aligned[index], rows.label[index], rows.classes[index])
        self._attack = self._rows.label == 1
        self._held_out = np.zeros(len(index), dtype=bool)
        for kind, name in ((~self._attack, "benign"), (self._attack, "attack")):
            if kind.sum() < _LEAST_OF_A_KIND:
                raise NidsmapError(
                    f"The source has too few {name} rows to judge a model by: {kind.sum()}.",
                    f"Give a source with at least {_LEAST_OF_A_KIND} benign rows and as many "
                    "attacks.",
                )
            self._held_out[np.flatnonzero(kind)[::_HELD_OUT_ONE_IN]] = True
        self._whole = self._fit(self._rows)

    def signals(self, target: pl.DataFrame, height: int) -> Signals:
        """`target` holds the shared fields; a frame without columns cannot tell its `height`."""
        drawn = np.random.default_rng(self._seed).permutation(height)[:_TARGET_ROWS]
        reliance, trial = self._whole.importance, None
        importance: Mapping[str, float] = {}
        shifts: dict[str, float] = {}
        if target.width:
            target = target[drawn]
            shared = pl.DataFrame([self._rows.aligned[name] for name in target.columns])
            rows = replace(self._rows, aligned=shared)
            model = self._whole if shared.width == self._rows.aligned.width else self._fit(rows)
            importance, trial = model.importance, self._try(model, rows, target)
            shifts = {column.name: field_shift(column, target[column.name]) for column in shared}
        fields = [
            FieldSignal(name, reliance.get(name, 0), importance.get(name, 0), shifts.get(name))
            for name in self._rows.aligned.columns
        ]
        return Signals(
            source_rows=len(self._rows),
            target_rows=len(drawn),
            coverage=min(1.0, sum(field.reliance for field in fields if field.name in shifts)),
            source_mcc_all_fields=self._mcc(_flags(self._whole, self._rows, self._held_out)),
            fields=tuple(sorted(fields, key=lambda field: -field.reliance)),
            trial=trial,
        )

    def _fit(self, rows: Rows) -> Classifier:
        learnt = np.flatnonzero(~self._held_out)
        concepts = {name: self._concepts.get(name, "") for name in rows.aligned.columns}
        return fit_classifiers(rows, learnt, self._settings, concepts=concepts)["random_forest"]

    def _mcc(self, flagged: Flags) -> float:
        cells = outcomes(self._rows.label[self._held_out], flagged)
        return float(mcc(np.bincount(cells, minlength=4)))

    def _try(self, model: Classifier, source: Rows, target: pl.DataFrame) -> Trial:
        ours, theirs = as_points(source.aligned, target, model.importance)
        classes = source.classes.rank("dense").to_numpy()
        neighbours = Neighbours(ours, self._attack, classes, self._held_out)
        at_home = _flags(model, source, self._held_out)
        abroad = _flags(model, _as_rows(target), np.ones(target.height, dtype=bool))
        usual, doubts = (
            neighbours.doubts(ours[self._held_out], at_home),
            neighbours.doubts(theirs, abroad),
        )
        estimate = estimate_mcc(
            Answers(at_home, usual.either),
            self._attack[self._held_out],
            Answers(abroad, doubts.either),
        )
        return Trial(
            source_mcc=self._mcc(at_home),
            source=_conduct(at_home, usual),
            target=_conduct(abroad, doubts),
            separability=separability(ours, theirs, self._seed),
            attack_share=estimate.attack_share,
            mcc_if_unshifted=estimate.if_unshifted,
            cautious_mcc=estimate.cautious,
        )


def _draw(rows: Rows, class_cap: int, rng: np.random.Generator) -> Index:
    """Labelled rows in random order, in about the class mix that `transfer` trains on."""
    labelled = rng.permutation(np.flatnonzero(rows.label != UNLABELLED))
    codes = rows.classes[labelled].rank("dense").to_numpy()
    classes = [labelled[codes == code] for code in np.unique(codes)]
    capped = np.minimum([len(members) for members in classes], class_cap)
    quotas = np.maximum(capped * _SOURCE_ROWS // max(capped.sum(), 1), _ROWS_A_CLASS)
    kept = [members[:quota] for members, quota in zip(classes, quotas, strict=True)]
    return np.concatenate([labelled[:0], *kept])


def _as_rows(
    frame: pl.DataFrame, label: NDArray[np.int8] | None = None, classes: pl.Series | None = None
) -> Rows:
    count = frame.height
    if label is None or classes is None:
        label = np.full(count, UNLABELLED, dtype=np.int8)
        classes = pl.repeat(None, count, dtype=pl.String, eager=True)
    segment = np.arange(count, dtype=np.int32)
    return Rows(frame, pl.DataFrame(), label, classes, classes, segment, np.zeros(count, bool))


def _flags(model: Classifier, rows: Rows, chosen: Flags) -> Flags:
    return model.score(rows, np.flatnonzero(chosen)) >= model.threshold


def _conduct(flagged: Flags, doubts: Doubts) -> Conduct:
    benign, attacks = (
        float(1 - doubts.far[called].mean()) if called.any() else None
        for called in (~flagged, flagged)
    )
    return Conduct(float(flagged.mean()), benign, attacks, float(1 - doubts.disputed.mean()))
