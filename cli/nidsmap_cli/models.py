"""`nidsmap models`"""

from typing import Annotated

import typer

from nidsmap_cli import options
from nidsmap_cli.output import emit, warn

Inspected = Annotated[
    str | None,
    typer.Argument(metavar="MODEL", help="A model to inspect: its name, or its folder."),
]


def models(
    model: Inspected = None,
    home: options.Home = None,
    as_json: options.Json = False,
) -> None:
    """List the saved models under their backbones, or inspect one.

    Example: nidsmap models office
    """
    from nidsmap.report.models import inventory_view, model_view
    from nidsmap.workflows.inventory import inspect_model, take_inventory
    from nidsmap.workflows.store import Store

    store = Store(options.workspace(home=home).home)
    if model is None:
        inventory = take_inventory(store)
        for why in inventory.unreadable.values():
            warn(why)
        emit(as_json, inventory.as_dict(), inventory_view(inventory))
    else:
        entry, served = inspect_model(store, model)
        result = entry.as_dict() | {"serves": served}
        emit(as_json, result, model_view(entry, served))
