"""Coverage as a Markdown or JSON file."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from nidsmap.atomic import atomic_file
from nidsmap.data.places import spare_inputs
from nidsmap.errors import NidsmapError
from nidsmap.formats import pretty_json
from nidsmap.mapping.coverage import STATES, by_family, count_states, filled_share, state
from nidsmap.report.coverage import explanation, pair_title, unused_reason
from nidsmap.report.text import plain
from nidsmap.workflows.coverage import Coverage

_EXPORT = re.compile(
    rb'\{\s*("matrix":|"format": \d+,\s*"src":)|# .*\s+(The data is synthetic\.\s+)?'
    rb"\| (family|source, by target) \|"
)


def export(
    out: Path, result: object, markdown: Callable[[], str], inputs: Iterable[Path] = ()
) -> None:
    """An export replaces only an export, and so never data, a mapping or a model's file."""
    if out.suffix.lower() not in (".json", ".md"):
        raise NidsmapError(f"Cannot tell a format from {out}.", "End its name in .json or .md.")
    content = pretty_json(result) if out.suffix.lower() == ".json" else markdown().encode()
    spare_inputs(out, inputs)
    with atomic_file(out) as draft:
        if out.exists():
            with out.open("rb") as stream:
                start = stream.read(1000)
            if start and not _EXPORT.match(start):
                raise NidsmapError(
                    f"{out} already holds something that is not an export.",
                    "Write to another file.",
                )
        draft.write_bytes(content)


def coverage_markdown(coverage: Coverage) -> str:
    return "\n\n".join(_sections(coverage)) + "\n"


def matrix_markdown(shares: Mapping[str, Mapping[str, float]]) -> str:
    rows = ([src, *(f"{share:.0%}" for share in row.values())] for src, row in shares.items())
    table = markdown_table(["source, by target", *shares], rows)
    return f"# Share of the source's fields that the target fills\n\n{table}\n"


def markdown_table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(_escaped, row)) + " |" for row in (titles, *rows)]
    return "\n".join([lines[0], "|---" * len(titles) + "|", *lines[1:]])


def _escaped(text: object) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~!#$]", r"\\\g<0>", plain(text).plain.replace("\n", " "))


def _sections(coverage: Coverage) -> Iterator[str]:
    rows = coverage.filled_rows
    for plan in coverage.plans:
        yield f"# {_escaped(pair_title(plan))}"
        if coverage.synthetic:
            yield "The data is synthetic."
        families = by_family(plan) | {"all": count_states(plan.fields)}
        yield markdown_table(
            ["family", *STATES, "filled"],
            ([name, *n.values(), f"{filled_share(n):.0%}"] for name, n in families.items()),
        )
        yield "## Source fields"
        yield markdown_table(
            ["field", "family", "match", "from the target", *(["rows filled"] if rows else [])],
            (
                [
                    f.name,
                    f.family,
                    state(f),
                    explanation(f),
                    *([f"{rows[f.name]:.0%}"] if rows else []),
                ]
                for f in plan.fields
            ),
        )
        if plan.unused:
            yield "## Target fields that no match reads"
            unused = ([f.name, f.family, unused_reason(plan, f)] for f in plan.unused)
            yield markdown_table(["field", "family", "why"], unused)
        if plan.absent:
            yield f"## Target fields that the data lacks\n\n{_escaped(', '.join(plan.absent))}"
