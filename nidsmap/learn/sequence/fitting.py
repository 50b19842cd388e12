"""The one training loop, for source networks and adapters alike."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from nidsmap.errors import NidsmapError
from nidsmap.learn.evaluation.thresholds import UNINFORMED
from nidsmap.learn.rows import Index
from nidsmap.learn.sequence import checkpoint as saved
from nidsmap.learn.sequence.checkpoint import Checkpoint, Curve, Standing, State
from nidsmap.learn.sequence.examples import Course, Examples
from nidsmap.learn.sequence.optimiser import Optimiser
from nidsmap.learn.sequence.settings import FitSettings
from nidsmap.learn.sequence.validation import Verdict, judge
from nidsmap.progress import Progress

Module = TypeVar("Module", bound=nn.Module)

SCORING_BATCH = 1024
MOST_PASSES = 8  # over a handful of examples, in an epoch that is counted in steps
WATCHED = 8192  # most validation examples that are scored after every epoch


@dataclass(frozen=True)
class Task(Generic[Module]):
    name: str
    build: Callable[[], Module]
    logits: Callable[[Module, Index], Tensor]  # of the given rows
    device: torch.device
    checkpoint: Checkpoint | None = None


@dataclass(frozen=True)
class Fitted(Generic[Module]):
    module: Module
    threshold: float
    curve: Curve


def in_batches(compute: Callable[[Index], Tensor], index: Index) -> Tensor:
    """One tensor takes the results: small ones kept between large ones would pin the heap."""
    with torch.no_grad():
        first = compute(index[:SCORING_BATCH])
        results = first.new_empty(len(index), *first.shape[1:])
        results[:SCORING_BATCH] = first
        for start in range(SCORING_BATCH, len(index), SCORING_BATCH):
            results[start : start + SCORING_BATCH] = compute(index[start : start + SCORING_BATCH])
    return results


def fit(
    task: Task[Module], course: Course, settings: FitSettings, progress: Progress
) -> Fitted[Module]:
    """Train, and keep the epoch that does best on examples that it did not learn from.

    Without validation examples, one more module a fold trains in step and is judged in its place.
    """
    validation = course.validation
    with torch.random.fork_rng(devices=[task.device] if task.device.type == "cuda" else []):
        torch.manual_seed(settings.seed)
        main = _Learner(task, course.train, settings)
        if len(validation):
            drawn = np.random.default_rng(settings.seed).permutation(len(validation))
            # Epochs of bounded length get a bounded check too.
            watched = np.sort(drawn[: WATCHED if settings.epoch_steps else None])
            judges = [(main, validation[watched])]
        else:
            judges = [(_Learner(task, train, settings), held) for train, held in course.folds]
        curve, verdict = _run(main, judges, settings, progress)
    if len(validation) > WATCHED and settings.threshold is None:
        verdict = judge([main.answer(validation)], None)
    threshold = verdict.threshold if verdict else settings.threshold or UNINFORMED
    return Fitted(main.result, threshold, curve)


class _Learner(Generic[Module]):
    """A module in training. `result` is the running average of its weights."""

    def __init__(self, task: Task[Module], examples: Examples, settings: FitSettings) -> None:
        self.task, self._examples, self._settings = task, examples, settings
        self._module = task.build().to(task.device).train()
        self._weights = list(self._module.parameters())
        # Moving the copy packs its recurrent weights into one buffer again, as cuDNN wants.
        self.result = copy.deepcopy(self._module).to(task.device).eval().requires_grad_(False)
        self._averages = list(self.result.parameters())
        self._optimiser = Optimiser(self._module, settings)
        self._random = np.random.default_rng(settings.seed)
        self._batches = self._endless_batches()
        self._steps = 0

    def _one_pass(self) -> list[Index]:
        # Batch normalisation cannot train on a batch of one.
        order = self._random.permutation(len(self._examples))
        return [part for part in _parts(order, self._settings.batch) if len(part) > 1]

    def _endless_batches(self) -> Iterator[Index]:
        while True:
            yield from self._one_pass()

    def _next_epoch(self) -> list[Index]:
        if (steps := self._settings.epoch_steps) is None:
            return self._one_pass()
        enough = MOST_PASSES * ceil(len(self._examples) / self._settings.batch)
        return list(islice(self._batches, min(steps, enough)))

    def state(self) -> State:
        weights = {"live": self._module.state_dict(), "result": self.result.state_dict()}
        return saved.joined(**weights, optimiser=self._optimiser.state_dict())

    def restore(self, state: State, epochs: int) -> None:
        self._module.load_state_dict(saved.part_of(state, "live"))
        self.result.load_state_dict(saved.part_of(state, "result"))
        self._optimiser.load_state_dict(saved.part_of(state, "optimiser"))
        # The seed settles the batches, so drawing them again finds the place.
        self._steps = sum(len(self._next_epoch()) for _ in range(epochs))

    def epoch(self) -> float:
        batches = self._next_epoch()
        loss = float(torch.stack([self._step(self._examples[part]) for part in batches]).mean())
        if not np.isfinite(loss):
            raise NidsmapError("Training diverged.", "Use a lower learning rate.")
        for kept, live in zip(self.result.buffers(), self._module.buffers(), strict=True):
            kept.copy_(live)
        return loss

    def _step(self, batch: Examples) -> Tensor:
        label, weight = (
            torch.from_numpy(values).to(self.task.device) for values in (batch.label, batch.weight)
        )
        logits = self.task.logits(self._module, batch.row)
        loss = (nn.functional.cross_entropy(logits, label, reduction="none") * weight).mean()
        self._optimiser.lower(loss)
        self._steps += 1
        share = max(1 - self._settings.average, 1 / self._steps)
        for kept, live in zip(self._averages, self._weights, strict=True):
            kept.lerp_(live.detach(), share)
        return loss.detach()

    def answer(self, examples: Examples) -> tuple[Tensor, Examples]:
        return in_batches(lambda rows: self.task.logits(self.result, rows), examples.row), examples


def _run(
    main: _Learner[Module],
    judges: list[tuple[_Learner[Module], Examples]],
    settings: FitSettings,
    progress: Progress,
) -> tuple[Curve, Verdict | None]:
    """Leave `main.result` at its best epoch; return the curve and that epoch's validation."""
    task, checkpoint = main.task, main.task.checkpoint
    learners = [main, *(learner for learner, _ in judges if learner is not main)]
    now, best_state = _resumed(learners)
    curve = now.curve
    progress(task.name, len(curve), settings.epochs)
    while len(curve) < settings.epochs and len(curve) - now.best_epoch != settings.patience:
        epoch = len(curve) + 1
        loss, *_ = [learner.epoch() for learner in learners]
        answers = [learner.answer(examples) for learner, examples in judges]
        verdict = judge(answers, settings.threshold) if answers else None
        curve.append(
            {
                "epoch": epoch,
                "train_loss": loss,
                "validation_loss": verdict.loss if verdict else None,
                "validation_f1": verdict.f1 if verdict else None,
            }
        )
        # With nothing to judge by, the latest epoch is the best.
        merit = {"loss": -verdict.loss, "f1": verdict.f1}[settings.select] if verdict else epoch
        if merit > now.best_merit or epoch == 1:
            now.best_merit, now.best_epoch, now.best_verdict = merit, epoch, verdict
            best_state = copy.deepcopy(main.result.state_dict())
        if checkpoint and checkpoint.due:
            states = {str(at): learner.state() for at, learner in enumerate(learners)}
            random = saved.generator_state(task.device)
            checkpoint.write(now, saved.joined(**states, best=best_state, random=random))
        progress(task.name, epoch, settings.epochs)
    progress(task.name, settings.epochs, settings.epochs)
    main.result.load_state_dict(best_state)
    return [each | {"kept": each["epoch"] == now.best_epoch} for each in curve], now.best_verdict


def _resumed(learners: list[_Learner[Module]]) -> tuple[Standing, State]:
    """Put the learners where a checkpoint left them; also return the best epoch's weights."""
    task = learners[0].task
    if not task.checkpoint or not (found := task.checkpoint.read(task.name)):
        return Standing(), {}
    standing, state = found
    for at, learner in enumerate(learners):
        learner.restore(saved.part_of(state, str(at)), len(standing.curve))
    saved.restore_generators(task.device, saved.part_of(state, "random"))
    return standing, saved.part_of(state, "best")


def _parts(index: Index, size: int) -> list[Index]:
    return np.split(index, range(size, len(index), size))
