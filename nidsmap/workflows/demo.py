"""The first run: generate traffic, then do the main job on it as `adapt` would."""

from dataclasses import dataclass
from pathlib import Path

from nidsmap.data.demo import load_demo, write_demo
from nidsmap.learn.sequence.settings import adapt_settings
from nidsmap.mapping.index import BUILT_IN
from nidsmap.progress import Progress, silent
from nidsmap.workflows.adapt import adapt
from nidsmap.workflows.outcome import Outcome
from nidsmap.workflows.workspace import DEMO_DATA, Workspace


@dataclass(frozen=True)
class Demonstration:
    outcome: Outcome
    data: Path  # holds a folder a dataset
    src: str
    tgt: str
    others: tuple[str, ...]  # the datasets that were written but not used


def run_demo(home: Path, seed: int = 0, progress: Progress = silent) -> Demonstration:
    """The user's data and mappings play no part, so this works wherever it is run."""
    demo, settings = load_demo(), adapt_settings(seed=seed)
    workspace = Workspace(data=home / DEMO_DATA, mappings=BUILT_IN, home=home)
    written = write_demo(workspace.data, seed, progress=progress)
    outcome = adapt(workspace, demo.src, demo.tgt, settings=settings, progress=progress)
    others = tuple(name for name in written if name not in (demo.src, demo.tgt))
    return Demonstration(outcome, workspace.data, demo.src, demo.tgt, others)
