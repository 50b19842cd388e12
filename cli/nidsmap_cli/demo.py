"""`nidsmap demo`"""

import shlex
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from nidsmap_cli import options
from nidsmap_cli.output import console, emit, progress_bars, warn

if TYPE_CHECKING:
    from nidsmap.workflows.demo import Demonstration


def demo(seed: options.Seed = 0, home: options.Home = None, as_json: options.Json = False) -> None:
    """Generate synthetic traffic and adapt a model on it. It needs no data.

    Example: nidsmap demo --seed 1
    """
    from nidsmap.report.runs import adapt_view
    from nidsmap.report.text import plain
    from nidsmap.workflows.demo import run_demo

    with progress_bars() as progress:
        done = run_demo(options.workspace(home=home).home, seed, progress)
    outcome, steps = done.outcome, _next_steps(done, seed, home)
    for warning in outcome.warnings:
        warn(warning)
    result = outcome.as_dict() | {"demo_data": str(done.data.resolve()), "next": [*steps.values()]}
    emit(as_json, result, lambda: adapt_view(outcome, next_steps=False))
    if not as_json:
        console().print(plain("\nTry next", "bold"))
        for purpose, command in steps.items():
            console().print(plain(f"  {purpose}:"))
            # A command that was broken over lines could not be pasted.
            console().print(plain(f"    {command}", "cyan"), soft_wrap=True)


def _next_steps(done: "Demonstration", seed: int, home: Path | None) -> dict[str, str]:
    """Shell commands, by purpose."""
    pair = ["--src", done.src, "--tgt", done.tgt]
    data = ["--data", str(done.data)]
    folders = [*data, *(["--home", str(home)] if home else [])]
    seeded = ["--seed", str(seed)] if seed else []  # so that the source model is reused
    scored = [done.outcome.model.name, "--tgt", done.tgt, "--out", "synthetic-scores.csv"]
    other_pair = ["--src", done.src, "--tgt", done.others[-1]]
    steps = {
        "See how each field is matched": ["coverage", *pair],
        "Write the aligned rows": ["align", *pair, "--out", "synthetic-rows.parquet", *data],
        "Score every row with the adapted model": ["predict", *scored, *folders],
        "Adapt to another dataset": ["adapt", *other_pair, *seeded, *folders],
        "Find out where to get the real datasets": ["datasets"],
    }
    program = _program()
    return {purpose: shlex.join([*program, *words]) for purpose, words in steps.items()}


def _program() -> list[str]:
    """What starts this copy of nidsmap. After `make demo` it is not on the PATH."""
    script = Path(sys.argv[0])
    if script.stem != "nidsmap":
        return [sys.executable, "-m", "nidsmap_cli"]
    found = shutil.which("nidsmap")
    return ["nidsmap" if found and Path(found).resolve() == script.resolve() else sys.argv[0]]
