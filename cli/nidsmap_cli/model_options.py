"""Options that the commands which make or use a model share."""

from typing import Annotated, Literal

import typer

Model = Annotated[
    str,
    typer.Argument(
        metavar="MODEL", help="A model's folder, or its name under the home.", show_default=False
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
Backbone = Annotated[
    Literal["lstm", "rnn"] | None,
    typer.Option(help="The source model's recurrent layers. Default: lstm."),
]
Epochs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Most epochs. Default: the recipe's.")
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
