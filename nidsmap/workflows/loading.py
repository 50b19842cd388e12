"""From data files to the rows that models learn from and score."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray

from nidsmap.data.columns import ATTACK, CLASS, LABEL, OWN
from nidsmap.data.tally import Tally
from nidsmap.data.transform import run_plan
from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.splitting import drop_repeats
from nidsmap.learn.rows import UNLABELLED, Index, Rows
from nidsmap.mapping.plan import Plan
from nidsmap.progress import Progress, silent
from nidsmap.workflows.answers import answered
from nidsmap.workflows.drawing import HISTORY, ROW_BUDGET, Draw
from nidsmap.workflows.features import as_inputs, narrowed
from nidsmap.workflows.inputs import PlannedFile
from nidsmap.workflows.records import DataRecord, Features, FileRecord

_FILE, _POSITION = "$file_number", "$position"
_MOST_NAMED = 8


@dataclass(frozen=True)
class Labelled:
    """The files of a dataset that can be learnt from or scored, each once."""

    files: tuple[PlannedFile, ...]
    digests: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def plans(self) -> list[Plan]:
        return [planned.plan for planned in self.files]

    @property
    def order_unconfirmed(self) -> bool:
        return any(planned.file.ordered and not planned.file.clocked for planned in self.files)

    def with_files(self, files: Sequence[PlannedFile]) -> "Labelled":
        return replace(self, files=tuple(files))

    def main_plan(self, data: DataRecord) -> Plan:
        """The plan of the longest file."""
        return self.plans[int(np.argmax([file.rows for file in data.files]))]

    def refuse(self, source_digests: Collection[str]) -> None:
        """Rows that trained a source model cannot test a model made from it."""
        for planned, digest in zip(self.files, self.digests, strict=True):
            if digest in source_digests:
                raise NidsmapError(
                    f"{planned.file.name} is also the source model's training data, so its rows "
                    "cannot test a model made from it.",
                    "Give the target other files with --tgt-data.",
                )


@dataclass(frozen=True)
class Loaded:
    rows: Rows
    file: NDArray[np.int32]  # each row's file, as an index into `data.files`
    position: Index  # each row's place among its file's rows
    data: DataRecord


def labelled_files(files: Sequence[PlannedFile], *, unlabelled_too: bool = False) -> Labelled:
    kept: dict[str, PlannedFile] = {}
    notes = []
    for planned in files:
        name = planned.file.name
        if not planned.labelled and not unlabelled_too:
            notes.append(f"Left out {name}: it has no labels.")
        elif (first := kept.setdefault(planned.file.digest(), planned)) is not planned:
            notes.append(f"Left out {name}: it is a copy of {first.file.name}.")
    if not kept:
        others = " or the other files" if len(files) > 1 else ""
        raise NidsmapError(
            f"There are no labels in {files[0].file.name}{others}.",
            "Give labelled data, or score these rows with `nidsmap predict`.",
        )
    if undeclared := {name: 0 for planned in kept.values() for name in planned.file.undeclared}:
        notes.append(
            f"Left out columns that the mapping does not declare: {', '.join(undeclared)}."
        )
    return Labelled(tuple(kept.values()), tuple(kept), tuple(notes))


def load_rows(
    labelled: Labelled,
    features: Features,
    *,
    seed: int,
    budget: int = ROW_BUDGET,
    only: Mapping[int, Index] | None = None,
    labels: bool = True,
    even: bool = False,
    progress: Progress = silent,
) -> Loaded:
    """Read every file once, keeping at most `budget` labelled rows, and as many unlabelled.

    `only` gives, for some files by number, the exact rows to keep; they are outside the budget.
    An `even` draw keeps the data's own mix, and so may lose a rare label.
    """
    dataset = labelled.files[0].plan.tgt.dataset
    draw, tally = Draw(budget, seed, HISTORY if features.ordered else 0, even=even), Tally()
    picked, records = [], []
    for number, planned in enumerate(labelled.files):
        progress(f"Reading {dataset}", number, len(labelled.files))
        count = 0
        for batch in input_batches(planned, features, tally, labels=labels):
            positions = np.arange(count, count := count + batch.height)
            batch = batch.with_columns(
                pl.lit(number, pl.Int32).alias(_FILE), pl.Series(_POSITION, positions)
            )
            if planned.answers:
                batch = answered(batch, positions, planned.answers, tally)
            if only and number in only:
                picked.append(batch.filter(np.isin(positions, only[number])))
            else:
                draw.add(batch, number, positions)
        file = planned.file
        if planned.answers and (last := planned.answers[-1][0]) >= count:
            raise NidsmapError(
                f"The answers label row {last + 1:,} of {file.name}, which has only {count:,}.",
                "Leave the list's row numbers as `nidsmap pick` wrote them.",
            )
        records.append(FileRecord(file.name, labelled.digests[number], file.layout.name, count))
    progress(f"Reading {dataset}", len(records), len(records))
    frames = [frame for frame in picked + draw.frames() if frame.height]
    if not frames:
        raise NidsmapError(f"The {dataset} data has no rows.", "Give files that hold rows.")
    frame = pl.concat(frames, how="diagonal")
    file_of, position = frame[_FILE].to_numpy(), frame[_POSITION].to_numpy()
    breaks = (np.diff(file_of) != 0) | (np.diff(position) != 1)
    data = DataRecord(
        dataset=dataset,
        files=tuple(records),
        plans=tuple(dict.fromkeys(plan.fingerprint() for plan in labelled.plans)),
        synthetic=any(planned.file.synthetic for planned in labelled.files),
        absent=tuple(dict.fromkeys(name for plan in labelled.plans for name in plan.absent)),
        rows_used=frame.height,
        row_budget=budget if draw.applied else None,
        counts=tally.as_dict(),
        warnings=(*labelled.notes, *tally.warnings(), *_undrawn_note(draw, frame)),
    )
    segment = np.append(0, breaks.cumsum()).astype(np.int32)
    return Loaded(as_rows(frame, features, segment), file_of, position, data)


def _undrawn_note(draw: Draw, frame: pl.DataFrame) -> list[str]:
    drawn = set(frame[ATTACK].unique()) if draw.labels else set()
    lost = [f"`{label}`" for label in draw.labels if label not in drawn]
    more = f" and {len(lost) - _MOST_NAMED} more" if len(lost) > _MOST_NAMED else ""
    named = ", ".join(lost[:_MOST_NAMED]) + more
    return [f"No row labelled {named} was drawn within the row budget."] if lost else []


def input_batches(
    planned: PlannedFile,
    features: Features,
    tally: Tally,
    *,
    keep: Sequence[str] = (),
    labels: bool = True,
) -> Iterator[pl.DataFrame]:
    plan = narrowed(planned.plan, features)
    for batch in run_plan(plan, planned.file, tally, own=True, keep=keep, labels=labels):
        yield as_inputs(plan, batch)


def as_rows(frame: pl.DataFrame, features: Features, segment: NDArray[np.int32]) -> Rows:
    """Rows from what `input_batches` yields, with or without labels."""
    label, attack, classes = (
        frame.get_column(name, default=pl.repeat(None, frame.height, dtype=dtype, eager=True))
        for name, dtype in ((LABEL, pl.Int8), (ATTACK, pl.String), (CLASS, pl.String))
    )
    return Rows(
        aligned=pl.DataFrame({name: frame[name] for name in features.aligned}),
        own=pl.DataFrame({name: frame[OWN + name] for name in features.own}),
        label=label.fill_null(UNLABELLED).to_numpy(),
        attack=attack,
        classes=classes,
        segment=segment,
        ordered=np.full(frame.height, features.ordered),
    )


def without_repeats(loaded: Loaded) -> Loaded:
    # Numbering the rows in `segment` shows which of them survive.
    rows = drop_repeats(replace(loaded.rows, segment=np.arange(len(loaded.rows), dtype=np.int32)))
    kept = rows.segment
    return Loaded(
        replace(rows, segment=loaded.rows.segment[kept]),
        loaded.file[kept],
        loaded.position[kept],
        msgspec.structs.replace(
            loaded.data, rows_used=len(kept), repeats_dropped=len(loaded.rows) - len(kept)
        ),
    )
