"""Keep an output from harming the data that it is made from. Nothing heavy loads here."""

import os
from collections.abc import Iterable
from pathlib import Path

from nidsmap.data.sources import is_passed_over, searched_paths
from nidsmap.errors import NidsmapError


def spare_inputs(out: Path, inputs: Iterable[Path]) -> None:
    """Refuse any place where `out` would replace an input, or be read as one next time."""
    real = Path(os.path.realpath(out))
    places = (real, Path(os.path.realpath(out.parent)) / out.name)
    for given in filter(Path.exists, dict.fromkeys(inputs)):
        # Links within a data folder lead to inputs that lie elsewhere.
        for path in searched_paths(given):
            if path.is_dir():
                folder = path.resolve()
                inside = (p.relative_to(folder) for p in places if folder in p.parents)
                if not all(map(is_passed_over, inside)):
                    raise NidsmapError(
                        f"{out} is inside the data folder {given}, and would be read as data "
                        "next time.",
                        "Write it outside that folder.",
                    )
            elif out.exists() and path.exists() and out.samefile(path):
                raise NidsmapError(f"{out} is one of the inputs.", "Write to another file.")
    if out.exists() and real.suffix.lower() != out.suffix.lower():
        raise NidsmapError(
            f"{out} is a link to {real}, which is another kind of file.", "Write to another file."
        )
