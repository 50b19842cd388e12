from dataclasses import replace

import msgspec
import pytest

from nidsmap.learn.tabular.settings import MODELS
from nidsmap.workflows import study as frame
from nidsmap.workflows.studies import zero_shot
from nidsmap.workflows.studies.zero_shot_paper import read_experiment
from nidsmap.workflows.study import Cell, Study, Terms, run_study
from nidsmap.workflows.study_results import Heading, StudyTable
from nidsmap.workflows.workspace import Workspace
from tests.report.pages import read_page
from tests.workflows.three_classes import house_rows, make_workspace
from tests.workflows.two_networks import save


class Squares:
    """A study that notes what it measures, and can be interrupted."""

    def __init__(self, home):
        self.terms, self.measured, self.stop_at = Terms(Workspace(home=home)), [], None

    def run(self, *numbers, **terms):
        self.measured = []
        cells = [Cell(f"cell {at}", n, self._square(n)) for at, n in enumerate(numbers)]
        design = Study("Squares", int, cells, self._tables, False, lambda values: [])
        return run_study("squares", design, replace(self.terms, **terms))[0]

    def _square(self, number):
        def measure(progress):
            if number == self.stop_at:
                raise KeyboardInterrupt
            self.measured.append(number)
            return number**2

        return measure

    def _tables(self, values):
        return [StudyTable("All", [Heading("Square", "d")], [[n] for n in values.values()])]


def test_an_interrupted_study_resumes(tmp_path):
    squares = Squares(tmp_path)
    squares.stop_at = 3
    with pytest.raises(KeyboardInterrupt):
        squares.run(0, 2, 3)
    squares.stop_at = None
    result = squares.run(0, 2, 3)
    assert (squares.measured, result.reused) == ([3], ["cell 0", "cell 1"])
    assert result.tables[0].rows == [[0], [4], [9]]


def test_a_stale_or_damaged_cell_is_measured_again(tmp_path, monkeypatch):
    squares = Squares(tmp_path)
    squares.run(1, 2)
    assert squares.run(1, 5).reused == ["cell 0"]
    assert not squares.run(1, 2, seed=1).reused
    assert not squares.run(1, 2, row_budget=100).reused
    for text in ('{"format": 1, "na', '{"format": 1, "name": "", "value": "text"}'):
        for path in tmp_path.glob("studies/squares/cells/*"):
            path.write_text(text)
        assert squares.run(1, 2).cells == {"cell 0": 1, "cell 1": 4}
    monkeypatch.setitem(frame.versions(), "code", "edited")
    assert not squares.run(1, 2).reused


def test_the_published_figures_agree_with_each_other():
    for target in read_experiment().targets:
        rows = target.published.rows
        assert (list(rows), tuple(target.published.models)) == (target.classes, MODELS)
        for model in target.published.models.values():
            for precision, recall, f1 in model.classes.values():
                assert f1 * (precision + recall) == pytest.approx(2 * precision * recall, abs=0.02)
            assert all(sum(counts) == rows[name] for name, counts in model.confusion.items())


def made_up_experiment():
    """The paper's balanced target, on the made-up pair."""
    paper = read_experiment()
    target = msgspec.structs.replace(paper.targets[1], dataset="House")
    return msgspec.structs.replace(paper, source="Clinic", labels=5, targets=[target])


def test_the_zero_shot_study_merges_balances_and_prints_both_figures(
    nidsmap, tmp_path, monkeypatch
):
    place = make_workspace(tmp_path)
    save(house_rows({"ok": 90, "swarm": 70, "scan": 40, "bot": 9}), place.data / "House/week.csv")
    monkeypatch.setattr(zero_shot, "read_experiment", made_up_experiment)
    monkeypatch.setenv("COLUMNS", "80")
    result = nidsmap("study", "zero-shot", "--json").json()

    cell = result["cells"]["House/paper/xgboost"]
    assert cell["rows"]["test"] == {"Benign": 40, "DoS": 40, "Recon": 40}
    assert cell["rows"]["source"] == {"Benign": 150, "DoS": 160, "Recon": 110}
    assert cell["target_left_out"] == {"Benign": 50, "Botnet": 9, "DoS": 30}
    overall = {row[0]: row[1:5] for row in result["tables"][1]["rows"]}
    card = cell["result"]["scores"]["xgboost"]
    assert overall["xgboost"] == [card["accuracy"], 0.333, card["macro_f1"], 0.167]
    assert overall["constant"] == pytest.approx([1 / 3, None, 1 / 6, None])
    assert all(len(row) == len(t["columns"]) for t in result["tables"] for row in t["rows"])

    printed = nidsmap("study", "zero-shot", "--html", "page.html").out
    assert read_page((tmp_path / "page.html").read_text(encoding="utf-8")).all(kind="key")
    assert "10 cells, 10 from an earlier run" in printed
    assert "DDoS is counted as DoS" in printed
    assert max(map(len, printed.splitlines())) <= 80


def test_new_rows_or_a_new_mapping_make_the_zero_shot_cells_stale(tmp_path):
    place = make_workspace(tmp_path)

    def inputs():
        design = zero_shot.design(Terms(replace(place)), made_up_experiment())
        return msgspec.json.encode(design.cells[-1].inputs)

    seen = [inputs(), inputs()]
    save(house_rows(seed=7), place.data / "House/week.csv")
    seen.append(inputs())
    mapping = place.mappings / "house.yaml"
    mapping.write_text(mapping.read_text().replace("unit: ms", "unit: us"))
    seen.append(inputs())
    assert seen[0] == seen[1]
    assert len(set(seen)) == 3


def test_an_unknown_study_and_missing_data_are_explained(nidsmap):
    assert "Did you mean `zero-shot`?" in nidsmap("study", "zeroshot").err
    missing = nidsmap("study", "zero-shot")
    assert missing.status == 1
    assert "CICIoMT2024" in missing.err
