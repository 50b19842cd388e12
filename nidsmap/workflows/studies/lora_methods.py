"""`study lora-methods`: LoRA, head-only and full fine-tuning, and what each costs."""

from nidsmap.learn.sequence.settings import Method
from nidsmap.workflows.studies.lora_bench import Bench, Trial, Values
from nidsmap.workflows.studies.lora_columns import CONSTANT, PAIR, WEIGHTED, ours, papers
from nidsmap.workflows.studies.lora_paper import Experiment, Measured, Pair, read_experiment
from nidsmap.workflows.study import Study, Terms
from nidsmap.workflows.study_results import Entry, Heading, HeatMap, StudyTable

_COST_NOTES = [
    "As in the paper, the share is of the network with LoRA attached.",
    "Our times are CPU time. A frozen backbone runs once, inside that time; the paper runs it in "
    "every epoch, on a GPU. Compare methods with each other, and not with the paper.",
    "Our memory is the peak of the tensors while adapting, and our latency is for one test row, "
    "scored in batches, where equal windows run once. The paper defines neither.",
]


def design(terms: Terms, experiment: Experiment | None = None) -> Study[Measured]:
    bench = Bench(terms, experiment or read_experiment())
    trials = {
        _name(row, row.method): Trial(row, settings=bench.schedule.adapter(row.method), costed=True)
        for row in bench.experiment.methods
    }
    return bench.study("LoRA against head-only and full fine-tuning, on an LSTM", trials, _tables)


def _name(pair: Pair, method: Method) -> str:
    return f"{pair.name}/{method}"


def _tables(bench: Bench, values: Values) -> list[StudyTable]:
    scores: list[list[Entry]] = []
    costs: list[list[Entry]] = []
    for row in bench.experiment.methods:
        value = values[_name(row, row.method)]
        card, cost, lora = value.scores, value.cost, values[_name(row, "lora")].cost
        assert cost and lora
        ours_first = card.recall, card.f1, value.constant.f1, card.mcc, card.accuracy
        scores.append([row.name, row.method, *ours_first, card.weighted.f1, row.recall, row.f1])
        percent = 100 * cost.parameters["trainable"] / lora.parameters["total"]
        costs.append(
            [
                *(row.name, row.method, percent, row.trainable_percent),
                *(cost.seconds, row.seconds, cost.megabytes, row.megabytes),
                *(cost.latency_ms, row.latency_ms),
            ]
        )
    first = [PAIR, Heading("Method")]
    measured = ours("Attack recall", "Attack F1", "Const. F1", "MCC", "Acc.", "Wtd F1")
    paired = [
        heading
        for title, unit, form in (
            ("Trained %", "%", ".2f"),
            ("CPU s", "s", ",.0f"),
            ("MB", "MB", ",.0f"),
            ("ms", "ms", ".2f"),
        )
        for heading in ours(title, form=form) + papers(unit, form=form)
    ]
    notes = [str(bench.schedule), WEIGHTED, CONSTANT]
    return [
        StudyTable("Scores", first + measured + papers("recall", "F1"), scores, notes, HeatMap()),
        StudyTable("Cost", first + paired, costs, _COST_NOTES),
    ]
