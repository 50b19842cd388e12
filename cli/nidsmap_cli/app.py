"""The `nidsmap` command."""

import io
import os
import sys
from typing import Annotated

import typer

from nidsmap.errors import NidsmapError
from nidsmap_cli import options
from nidsmap_cli.adapt import adapt
from nidsmap_cli.align import align
from nidsmap_cli.assess import assess
from nidsmap_cli.check import check
from nidsmap_cli.coverage import coverage
from nidsmap_cli.datasets import concepts, datasets
from nidsmap_cli.demo import demo
from nidsmap_cli.evaluate import evaluate
from nidsmap_cli.init import init
from nidsmap_cli.interruption import INTERRUPTED, say_interrupted
from nidsmap_cli.models import models
from nidsmap_cli.output import console
from nidsmap_cli.pick import pick
from nidsmap_cli.predict import predict
from nidsmap_cli.report import report
from nidsmap_cli.review import review
from nidsmap_cli.study import study
from nidsmap_cli.train import train
from nidsmap_cli.transfer import transfer

COMMANDS = {
    "Start": (demo, datasets),
    "Mappings": (init, review, check, coverage, concepts, align),
    "Models": (assess, pick, train, adapt, transfer, models, evaluate, predict, study, report),
}

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
for panel, commands in COMMANDS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"nidsmap {version('nidsmap')}")
        raise typer.Exit


@app.callback()
def nidsmap(
    version: Annotated[
        bool, options.flag("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Align intrusion-detection datasets by meaning, and carry detectors between them.

    Example: nidsmap adapt --src CICIDS2017 --tgt AWID3
    """


def main(arguments: list[str] | None = None) -> None:
    # OpenMP's threads spin while they wait, which on a busy machine slows training tenfold.
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="nidsmap")
    except (NidsmapError, OSError) as error:
        from nidsmap.report.diagnostics import error_view

        console(stderr=True).print(error_view(error), soft_wrap=True)
        sys.exit(1)
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            say_interrupted()
        raise
