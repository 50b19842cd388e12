"""Time commands side by side: wall time, CPU time and peak private memory.

The commands take turns, so that a busy machine slows them alike. Linux only: memory comes from
/proc. Private memory leaves out mapped files, which the kernel can drop whenever it likes.

    timings = race({"ours": [*NIDSMAP, "--help"], "peer": [*PYTHON, "peer.py"]})
    show("Help", timings)
"""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

PYTHON = [sys.executable]
NIDSMAP = [sys.executable, "-m", "nidsmap_cli"]
SAMPLE_SECONDS = 0.01

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float
    megabytes: float
    stdout: str = ""


def measure(command: Command, env: Mapping[str, str] | None = None) -> Timing:
    """Run a command once, with `env` laid over the environment. A failure ends the benchmark."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=out, stderr=err, env=os.environ | dict(env or {})
        )
        samples = [0.0]
        ended = threading.Event()

        def watch() -> None:
            while not ended.wait(SAMPLE_SECONDS):
                samples.append(_private_megabytes(process.pid))

        threading.Thread(target=watch, daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{out.read()}{err.read()}")
        return Timing(wall, usage.ru_utime + usage.ru_stime, max(samples), out.read())


def race(
    commands: Mapping[str, Command],
    rounds: int = 3,
    env: Mapping[str, str] | None = None,
    before: Callable[[], object] = lambda: None,
) -> dict[str, Timing]:
    """Median times and the highest memory of each command. `before` runs ahead of each, untimed."""
    runs: dict[str, list[Timing]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            before()
            runs[name].append(measure(command, env))
    return {
        name: Timing(
            statistics.median(run.wall for run in taken),
            statistics.median(run.cpu for run in taken),
            max(run.megabytes for run in taken),
            taken[-1].stdout,
        )
        for name, taken in runs.items()
    }


def show(title: str, timings: Mapping[str, Timing]) -> None:
    """Print a Markdown table, with each time also as a multiple of the first command's."""
    first = next(iter(timings.values()))
    print(f"\n| {title} | Wall s | CPU s | Private MB | Wall ratio | CPU ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, timing in timings.items():
        print(
            f"| {name} | {timing.wall:.2f} | {timing.cpu:.2f} | {timing.megabytes:.0f} "
            f"| {timing.wall / first.wall:.2f} | {timing.cpu / first.cpu:.2f} |",
            flush=True,
        )


def _private_megabytes(pid: int) -> float:
    try:
        status = Path(f"/proc/{pid}/status").read_text()
    except OSError:  # The process has just ended.
        return 0.0
    _, found, rest = status.partition("RssAnon:")
    return int(rest.split()[0]) / 1024 if found else 0.0
