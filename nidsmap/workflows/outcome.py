"""What `train`, `adapt` and `evaluate` hand back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from nidsmap.mapping.plan import Plan
from nidsmap.workflows.records import Run
from nidsmap.workflows.reliance import run_warnings
from nidsmap.workflows.store import Saved


@dataclass(frozen=True)
class Outcome:
    run: Run
    path: Path  # of the saved run
    model: Saved
    plan: Plan  # of most rows
    reused: bool = False  # the model was already there
    source_reused: bool = False
    trees: Saved | None = None

    @property
    def warnings(self) -> list[str]:
        return run_warnings(self.run, source_read=not self.source_reused)

    def as_dict(self) -> dict[str, Any]:
        """The run with its scores at the top, and with paths that work as MODEL."""
        run: dict[str, Any] = msgspec.to_builtins(self.run)
        comparison: dict[str, Any] = run.pop("comparison")
        return (
            run
            | comparison
            | {
                "model": str(self.model.folder.resolve()),
                "name": self.model.name,
                "caution": next(iter(self.run.comparison.scores.values())).confusion.caution,
                "trees": str(self.trees.folder.resolve()) if self.trees else None,
                "run": str(self.path.resolve()),
                "reused": self.reused,
                "source_reused": self.source_reused,
            }
        )
