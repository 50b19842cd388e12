"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

if TYPE_CHECKING:
    from nidsmap.workflows.workspace import Workspace

_FOLDERS = "Folders"
_SRC = Option("--src", metavar="NAME", help="The dataset whose schema is the reference.")
_TGT = Option("--tgt", metavar="NAME", help="The dataset to rewrite into that schema.")

Src = Annotated[str, _SRC]
Tgt = Annotated[str, _TGT]
MaybeSrc = Annotated[str | None, _SRC]
MaybeTgt = Annotated[str | None, _TGT]
SrcData = Annotated[
    Path | None, Option("--src-data", help="The source's file or folder.", rich_help_panel=_FOLDERS)
]
TgtData = Annotated[
    Path | None, Option("--tgt-data", help="The target's file or folder.", rich_help_panel=_FOLDERS)
]
Data = Annotated[
    Path | None,
    Option(
        "--data",
        envvar="NIDSMAP_DATA",
        help="Holds a folder a dataset.",
        show_default="./data",
        rich_help_panel=_FOLDERS,
    ),
]
Mappings = Annotated[
    Path | None,
    Option(
        "--mappings",
        envvar="NIDSMAP_MAPPINGS",
        help="Your mappings, laid over the built-in ones.",
        show_default="./mappings",
        rich_help_panel=_FOLDERS,
    ),
]
Home = Annotated[
    Path | None,
    Option(
        "--home",
        envvar="NIDSMAP_HOME",
        help="Where models and runs are kept.",
        show_default="./.nidsmap",
        rich_help_panel=_FOLDERS,
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Recipe = Annotated[
    Literal["default", "paper"], Option("--recipe", help="Our best method, or the paper's.")
]
Seed = Annotated[int, Option("--seed", min=0, max=2**31 - 1, help="Fixes every random choice.")]
Device = Annotated[Literal["auto", "cpu", "cuda"], Option("--device", help="Where networks run.")]
Out = Annotated[Path, Option("--out", metavar="FILE", help="A .parquet or .csv file to write.")]
Keep = Annotated[
    list[str] | None,
    Option("--keep", metavar="COLUMN", help="Carry a target column through. May be repeated."),
]
Cluster = Annotated[
    str | None,
    Option(
        "--cluster",
        metavar="ADDRESS",
        help="A Dask scheduler that you trust. Its workers take the files, from a shared disk.",
    ),
]


def workspace(
    data: Path | None = None, mappings: Path | None = None, home: Path | None = None
) -> "Workspace":
    from nidsmap.workflows.workspace import Workspace

    return Workspace(data or Workspace.data, mappings, home or Workspace.home)
