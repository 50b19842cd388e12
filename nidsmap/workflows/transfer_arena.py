"""Which rows teach, which rows test, and over which classes. Every method gets the same."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.blocks import cut_blocks, label_types
from nidsmap.learn.evaluation.budget import Budget
from nidsmap.learn.evaluation.multiclass import (
    BINARY,
    as_binary,
    class_counts,
    in_order,
    scored_classes,
)
from nidsmap.learn.evaluation.splitting import make_split
from nidsmap.learn.rows import UNLABELLED, Index, Rows, Split
from nidsmap.learn.tabular.settings import TransferSettings
from nidsmap.mapping.model import BENIGN
from nidsmap.workflows.transfer_records import tally

_FEWEST = 100  # rows of a class on each side, for the paper to keep it
_NONE: Index = np.empty(0, dtype=np.int64)


@dataclass(frozen=True)
class Arena:
    source: Rows
    learn: Index  # of the source
    target: Rows
    labelled: Index  # target rows whose labels may be learnt
    pool: Index  # target rows that may be seen without their labels
    test: Index  # empty when the target has no labels
    watched: Index  # target rows on which a model's conduct is seen
    block: NDArray[np.int32]
    classes: tuple[str, ...]  # those that macro figures cover
    notes: tuple[str, ...]  # on every row that is left out

    @property
    def split(self) -> Split:
        """Of the target. If no label was learnt, any row may test once it has one."""
        every = np.arange(len(self.target))
        test = self.test if len(self.labelled) else every
        return Split(self.labelled, _NONE, test, self.block, np.isin(every, test))


def set_arena(
    source: Rows,
    target: Rows,
    settings: TransferSettings,
    labels: Budget | None = None,
    *,
    keep: Collection[str] | None = None,
) -> Arena:
    """`keep` names the only classes to use, in place of the recipe's rule."""
    _require_both_sides(source)
    taught, present = class_counts(source), class_counts(target)
    notes = []
    if keep is None and settings.recipe == "paper" and not settings.binary:
        keep = _paper_classes(taught, present)
        if keep is None:
            notes.append(
                f"The paper keeps shared classes of {_FEWEST} rows or more. Here those do not "
                "include both Benign and an attack, so every class is kept."
            )
    learn, usable = _of_classes(source, keep), _of_classes(target, keep)
    notes += _omissions("Source", source, keep)
    notes += cap_notes("Source", class_counts(source, learn), settings)
    notes += _omissions("Target", target, keep) if present else ()

    labelled, pool, test = _NONE, np.arange(len(target)), usable
    if labels is None:
        block = cut_blocks(target, label_types(target))
    else:
        split = _hold_out(target, labels, settings.seed)
        block, pool = split.block, np.flatnonzero(~split.held_out)
        test, offered = np.intersect1d(usable, split.test), np.intersect1d(usable, pool)
        asked = replace(target, classes=as_binary(target.classes)) if settings.binary else target
        labelled = _draw_labels(asked, offered, labels, settings.seed)
        pool = np.setdiff1d(pool, labelled)
        notes += _label_notes(class_counts(asked, labelled), labels, len(offered), len(test))
    known = BINARY if settings.binary else class_counts(source, learn)
    classes = scored_classes(known, class_counts(target, test))
    if classes == BINARY and len(test) and not settings.binary:
        notes.append("No attack class is on both sides, so all attacks are scored as one class.")
    every = np.arange(len(target))
    return Arena(source, learn, target, labelled, pool, test, every, block, classes, tuple(notes))


def _require_both_sides(source: Rows) -> None:
    for label, name in enumerate(("benign", "attack")):
        if not (source.label == label).any():
            raise NidsmapError(
                f"The source has no labelled {name} rows, so there is nothing to tell apart.",
                f"Add source files that hold {name} rows.",
            )


def _paper_classes(taught: Mapping[str, int], present: Mapping[str, int]) -> set[str] | None:
    sides = (taught, present) if present else (taught,)
    kept = {name for name in taught if all(side.get(name, 0) >= _FEWEST for side in sides)}
    return kept if BENIGN in kept and len(kept) > 1 else None


def _of_classes(rows: Rows, keep: Collection[str] | None) -> Index:
    wanted = rows.classes.is_not_null() if keep is None else rows.classes.is_in(list(keep))
    return np.flatnonzero(wanted.fill_null(False).to_numpy())


def _hold_out(target: Rows, labels: Budget, seed: int) -> Split:
    if (target.label == UNLABELLED).all():
        raise NidsmapError(
            f"--labels {labels} needs labelled target rows, and the target has none.",
            "Label some of its rows, or leave out --labels.",
        )
    return make_split(target, seed)


def _draw_labels(target: Rows, offered: Index, labels: Budget, seed: int) -> Index:
    """A larger budget holds a smaller one's rows."""
    offered = np.random.default_rng(seed).permutation(offered)
    classes = target.classes.gather(offered)
    members = (offered[(classes == name).to_numpy()] for name in in_order(classes))
    drawn = np.sort(np.concatenate([rows[: labels.allowance(len(rows))] for rows in members]))
    if len(np.unique(target.label[drawn])) < 2:
        raise NidsmapError(
            f"--labels {labels} of {len(offered):,} rows does not give both benign and attack "
            "rows to learn from.",
            "Give a larger share, or a count for each class, such as --labels 10.",
        )
    return drawn


def _omissions(side: str, rows: Rows, keep: Collection[str] | None) -> Iterator[str]:
    if unlabelled := np.count_nonzero(rows.label == UNLABELLED):
        yield f"{side} rows without a label: {unlabelled:,}."
    counts = class_counts(rows)
    if dropped := {name: n for name, n in counts.items() if keep is not None and name not in keep}:
        yield f"{side} rows of classes that the paper's method drops: {tally(dropped)}."


def cap_notes(side: str, counts: Mapping[str, int], settings: TransferSettings) -> Iterator[str]:
    cap = settings.class_cap
    if over := {name: count - cap for name, count in counts.items() if count > cap}:
        yield f"{side} rows past the cap of {cap:,} a class: {tally(over)}."


def _label_notes(
    drawn: Mapping[str, int], labels: Budget, offered: int, test: int
) -> Iterator[str]:
    yield (
        f"Target rows set aside to draw labels from: {offered:,}, of which "
        f"{sum(drawn.values()):,} were drawn. Every method is scored on the other {test:,}."
    )
    if short := {name: n for name, n in drawn.items() if n < (labels.per_class or 0)}:
        yield f"Classes with fewer than {labels} labels to give: {tally(short)}."
