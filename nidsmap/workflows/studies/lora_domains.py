"""`study lora-domains`: every source on every target, before and after LoRA."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from nidsmap.learn.evaluation.results import Scorecard
from nidsmap.learn.sequence.settings import Backbone, adapt_settings
from nidsmap.workflows.studies.lora_bench import Bench, Trial, Values
from nidsmap.workflows.studies.lora_columns import CONSTANT, PAIR, WEIGHTED, ours, papers
from nidsmap.workflows.studies.lora_paper import (
    Experiment,
    Measured,
    Pair,
    PublishedScores,
    read_experiment,
)
from nidsmap.workflows.study import Study, Terms
from nidsmap.workflows.study_results import Entry, Heading, HeatMap, StudyTable

BEFORE, AFTER, SLOW = "before LoRA", "after LoRA", "after LoRA at the paper's rate"


def design(terms: Terms, experiment: Experiment | None = None) -> Study[Measured]:
    bench = Bench(terms, experiment or read_experiment())
    stages = {BEFORE: None, AFTER: bench.schedule.adapter()}
    if not terms.unabridged:  # shows what the cut in steps would do without the higher rate
        stages[SLOW] = bench.schedule.adapter(rate=adapt_settings("paper").rate)
    trials = {
        _name(backbone, pair, stage): Trial(pair, backbone, settings)
        for backbone, pairs in bench.experiment.before.items()
        for pair in pairs
        for stage, settings in stages.items()
        if stage == BEFORE or pair.source != pair.target
    }
    return bench.study("Cross-domain detection before and after LoRA", trials, _tables)


def _name(backbone: Backbone, pair: Pair, stage: str) -> str:
    return f"{backbone}/{pair.name}/{stage}"


def _tables(bench: Bench, values: Values) -> list[StudyTable]:
    stages = {BEFORE: bench.experiment.before, AFTER: bench.experiment.after}
    return [
        _means(bench, values),
        *(
            _stage(values, backbone, stage, pairs)
            for stage, published in stages.items()
            for backbone, pairs in published.items()
        ),
    ]


def _means(bench: Bench, values: Values) -> StudyTable:
    def mean(cards: Sequence[Scorecard]) -> Iterable[float]:
        return map(
            fmean, zip(*((c.recall, c.f1, c.mcc, c.weighted.f1) for c in cards), strict=True)
        )

    rows: list[list[Entry]] = []
    for backbone, after in bench.experiment.after.items():
        before = [pair for pair in bench.experiment.before[backbone] if pair.source != pair.target]
        for stage, pairs in {BEFORE: before, AFTER: after, SLOW: after}.items():
            if _name(backbone, pairs[0], stage) in values:
                cards = [values[_name(backbone, pair, stage)].scores for pair in pairs]
                paper = fmean(pair.f1 for pair in pairs)
                rows.append([f"{backbone.upper()} {stage}", *mean(cards), paper])
    constants = [value.constant for name, value in values.items() if name.endswith(AFTER)]
    rows.append(["Constant", *mean(constants), None])
    return StudyTable(
        "Means over the cross-domain pairs",
        [Heading("Model"), *ours("Attack recall", "Attack F1", "MCC", "Wtd F1"), *papers("F1")],
        rows,
        [str(bench.schedule), WEIGHTED, CONSTANT],
    )


def _stage(
    values: Values, backbone: Backbone, stage: str, pairs: Sequence[PublishedScores]
) -> StudyTable:
    def figures(card: Scorecard) -> list[float]:
        return [card.recall, card.f1, card.mcc, card.accuracy, card.weighted.f1]

    rows: list[list[Entry]] = []
    constants = {}
    for pair in pairs:
        value = values[_name(backbone, pair, stage)]
        published = pair.accuracy, pair.recall, pair.f1
        rows.append([pair.name, value.fields, *figures(value.scores), *published])
        constants[pair.target] = value.constant
    rows += [
        [f"Constant on {target}", None, *figures(card), None, None, None]
        for target, card in constants.items()
    ]
    measured = ours("Attack recall", "Attack F1", "MCC", "Acc.", "Wtd F1")
    return StudyTable(
        f"{backbone.upper()} {stage}",
        [PAIR, Heading("Fields", "d"), *measured, *papers("acc.", "recall", "F1")],
        rows,
        chart=HeatMap(list(range(2, 10)), scale=(0, 1)),
    )
