"""`nidsmap init`"""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from nidsmap_cli import options
from nidsmap_cli.output import console, emit, progress_bars, warn

if TYPE_CHECKING:
    from nidsmap.workflows.init import Drafted

Data = Annotated[Path, Argument(metavar="DATA", help="A data file, or a folder of them.")]
Name = Annotated[str, Option("--name", metavar="NAME", help="What to call the dataset.")]
Out = Annotated[
    Path | None,
    Option(metavar="FILE", help="Where to write.", show_default="NAME.yaml among your mappings"),
]
Extends = Annotated[
    str | None, Option(metavar="NAME", help="Inherit the fields of a dataset with these columns.")
]
Accept = Annotated[
    float | None,
    Option(metavar="SCORE", help="Take the suggestions that score at least this, from 0 to 1."),
]
Override = Annotated[bool, options.flag("--override", help="Let NAME hide a built-in dataset.")]


def init(
    data: Data,
    name: Name,
    out: Out = None,
    extends: Extends = None,
    accept: Accept = None,
    override: Override = False,
    mappings: options.Mappings = None,
    as_json: options.Json = False,
) -> None:
    """Draft a mapping for new data, with a suggestion for each column.

    Example: nidsmap init flows.csv --name Campus
    """
    if accept is not None and not 0 <= accept <= 1:
        raise BadParameter("A score is from 0 to 1, such as 0.9.", param_hint="--accept")

    from nidsmap.report.draft import draft_view, steps_view
    from nidsmap.workflows.init import init as job

    with progress_bars() as progress:
        result = job(
            options.workspace(mappings=mappings),
            data,
            name,
            out=out,
            extends=extends,
            accept=accept,
            override=override,
            progress=progress,
        )
    for doubt in result.draft.doubts:
        warn(doubt)
    steps = _next_steps(result)
    emit(as_json, result.as_dict() | {"next": [*steps.values()]}, lambda: draft_view(result))
    if not as_json:
        console().print(steps_view(steps), soft_wrap=True)  # a wrapped command cannot be pasted


def _next_steps(result: "Drafted") -> dict[str, str]:
    """Shell commands, by purpose."""
    from nidsmap.data.demo import load_demo
    from nidsmap.mapping.catalog import default_folder

    folder, data = result.out.parent, ["--tgt-data", str(result.data)]
    mappings = [] if folder == default_folder() else ["--mappings", str(folder)]
    pair = ["--src", load_demo().src, "--tgt", result.name]
    steps = {}
    if known := result.draft.known:
        again = ["init", str(result.data), "--name", result.name, "--extends", known.dataset]
        steps[f"If {known.dataset}'s tool made these files, delete the draft and inherit"] = again
    steps |= {
        "Decide its fields, a key for each": ["review", "--tgt", result.name, *data],
        "Check the draft against the data": ["check", str(result.out), *data],
        "See what it supplies to a source": ["coverage", *pair],
        "Adapt that source's model to it": ["adapt", *pair, *data],
    }
    return {purpose: shlex.join(["nidsmap", *words, *mappings]) for purpose, words in steps.items()}
