"""Rank the sources whose data is at hand by how well each would serve a target."""

from dataclasses import dataclass
from pathlib import Path

from nidsmap.errors import NidsmapError
from nidsmap.progress import Progress, silent
from nidsmap.workflows.assess import Assessment, judge, load_target
from nidsmap.workflows.inputs import open_source
from nidsmap.workflows.transfer_rows import load_pair
from nidsmap.workflows.workspace import Workspace

_BEST_FIRST = ("zero-shot", "adapt", "retrain")


@dataclass(frozen=True)
class Ranking:
    tgt: str
    sources: list[Assessment]  # best first; never empty
    skipped: dict[str, str]  # why, for each dataset that was not judged

    def as_dict(self) -> dict[str, object]:
        best = self.sources[0]
        return {"src": best.src, "verdict": best.verdict, **vars(self)}


def rank_sources(
    workspace: Workspace,
    tgt: str,
    *,
    tgt_data: Path | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Ranking:
    """Assess every dataset that has a folder of data. One that cannot be a source is skipped."""
    # A fault in the target must stop the job, or it would be blamed on each source in turn.
    name = open_source(workspace, tgt, tgt_data)[0].tgt.name
    judged, skipped = [], {}
    for src in workspace.catalog.names():
        if not workspace.data_folder(src):
            skipped[src] = f"No data in {workspace.data}."
            continue
        if src == name and tgt_data is None:
            skipped[src] = "It is the target."
            continue
        try:
            pair = load_pair(workspace, src, tgt, tgt_data=tgt_data, seed=seed, progress=progress)
        except NidsmapError as error:
            skipped[src] = error.cause
            continue
        target = load_target(pair)
        try:
            judged.append(judge(pair, target))
        except NidsmapError as error:
            skipped[src] = error.cause
    if not judged:
        faults = [f"{src}: {why}" for src, why in skipped.items() if workspace.data_folder(src)]
        raise NidsmapError(
            "\n".join([f"No dataset in {workspace.data} can be a source for {name}.", *faults]),
            "Put a labelled dataset there (see `nidsmap datasets`), or give --src and --src-data.",
        )
    return Ranking(name, sorted(judged, key=_rank), skipped)


def _rank(assessment: Assessment) -> tuple[bool, int, float, float]:
    signals = assessment.signals
    estimate = round(signals.trial.cautious_mcc, 2) if signals.trial else 0
    place = _BEST_FIRST.index(assessment.verdict)
    return assessment.repeats_source, place, -estimate, -signals.coverage
