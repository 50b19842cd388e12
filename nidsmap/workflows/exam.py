"""Which rows may test a saved model: of the files that it was fitted on, only those held out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.blocks import cut_blocks, label_types
from nidsmap.learn.rows import UNLABELLED, Index, Split
from nidsmap.progress import Progress
from nidsmap.workflows.ledger import TEST, TRAIN, VALIDATION, Ledger, marks
from nidsmap.workflows.loading import Labelled, Loaded, load_rows
from nidsmap.workflows.records import Features, ModelCard


@dataclass(frozen=True)
class Exam:
    loaded: Loaded
    split: Split
    reach: NDArray[np.int32]  # history stops where this changes: in new files, nowhere
    fitted_files: tuple[str, ...]
    repeats: NDArray[np.bool_] | None  # for each test row; None when the inputs are not comparable


def set_exam(
    card: ModelCard,
    ledger: Ledger,
    labelled: Labelled,
    features: Features,
    row_budget: int,
    progress: Progress,
) -> Exam:
    def entries(file: int) -> Index:
        return np.flatnonzero(ledger.file == file)

    def load(fitted: dict[int, Index]) -> Loaded:
        only = {number: ledger.position[kept] for number, kept in fitted.items()}
        return load_rows(
            labelled,
            features,
            seed=card.seed,
            budget=row_budget,
            only=only,
            even=True,
            progress=progress,
        )

    known = card.data.digests
    fitted = {n: entries(known.index(d)) for n, d in enumerate(labelled.digests) if d in known}
    loaded = load(fitted)
    comparable = set(features.aligned) == set(card.features.aligned)
    mark = marks(loaded.rows, card.features)
    # A file that was unpacked or saved again has another hash, and the same rows.
    copies = {
        number: entries(original)
        for number, file in enumerate(loaded.data.files)
        for original, old in enumerate(card.data.files)
        if comparable and number not in fitted and file.rows == old.rows
        if _same_rows(loaded.position[(at := loaded.file == number)], mark[at], ledger, original)
    }
    if copies:
        loaded = load(fitted := fitted | copies)
        mark = marks(loaded.rows, card.features)

    split, reach = _split(loaded, ledger, fitted)
    repeats = np.isin(mark[split.test], ledger.learnt_marks) if comparable else None
    names = tuple(loaded.data.files[number].name for number in sorted(fitted))
    return Exam(loaded, split, reach, names, repeats)


def _same_rows(position: Index, mark: NDArray[np.uint64], ledger: Ledger, file: int) -> bool:
    """Nearly all: a program that saves a file again may round a few of its numbers."""
    old = ledger.file == file
    _, here, there = np.intersect1d(position, ledger.position[old], return_indices=True)
    same = mark[here] == ledger.mark[old][there]
    # Two different floods agree on most rows, but not on where each distinct row first comes.
    firsts = np.unique(mark[here], return_index=True)[1]
    return bool(len(same) and min(same.mean(), same[firsts].mean()) > 0.9)


def _split(
    loaded: Loaded, ledger: Ledger, fitted: dict[int, Index]
) -> tuple[Split, NDArray[np.int32]]:
    rows = loaded.rows
    part = np.full(len(rows), TEST, dtype=np.uint8)
    block = cut_blocks(rows, label_types(rows)) + ledger.block.max(initial=0) + 1
    reach = -1 - rows.segment
    for number, entries in fitted.items():
        at = loaded.file == number
        if not np.array_equal(loaded.position[at], ledger.position[entries]):
            raise NidsmapError(
                f"The model was fitted on {loaded.data.files[number].name}, but read other rows "
                "from it then, so its held-out rows cannot be found.",
                "Evaluate it as the dataset that it was fitted on, or on other files.",
            )
        part[at] = ledger.part[entries]
        block[at] = reach[at] = ledger.block[entries]
    train, validation, test = (
        np.flatnonzero((part == wanted) & (rows.label != UNLABELLED))
        for wanted in (TRAIN, VALIDATION, TEST)
    )
    if fitted and not len(test):
        raise NidsmapError(
            "The model was fitted on these files, and none of their rows was held out.",
            "Give all of the data that it was fitted on, or other data.",
        )
    return Split(train, validation, test, block, held_out=part == TEST), reach
