import runpy
from collections import Counter
from pathlib import Path

from nidsmap.authoring.suggest import Suggester
from nidsmap.mapping.catalog import Catalog

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "suggestions.py"


def test_left_out_datasets_get_their_concepts_back(shared):
    benchmark, catalog, tally = runpy.run_path(str(BENCHMARK)), Catalog(), Counter()
    for name, task in benchmark["widest_tasks"](catalog, shared / "data").items():
        suggester = Suggester(catalog, benchmark["relatives"](catalog, name))
        found = suggester.suggest(list(task.fields), task.cells.to_dict())
        tally += benchmark["count"](task, {name: some[0] for name, some in found.items() if some})
    assert tally["have"] > 400
    assert tally["right"] >= 0.9 * tally["have"]
    assert tally["quiet"] >= 0.8 * tally["none"]
    assert tally["sure_right"] >= 0.97 * tally["sure"]
