"""Judge, without a target's labels, whether a source's model will work on it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import polars as pl
from msgspec import Struct, structs

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.assessment import Signals, Verdict, verdict
from nidsmap.learn.evaluation.assessment_signals import SourceSample
from nidsmap.learn.rows import Rows
from nidsmap.progress import Progress, silent
from nidsmap.workflows.assess_reasons import reasons
from nidsmap.workflows.loading import Loaded, load_rows
from nidsmap.workflows.transfer_rows import Pair, load_pair
from nidsmap.workflows.workspace import Workspace

_COPIED_SHARE = 0.9
_LEAST_DISTINCT_ROWS = 50  # fewer may match by chance, as when only a protocol is shared


class ClassOverlap(Struct, frozen=True):
    """The target's labelled rows by class. The verdict never reads it."""

    shared: dict[str, int]
    target_only: dict[str, int]
    source_only: tuple[str, ...]


class Assessment(Struct, frozen=True):
    src: str
    tgt: str
    verdict: Verdict
    reasons: tuple[str, ...]
    signals: Signals
    matches: dict[str, str]  # how the target supplies each shared field
    classes: ClassOverlap | None  # None when the target has no labels
    repeats_source: bool  # whether nearly all the target's rows are also the source's
    synthetic: bool
    warnings: tuple[str, ...]


def assess(
    workspace: Workspace,
    src: str,
    tgt: str,
    *,
    src_data: Path | None = None,
    tgt_data: Path | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Assessment:
    pair = load_pair(
        workspace, src, tgt, src_data=src_data, tgt_data=tgt_data, seed=seed, progress=progress
    )
    return judge(pair, load_target(pair))


def load_source(pair: Pair) -> tuple[Loaded, dict[str, str]]:
    """The source over all its fields, shared or not, and each field's concept."""
    dataset, features = pair.pairing.src.dataset, pair.source_features
    if not features.aligned:
        raise NidsmapError(
            f"No column of the {dataset} data may feed a model.",
            "Identifiers, clocks, leaks and unreviewed fields do not: review its mapping.",
        )
    source = load_rows(pair.source_files, features, seed=pair.seed, progress=pair.progress)
    return source, {field.name: field.concept for field in pair.source_files.plans[0].fields}


def load_target(pair: Pair) -> Loaded:
    """The verdict needs no labels, so labels that cannot be read must not withhold it."""
    try:
        return pair.target
    except NidsmapError as error:  # any other fault is raised again by the second reading
        target = load_rows(
            pair.target_files, pair.features, seed=pair.seed, labels=False, progress=pair.progress
        )
        warnings = (*target.data.warnings, f"The target's labels were not read. {error.cause}")
        return replace(target, data=structs.replace(target.data, warnings=warnings))


def judge(pair: Pair, target: Loaded) -> Assessment:
    source, concepts = load_source(pair)
    pair.progress(f"Trying a model of {source.data.dataset}", 0, None)
    sample = SourceSample(source.rows, concepts, pair.seed)
    signals = sample.signals(target.rows.aligned, len(target.rows))
    plan = pair.target_files.main_plan(target.data)
    repeats = _repeats(source.rows.aligned, target.rows.aligned)
    return Assessment(
        src=source.data.dataset,
        tgt=target.data.dataset,
        verdict=verdict(signals),
        reasons=reasons(signals, repeats_source=repeats),
        signals=signals,
        matches={f.name: f.match for f in plan.fields if f.name in pair.features.aligned},
        classes=_class_overlap(source.rows, target.rows),
        repeats_source=repeats,
        synthetic=source.data.synthetic or target.data.synthetic,
        warnings=tuple(dict.fromkeys(source.data.warnings + target.data.warnings)),
    )


def _repeats(source: pl.DataFrame, target: pl.DataFrame) -> bool:
    """Catches the source's own rows saved again, which equal file hashes do not."""
    if target.width < source.width / 2:
        return False
    theirs = target.hash_rows().unique()
    ours = pl.DataFrame([source[name] for name in target.columns]).hash_rows()
    known = theirs.is_in(ours.implode()).sum()
    return len(theirs) >= _LEAST_DISTINCT_ROWS and known >= _COPIED_SHARE * len(theirs)


def _class_overlap(source: Rows, target: Rows) -> ClassOverlap | None:
    counts = dict(Counter(target.classes.drop_nulls().to_list()).most_common())
    if not counts:
        return None
    known = set(source.classes.drop_nulls().unique())
    return ClassOverlap(
        shared={name: rows for name, rows in counts.items() if name in known},
        target_only={name: rows for name, rows in counts.items() if name not in known},
        source_only=tuple(sorted(known - set(counts))),
    )
