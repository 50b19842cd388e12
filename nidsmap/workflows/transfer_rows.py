"""Both sides of a pair as rows over the fields that they share."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from nidsmap.mapping.plan import Plan
from nidsmap.mapping.planner import Pairing
from nidsmap.progress import Progress, silent
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.features import choose_features
from nidsmap.workflows.inputs import open_source, open_target
from nidsmap.workflows.loading import Labelled, Loaded, labelled_files, load_rows
from nidsmap.workflows.records import Features
from nidsmap.workflows.workspace import Workspace


@dataclass(frozen=True)
class Pair:
    """No row is read until `source` or `target` is asked for.

    Both have the columns `features.aligned`, under the source's names; there may be none.
    """

    pairing: Pairing
    source_files: Labelled
    target_files: Labelled  # with or without labels
    source_features: Features  # all that the source could give a model
    features: Features  # `aligned` is shared, and `own` is the target's
    seed: int
    row_budget: int
    progress: Progress

    @cached_property
    def source(self) -> Loaded:
        shared = replace(self.source_features, aligned=self.features.aligned, ordered=False)
        return self._load(self.source_files, shared)

    @cached_property
    def target(self) -> Loaded:
        return self._load(self.target_files, self.features)

    @property
    def plan(self) -> Plan:
        """The plan of the target's longest file."""
        return self.target_files.main_plan(self.target.data)

    @property
    def concepts(self) -> dict[str, str]:
        """Each shared field's concept, or an empty text."""
        fields = self.target_files.plans[0].fields
        return {f.name: f.concept for f in fields if f.name in self.features.aligned}

    @property
    def synthetic(self) -> bool:
        sides = self.source_files.files + self.target_files.files
        return any(planned.file.synthetic for planned in sides)

    @property
    def inputs(self) -> object:
        """All that decides the rows, for a key. It reads none of them."""
        sides = [
            (side.digests, [(p.plan.tgt.dataset, p.plan.fingerprint()) for p in side.files])
            for side in (self.source_files, self.target_files)
        ]
        features = self.source_features, self.features, self.concepts
        return (
            self.pairing.fingerprint(),
            sides,
            features,
            self.synthetic,
            self.seed,
            self.row_budget,
        )

    def _load(self, files: Labelled, features: Features) -> Loaded:
        return load_rows(
            files, features, seed=self.seed, budget=self.row_budget, progress=self.progress
        )


def load_pair(
    workspace: Workspace,
    src: str,
    tgt: str,
    *,
    src_data: Path | None = None,
    tgt_data: Path | None = None,
    recipe: str = "default",
    own: bool = False,
    seed: int = 0,
    row_budget: int = ROW_BUDGET,
    progress: Progress = silent,
) -> Pair:
    """The default recipe matches fields by meaning, without leaks; the paper's by name, with them.

    `own` also fills each side's `Rows.own` with all its usable columns, as the paper's always does.
    """
    paper = recipe == "paper"
    itself, files = open_source(workspace, src, src_data)
    source = labelled_files(files)
    source_features = choose_features(source.plans, leaks=paper, own=own or paper)
    pairing = replace(workspace.catalog.pairing_from(itself.src, tgt), by_name=paper)
    target = labelled_files(open_target(workspace, pairing, tgt_data), unlabelled_too=True)
    target.refuse(source.digests)
    features = choose_features(
        target.plans, leaks=paper, wanted=source_features.aligned, own=own or paper
    )
    features = replace(features, ordered=False)
    return Pair(pairing, source, target, source_features, features, seed, row_budget, progress)
