"""Score the suggester on bare column names of tools and datasets outside the catalogue.

python benchmarks/other_names.py [--misses] [FILE]
"""

import argparse
from collections import Counter
from pathlib import Path

import yaml

from nidsmap.authoring.suggest import Suggester
from nidsmap.authoring.suggest.forms import without_layer
from nidsmap.mapping.catalog import Catalog


def line(title: str, tally: Counter[str]) -> str:
    pairs = ("right", "have"), ("quiet", "none"), ("sure_right", "sure")
    return f"| {title} | {' | '.join(f'{tally[part]}/{tally[whole]}' for part, whole in pairs)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_suffix(".yaml"))
    parser.add_argument("--misses", action="store_true", help="list what was wrong")
    options = parser.parse_args()
    suggester, total = Suggester(Catalog()), Counter[str]()
    print("| Source | First right | Quiet | Right at 0.9 |\n|---|---|---|---|")
    for source, columns in yaml.safe_load(options.file.read_text(encoding="utf-8")).items():
        wanted = columns["have"] | dict.fromkeys(columns["none"], "")
        tally = Counter[str]()
        for name, some in suggester.suggest(list(wanted)).items():
            concept = wanted[name]
            right = (without_layer(some[0].concept) if some else "") == concept
            sure = bool(some) and some[0].score >= 0.9
            tally.update(
                have=bool(concept), right=right and bool(concept), none=not concept,
                quiet=right and not concept, sure=sure, sure_right=sure and right,
            )  # fmt: skip
            if options.misses and not right:
                said = (
                    f"{some[0].concept} {some[0].score} ({some[0].reason})" if some else "nothing"
                )
                print(f"    {name}: {concept or 'nothing'}, not {said}")
        print(line(source, tally))
        total.update(tally)
    print(line("All", total))


if __name__ == "__main__":
    main()
