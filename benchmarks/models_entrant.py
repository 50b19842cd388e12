"""One entrant in a race of `models.py`: read rows, do one job, and print its times and scores.

python benchmarks/models_entrant.py ours|stock train|adapt|predict MODEL DATA EPOCHS
"""

import json
import sys
import time
from pathlib import Path

import models_stock as stock
import numpy as np
import torch
from models_data import DATASET

from nidsmap.learn.detector import Probabilities
from nidsmap.learn.rows import Index, Rows, Split
from nidsmap.learn.sequence.adaptation import adapt
from nidsmap.learn.sequence.encoding import Widen, fit_backbone_columns
from nidsmap.learn.sequence.examples import make_course
from nidsmap.learn.sequence.models import SourceModel
from nidsmap.learn.sequence.network import Network
from nidsmap.learn.sequence.saving import load_source
from nidsmap.learn.sequence.settings import adapt_settings, train_settings
from nidsmap.learn.sequence.training import train_source
from nidsmap.mapping.index import BUILT_IN
from nidsmap.progress import silent
from nidsmap.workflows.contents import WEIGHTS
from nidsmap.workflows.drawing import ROW_BUDGET
from nidsmap.workflows.train import source_lesson
from nidsmap.workflows.workspace import Workspace


def ours(job: str, source: SourceModel, rows: Rows, split: Split, epochs: int) -> Probabilities:
    if job == "predict":
        return source.score(rows, np.arange(len(rows)), rows.segment)
    if job == "train":
        trained = train_source(rows, split, train_settings("paper", epochs=epochs), device="cpu")
        return trained.score(rows, split.test, split.block)
    adapted = adapt(source, rows, split, adapt_settings("paper", epochs=epochs), device="cpu")
    return adapted.score(rows, split.test, split.block)


def plain(job: str, source: SourceModel, rows: Rows, split: Split, epochs: int) -> Probabilities:
    training = train_settings("paper", epochs=epochs)
    adapting = adapt_settings("paper", epochs=epochs)
    if job == "train":
        columns = fit_backbone_columns(rows.aligned[split.train], training.scaling)
        torch.manual_seed(training.seed)
        source = SourceModel(training, columns, Network(Widen(columns).width, training), 0.5, [])
    windows = source.windows(rows, rows.segment if job == "predict" else split.block)
    widen = Widen(source.columns)

    def inputs(index: Index) -> torch.Tensor:
        return widen.forward(torch.from_numpy(windows.gather(index)))

    if job == "adapt":
        model = stock.with_lora(source.network, source.settings, adapting)
    else:
        model = stock.Stock(source.network, source.settings)
    if job == "predict":
        return stock.score(model, inputs, np.arange(len(rows))).numpy()
    settings = adapting if job == "adapt" else training
    learnt = make_course(rows, split, windows.keys, settings).train.row
    stock.fit(model, inputs, rows, learnt, split.validation, settings)
    return stock.score(model, inputs, split.test).numpy()


def main(entrant: str, job: str, model: str, data: str, epochs: str) -> None:
    workspace = Workspace(Path(data), BUILT_IN, Path(model))
    lesson = source_lesson(
        workspace, DATASET, Path(data), train_settings("paper"), ROW_BUDGET, silent
    )
    given = load_source(Path(model) / WEIGHTS, "cpu"), lesson.rows, lesson.split
    wall, cpu = time.perf_counter(), time.process_time()
    scores = {"ours": ours, "stock": plain}[entrant](job, *given, int(epochs))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(json.dumps({"wall": wall, "cpu": cpu, "scores": scores.tolist()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
