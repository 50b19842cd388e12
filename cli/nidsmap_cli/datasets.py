from typing import Annotated

import typer

from nidsmap_cli import options
from nidsmap_cli.output import emit


def datasets(
    data: options.Data = None, mappings: options.Mappings = None, as_json: options.Json = False
) -> None:
    """List the mapped datasets, and which of them have data here.

    Example: nidsmap datasets --data ./data
    """
    from nidsmap.report.catalog import datasets_view
    from nidsmap.workflows.datasets import list_datasets

    workspace = options.workspace(data, mappings)
    listed = list_datasets(workspace)
    emit(as_json, {"datasets": listed}, datasets_view(listed, workspace.data))


def concepts(
    search: Annotated[
        str, typer.Argument(metavar="TEXT", help="Text in a name, family or definition.")
    ] = "",
    mappings: options.Mappings = None,
    as_json: options.Json = False,
) -> None:
    """List the vocabulary's concepts.

    Example: nidsmap concepts iat
    """
    from nidsmap.mapping.vocabulary import search_concepts
    from nidsmap.report.catalog import concepts_view

    found = search_concepts(options.workspace(mappings=mappings).catalog.vocabulary, search)
    keys = ("name", "family", "kind", "unit", "values", "about")
    described = [{key: getattr(concept, key) for key in keys} for concept in found]
    emit(as_json, {"concepts": described}, concepts_view(found))
