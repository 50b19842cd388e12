"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from nidsmap.errors import NidsmapError

if TYPE_CHECKING:
    from nidsmap.workflows.workspace import Workspace


def flag(name: str, *, help: str, **more: Any) -> Any:
    """An option without a value, which Typer's help would show as taking a `<bool>`."""
    return Option(name, metavar="", help=help, **more)


_FOLDERS = "Folders"
_SRC = Option("--src", metavar="NAME", help="The source: the dataset that models learn from.")
_TGT = Option("--tgt", metavar="NAME", help="The target: the new dataset.")

Src = Annotated[str, _SRC]
Tgt = Annotated[str, _TGT]
MaybeSrc = Annotated[str | None, _SRC]
MaybeTgt = Annotated[str | None, _TGT]
SrcData = Annotated[
    Path | None,
    Option(
        "--src-data", metavar="PATH", help="The source's file or folder.", rich_help_panel=_FOLDERS
    ),
]
TgtData = Annotated[
    Path | None,
    Option(
        "--tgt-data", metavar="PATH", help="The target's file or folder.", rich_help_panel=_FOLDERS
    ),
]
Data = Annotated[
    Path | None,
    Option(
        "--data",
        metavar="DIR",
        envvar="NIDSMAP_DATA",
        help="Has one folder for each dataset, such as DIR/AWID3.",
        show_default="./data",
        rich_help_panel=_FOLDERS,
    ),
]
Mappings = Annotated[
    Path | None,
    Option(
        "--mappings",
        metavar="DIR",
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
        metavar="DIR",
        envvar="NIDSMAP_HOME",
        help="Where models and runs are kept.",
        show_default="./.nidsmap",
        rich_help_panel=_FOLDERS,
    ),
]
Json = Annotated[bool, flag("--json", help="Print one JSON object and nothing else.")]
Recipe = Annotated[
    Literal["default", "paper"], Option("--recipe", help="Our best method, or the paper's.")
]
Seed = Annotated[
    int, Option("--seed", metavar="N", min=0, max=2**31 - 1, help="Fixes every random choice.")
]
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

    if home and home.is_file():  # else found out only once there is a model to save
        raise NidsmapError(
            f"{home} is a file, but models and runs are kept in a folder.",
            "Correct --home or NIDSMAP_HOME.",
        )
    return Workspace(data or Workspace.data, mappings, home or Workspace.home)
