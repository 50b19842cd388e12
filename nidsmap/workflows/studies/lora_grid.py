"""`study lora-grid`: every rank with every alpha."""

from statistics import fmean

from nidsmap.workflows.studies.lora_bench import Bench, Trial, Values
from nidsmap.workflows.studies.lora_columns import CONSTANT, PAIR, WEIGHTED, ours, papers
from nidsmap.workflows.studies.lora_paper import Experiment, Measured, Pair, read_experiment
from nidsmap.workflows.study import Study, Terms
from nidsmap.workflows.study_results import Entry, Heading, HeatMap, StudyTable


def design(terms: Terms, experiment: Experiment | None = None) -> Study[Measured]:
    bench = Bench(terms, experiment := experiment or read_experiment())
    trials = {
        _name(pair, rank, alpha): Trial(
            pair, settings=bench.schedule.adapter(rank=rank, alpha=alpha)
        )
        for pair in experiment.labels
        for rank in experiment.ranks
        for alpha in experiment.alphas
    }
    return bench.study("LoRA's rank and alpha, on an LSTM", trials, _tables)


def _name(pair: Pair, rank: int, alpha: int) -> str:
    return f"{pair.name}/rank {rank}/alpha {alpha}"


def _tables(bench: Bench, values: Values) -> list[StudyTable]:
    experiment, usual = bench.experiment, bench.schedule.adapter()
    pairs, ranks, alphas = experiment.labels, experiment.ranks, experiment.alphas
    published = {pair.name: pair.f1 for pair in experiment.after["lstm"]}

    def figures(over: list[Pair], rank: int) -> list[Entry]:
        cells = [[values[_name(pair, rank, alpha)] for pair in over] for alpha in alphas]
        return [
            rank,
            *(fmean(value.scores.f1 for value in column) for column in cells),
            fmean(value.constant.f1 for value in cells[0]),
            *(fmean(value.scores.weighted.f1 for value in column) for column in cells),
            fmean(published[pair.name] for pair in over) if rank == usual.rank else None,
        ]

    columns = [
        Heading("Rank", "d"),
        *ours(*(f"Attack F1 a={alpha}" for alpha in alphas), "Const. F1"),
        *ours(*(f"Wtd F1 a={alpha}" for alpha in alphas)),
        *papers(f"F1 a={usual.alpha:g}"),
    ]
    drawn = (
        "a is alpha. The paper draws its grid without figures, and finds no setting best "
        "everywhere; the one figure here is from its Table 5."
    )
    shaded = range(1, len(alphas) + 1)
    return [
        StudyTable(
            "Means over the pairs",
            columns,
            [figures(list(pairs), rank) for rank in ranks],
            [str(bench.schedule), drawn, WEIGHTED, CONSTANT],
            HeatMap(list(shaded)),
        ),
        StudyTable(
            "Each pair",
            [PAIR, *columns],
            [[pair.name, *figures([pair], rank)] for pair in pairs for rank in ranks],
            chart=HeatMap([place + 1 for place in shaded]),
        ),
    ]
