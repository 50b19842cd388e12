"""Time the models beside plain PyTorch, and the commands that use them on two sizes of input.

    python benchmarks/models.py [PART...] [--work DIR] [--rounds N]

`--work` keeps the generated data and the source models for another run.
"""

import argparse
import json
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from harness import NIDSMAP, PYTHON, Command, Timing, measure, race, show
from models_data import DATASET, flows

ENTRANT = [*PYTHON, str(Path(__file__).with_name("models_entrant.py"))]
ONE_THREAD = {"OMP_NUM_THREADS": "1"}
FOUR_THREADS = {"OMP_NUM_THREADS": "4", "POLARS_MAX_THREADS": "4", "OMP_WAIT_POLICY": "passive"}
SMALL, LARGE = 20_000, 1_000_000


@dataclass(frozen=True)
class Bench:
    work: Path
    rounds: int

    def source(self, rows: int = SMALL) -> Command:
        return "--src", DATASET, "--src-data", flows(self.work, rows, seed=0)

    def target(self, rows: int) -> Command:
        return "--tgt", DATASET, "--tgt-data", flows(self.work, rows, seed=1)

    def model(self, name: str) -> Path:
        """`paper`, `default`, `adapted` or `adapted-trees`, made on first use."""
        folder = self.work / "kept/models" / name
        if not folder.exists():
            job: Command = ["train", *self.source()]
            if name == "paper":
                job = [*job, "--recipe", "paper", "--epochs", "2"]
            elif name != "default":
                job = ["adapt", "--model", self.model("default"), *self.target(SMALL)]
            where = "--home", self.work / "kept", "--name", name.removesuffix("-trees")
            measure([*NIDSMAP, *job, *where], ONE_THREAD)
        return folder

    def nidsmap(self, *arguments: str | Path) -> Command:
        return [*NIDSMAP, *arguments, "--home", self.work / "run"]

    def predict(self, model: str, rows: int) -> Command:
        out = self.work / "run/scores.parquet"
        return self.nidsmap("predict", self.model(model), *self.target(rows), "--out", out)

    def entrant(self, who: str, job: str, rows: int, epochs: int, model: str = "paper") -> Command:
        return [*ENTRANT, who, job, self.model(model), self.target(rows)[-1], str(epochs)]

    def race(
        self, title: str, commands: Mapping[str, Command], env: Mapping[str, str] = ONE_THREAD
    ) -> dict[str, Timing]:
        timings = race(commands, self.rounds, env, self._forget)
        show(title, timings)
        return timings

    def contest(self, title: str, entrants: Mapping[str, Command], **others: Command) -> None:
        """Whole processes; then the entrants' last round without start-up and reading."""
        timings = self.race(title, {**others, **entrants})
        told = {name: json.loads(timings[name].stdout) for name in entrants}
        inner = {
            name: Timing(each["wall"], each["cpu"], timings[name].megabytes)
            for name, each in told.items()
        }
        show("The same, without start-up and reading", inner)
        if "ours" in told:
            gap = np.abs(np.subtract(told["ours"]["scores"], told["stock"]["scores"])).max()
            print(f"\nThe scores of ours and stock differ by at most {gap:.1e}.")

    def _forget(self) -> None:
        """A stored model would be reused."""
        shutil.rmtree(self.work / "run", ignore_errors=True)
        (self.work / "run").mkdir()


def _adapt(bench: Bench, rows: int) -> Command:
    given = "--model", bench.model("paper"), "--recipe", "paper"
    return bench.nidsmap("adapt", *given, *bench.target(rows))


def adapt(bench: Bench, rows: int = 6_000) -> None:
    entrants = {who: bench.entrant(who, "adapt", rows, 100) for who in ("ours", "stock")}
    bench.contest(f"adapt, {rows:,} rows, 100 epochs", entrants, command=_adapt(bench, rows))


def adapt_large(bench: Bench, rows: int = 50_000) -> None:
    """The peer would take ten minutes, so two short runs give its cost an epoch."""
    entrants = {"ours, 100 epochs": bench.entrant("ours", "adapt", rows, 100)}
    entrants |= {f"stock, {n} of 100": bench.entrant("stock", "adapt", rows, n) for n in (1, 3)}
    bench.contest(f"adapt, {rows:,} rows", entrants, command=_adapt(bench, rows))


def train(bench: Bench, rows: int = SMALL, epochs: int = 2) -> None:
    entrants = {who: bench.entrant(who, "train", rows, epochs) for who in ("ours", "stock")}
    data = "--src", DATASET, "--src-data", bench.target(rows)[-1]
    command = bench.nidsmap("train", *data, "--recipe", "paper", "--epochs", str(epochs))
    bench.contest(f"train, {rows:,} rows, {epochs} epochs", entrants, command=command)


def predict(bench: Bench, rows: int = 50_000) -> None:
    entrants = {who: bench.entrant(who, "predict", rows, 1) for who in ("ours", "stock")}
    entrants["ours, default model"] = bench.entrant("ours", "predict", rows, 1, "default")
    commands = {f"command, {name}": bench.predict(name, rows) for name in ("paper", "default")}
    bench.contest(f"predict, {rows:,} rows", entrants, **commands)


def scale(bench: Bench) -> None:
    for model in ("adapted", "adapted-trees"):
        commands = {f"{rows:,} rows": bench.predict(model, rows) for rows in (LARGE // 10, LARGE)}
        bench.race(f"predict, {model}, four threads", commands, FOUR_THREADS)


def commands(bench: Bench) -> None:
    for rows in (SMALL, LARGE):
        source, target = bench.source(rows), bench.target(rows)
        jobs: list[Command] = [
            ["train", *source],
            ["adapt", "--model", bench.model("default"), *target],
            ["evaluate", bench.model("adapted"), "--tgt-data", flows(bench.work, rows, seed=2)],
            ["transfer", *source, *target],
            ["assess", *source, *target],
            ["pick", *target, "--out", bench.work / "run/picked.csv"],
        ]
        timed = {str(job[0]): bench.nidsmap(*job) for job in jobs}
        bench.race(f"{rows:,} rows", timed | {"predict": bench.predict("adapted", rows)})


PARTS = {
    "adapt": adapt,
    "adapt-large": adapt_large,
    "train": train,
    "predict": predict,
    "scale": scale,
    "commands": commands,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--work", type=Path)
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.work or Path(scratch), options.rounds)
        for part in options.parts or PARTS:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
