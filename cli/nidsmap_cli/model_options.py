"""Options that the commands which make or use a model share."""

from typing import Annotated, Any, Literal

import typer

Model = Annotated[
    str,
    typer.Argument(
        metavar="MODEL", help="A name that `nidsmap models` lists, or a folder.", show_default=False
    ),
]
ModelTgt = Annotated[
    str | None,
    typer.Option(
        "--tgt",
        metavar="NAME",
        help="The data's dataset. Default: the one the model was fitted on.",
    ),
]


def setting(about: str, metavar: str | None = "N") -> Any:
    """An option that overrides the recipe. The settings themselves check its range."""
    return typer.Option(
        metavar=metavar, help=about, rich_help_panel="Settings (default: the recipe's)"
    )


Backbone = Annotated[
    Literal["lstm", "rnn"] | None, setting("The source model's recurrent layers.", None)
]
Hidden = Annotated[int | None, setting("The size of the source model's layers.")]
Window = Annotated[int | None, setting("Rows in a window, the scored row included.")]
Dropout = Annotated[float | None, setting("Dropout between the recurrent layers.", "SHARE")]
Epochs = Annotated[int | None, setting("Most epochs.")]
Patience = Annotated[int | None, setting("Stop after this many epochs without gain.")]
Batch = Annotated[int | None, setting("Rows in a batch.")]
Rate = Annotated[float | None, setting("The learning rate.", "X")]
Rows = Annotated[
    int | None,
    typer.Option(min=100, metavar="N", help="Most rows to use of each dataset. Default: 500,000."),
]
MaxFpr = Annotated[
    float | None,
    typer.Option(
        "--max-fpr",
        metavar="RATE",
        help="Flag at most this share of benign validation rows, such as 0.01.",
    ),
]
Name = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="What to call the model. Default: from its data."),
]


def typed_options(context: typer.Context, *names: str) -> list[str]:
    """These options as the user typed them, for the commands that we suggest next."""
    return [
        word
        for name in names
        if (source := context.get_parameter_source(name)) and source.name == "COMMANDLINE"
        for word in (f"--{name.replace('_', '-')}", str(context.params[name]))
    ]
