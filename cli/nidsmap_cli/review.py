"""`nidsmap review`"""

import sys

import typer

from nidsmap.errors import NidsmapError
from nidsmap_cli import options


def review(
    context: typer.Context,
    src: options.MaybeSrc = None,
    tgt: options.MaybeTgt = None,
    src_data: options.SrcData = None,
    tgt_data: options.TgtData = None,
    data: options.Data = None,
    mappings: options.Mappings = None,
    home: options.Home = None,
) -> None:
    """Decide unmapped fields and browse results, in a full-screen interface.

    Two names open their pair, one name that dataset alone, and none the matrix of all pairs.

    Example: nidsmap review --src CICIDS2017 --tgt AWID3
    """
    if (src_data and not src) or (tgt_data and not tgt):
        context.fail("--src-data needs --src, and --tgt-data needs --tgt.")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise NidsmapError(
            "`nidsmap review` needs a terminal, and its input or output is not one.",
            "In a script, use `nidsmap coverage` or `nidsmap check`.",
        )

    from nidsmap_tui.app import ReviewApp

    app = ReviewApp(options.workspace(data, mappings, home), src, tgt, src_data, tgt_data)
    app.run()
    raise typer.Exit(app.return_code or 0)
