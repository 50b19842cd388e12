import io
import subprocess
import sys

import numpy as np
from rich.console import Console

from nidsmap.learn.evaluation.scoring import compare
from nidsmap.report.scores import comparison_view
from tests.learn.evaluation.made_up import Echo, rows_of, split_of


def shown(names, scores, split, column="x"):
    detectors = {"adapted": Echo(column), "source_only": Echo(column, history=3)}
    rows = rows_of(names, {column: np.array(scores, dtype=float)})
    console = Console(file=io.StringIO(), width=80)
    comparison = compare(detectors, rows, split, 0, without_history=True)
    console.print(comparison_view(comparison, "adapted"))
    return console.file.getvalue()


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_every_figure_stands_under_its_name_in_80_columns():
    names = ["normal", "dos", "dos", "dos", "scan", "normal", "normal", "normal", "normal"]
    scores = [0.1, 0.9, 0.9, 0.8, 0.3, 0.2, 0.2, 0.2, 0.2]
    text = shown(names, scores, split_of(9, train=[0, 1], test=range(2, 9)))
    assert "…" not in text
    assert {
        "F1 Precision Recall MCC FPR FNR Accuracy",
        "adapted 0.800 1.000 0.667 0.730 0.000 0.333 0.857",
        "constant 0.000 0.000 0.000 0.000 0.000 1.000 0.571",
        "Benign 4 0",
        "Attack 1 2",
        "scan 1 0.000 1.000",
        "Without the 1 test rows seen in training: 6 rows, 2 attacks",
        "Without history: each row scored alone",
    } <= set(squeezed(text))


def test_text_from_files_stays_text():
    label, field = "[/bold]\x1b[2J:smile:", "[red]ttl\x1b]0;x\x07"
    split = split_of(120, train=range(100), test=range(100, 120))
    text = shown(["normal", label] * 60, [0, 1] * 60, split, column=field)
    assert "[/bold]" in text and ":smile:" in text and "[red]ttl" in text
    assert "\x1b" not in text and "\x07" not in text
    assert "nearly predict the label" in text
    assert "Every test row repeats a training row" in text


def test_of_many_attack_types_the_missed_ones_are_shown():
    names = [f"type{number:02}" for number in range(40)]
    text = shown(names, [1] * 39 + [0], split_of(40, test=range(40)))
    assert "the lowest 15 of 40" in text
    assert "type39 1 0.000 1.000" in squeezed(text)


def test_one_miss_is_not_rounded_away():
    text = shown(["dos"] * 5000, [1] * 4999 + [0], split_of(5000, test=range(5000)))
    assert "adapted >0.999 1.000 >0.999 0.000 0.000 <0.001 >0.999" in squeezed(text)


def test_showing_scores_loads_no_heavy_library():
    code = (
        "import sys, nidsmap.report.scores, nidsmap.learn.evaluation.budget;"
        "print({'numpy', 'polars', 'torch'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
