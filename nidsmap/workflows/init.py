"""Write the first draft of a mapping for data that has none."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nidsmap.atomic import atomic_file
from nidsmap.authoring.draft import Draft, Drafter
from nidsmap.authoring.draft_fields import DraftField
from nidsmap.authoring.profile import profile
from nidsmap.data.files import DataFile, open_files
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog, default_folder
from nidsmap.mapping.index import BUILT_IN, MAX_BYTES
from nidsmap.progress import Progress, silent
from nidsmap.workflows.workspace import Workspace

_NAME = re.compile(r"[^\W_][\w .+-]{0,99}(?<! )")


@dataclass(frozen=True)
class Drafted:
    name: str
    data: Path
    out: Path
    draft: Draft
    files: tuple[DataFile, ...]  # as the draft reads them
    sampled: int
    extends: str | None

    @property
    def label_columns(self) -> list[str]:
        labels = (file.layout.label for file in self.files if file.labelled)
        return [*dict.fromkeys(name for label in labels if label for name in label.columns)]

    @property
    def class_rows(self) -> Counter[str]:
        return sum((label.rows for label in self.draft.labels), Counter())

    def as_dict(self) -> dict[str, Any]:
        known, layouts = self.draft.known, {f.layout.name: f.layout for f in self.files}
        return {
            "name": self.name,
            "out": str(self.out),
            "files": len(self.files),
            "sampled_rows": self.sampled,
            "extends": self.extends,
            "known_layout": known and {"dataset": known.dataset, "layout": known.name},
            "layouts": [
                {"name": name, "row": each.row, "order": each.order, "time": each.time or None}
                for name, each in layouts.items()
            ],
            "label": {"from": self.label_columns, "rows": dict(self.class_rows)},
            "fields": [_field_dict(field) for field in self.draft.fields],
            "warnings": self.draft.doubts,
        }


def init(
    workspace: Workspace,
    data: Path,
    name: str,
    *,
    out: Path | None = None,
    extends: str | None = None,
    accept: float | None = None,
    override: bool = False,
    progress: Progress = silent,
) -> Drafted:
    folder = workspace.mappings or default_folder()
    lookup = folder if folder.exists() else BUILT_IN
    catalog, out = Catalog(lookup), out or folder / f"{name}.yaml"
    _check_name(catalog, name, override)
    _check_out(out)
    parent = catalog.dataset(extends) if extends else None
    if parent and catalog.find(name) in map(catalog.find, (parent.name, *parent.ancestors)):
        raise NidsmapError(f"{name} cannot extend itself.", "Give it a name of its own.")
    sample = profile(data, progress)
    progress("Drafting", 0, None)
    drafter = Drafter(catalog, sample, name, accept)
    draft = drafter.extending(parent) if parent else drafter.fresh()
    content = draft.text.encode()
    if len(content) > MAX_BYTES:
        raise NidsmapError(
            f"The draft would be larger than {MAX_BYTES:,} bytes, the limit for a mapping.",
            "Keep fewer columns, or fewer distinct labels.",
        )
    # Nothing is written unless the draft compiles and its files open with it.
    files = open_files(data, Catalog(lookup, drafts={out: draft.text}).dataset(name))
    with atomic_file(out, new=True) as written:
        written.write_bytes(content)
    return Drafted(
        name, data, out, draft, files, sample.samples[-1].stop, parent.name if parent else None
    )


def _check_name(catalog: Catalog, name: str, override: bool) -> None:
    if not _NAME.fullmatch(name):
        raise NidsmapError(
            f"{name!r} cannot be a dataset's name.",
            "Start with a letter or a digit, and use up to 100 letters, digits, spaces and . + - _",
        )
    if (file := catalog.find(name)) is None:
        return
    if not file.built_in:
        raise NidsmapError(
            f"{file.path} already describes {file.subject[0]}.",
            "Edit that file, move it away, or choose another --name.",
        )
    if not override:
        raise NidsmapError(
            f"{file.subject[0]} is a built-in dataset, and a draft of that name would hide it.",
            f"Use it as it is with --tgt {file.subject[0]}, or choose another --name (with "
            f"--extends {file.subject[0]} to build on it). --override hides it on purpose.",
        )


def _check_out(out: Path) -> None:
    if out.suffix.lower() not in (".yaml", ".yml") or out.name.startswith("."):
        raise NidsmapError(
            f"{out} would not be found as a mapping.", "Name a visible file that ends in .yaml."
        )
    if out.exists() or out.is_symlink():
        raise NidsmapError(f"{out} already exists.", "Move it away, or choose another with --out.")


def _field_dict(field: DraftField) -> dict[str, Any]:
    return {
        "name": field.column.name,
        "family": field.family,
        "type": field.column.kind,
        "accepted": field.accepted,
        "inherited": field.inherited,
        "suggestions": [
            {
                "concept": each.concept,
                "score": each.score,
                "match": each.match,
                "unit": each.unit,
                "unit_known": each.unit_known,
                "reason": each.reason,
            }
            for each in field.suggestions
        ],
    }
