"""`study lora-labels`: LoRA with a share of the target's labels, over several draws."""

from collections.abc import Callable
from operator import attrgetter
from statistics import fmean, stdev

from nidsmap.learn.evaluation.budget import Budget
from nidsmap.workflows.studies.lora_bench import Bench, Trial, Values
from nidsmap.workflows.studies.lora_columns import CONSTANT, PAIR, WEIGHTED, ours, papers
from nidsmap.workflows.studies.lora_paper import Experiment, Measured, Pair, read_experiment
from nidsmap.workflows.study import Study, Terms
from nidsmap.workflows.study_results import Curve, Entry, Heading, StudyTable


def design(terms: Terms, experiment: Experiment | None = None) -> Study[Measured]:
    bench = Bench(terms, experiment := experiment or read_experiment())
    trials = {
        _name(pair, share, draw): Trial(
            pair, settings=bench.schedule.adapter(draw=draw), labels=Budget(share=share)
        )
        for pair in experiment.labels
        for share in experiment.shares
        for draw in range(experiment.draws)
    }
    return bench.study("LoRA with a share of the labels, on an LSTM", trials, _tables)


def _name(pair: Pair, share: float, draw: int) -> str:
    return f"{pair.name}/{Budget(share=share)}/draw {draw + 1}"


def _tables(bench: Bench, values: Values) -> list[StudyTable]:
    draws = (
        f"Mean and standard deviation (SD) of {bench.experiment.draws} draws. A draw deals the "
        "labels and the test rows anew, and tests every share on the same rows."
    )
    notes = [str(bench.schedule), draws, WEIGHTED, CONSTANT]
    return [_table(bench, values, "F1", notes), _table(bench, values, "Recall", [])]


def _table(bench: Bench, values: Values, title: str, notes: list[str]) -> StudyTable:
    experiment, figure = bench.experiment, attrgetter(title.lower())

    def spread(cells: list[Measured], read: Callable[[Measured], object]) -> tuple[float, float]:
        found = [figure(read(value)) for value in cells]
        return fmean(found), stdev(found)

    rows: list[list[Entry]] = []
    for pair in experiment.labels:
        for share, published in zip(experiment.shares, figure(pair), strict=True):
            cells = [values[_name(pair, share, draw)] for draw in range(experiment.draws)]
            rows.append(
                [
                    pair.name,
                    str(Budget(share=share)),
                    round(fmean(value.labels for value in cells)),
                    *spread(cells, lambda value: value.scores),
                    spread(cells, lambda value: value.constant)[0],
                    *spread(cells, lambda value: value.scores.weighted),
                    *published,
                ]
            )
    columns = [PAIR, Heading("Share"), Heading("Labels", ",d")]
    columns += ours("Attack", "SD", "Const.", "Wtd", "Wtd SD") + papers("mean", "SD")
    curve = Curve(x=1, columns=[3, 5, 6, 8], spreads={3: 4, 6: 7, 8: 9}, panels=0, measure=title)
    return StudyTable(title, columns, rows, notes, curve)
