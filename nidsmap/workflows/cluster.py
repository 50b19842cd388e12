"""Run per-file tasks on a Dask cluster, and read their rows back in order."""

import shutil
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import distributed
import polars as pl

from nidsmap.atomic import scratch_folder
from nidsmap.errors import NidsmapError
from nidsmap.workflows.cluster_client import in_touch, open_client
from nidsmap.workflows.cluster_worker import Order, Receipt, fulfil, other_code, running_code
from nidsmap.workflows.per_file import FileTask, Totals

FIRST_WORKER_SECONDS = 5
NEXT_WORKER_SECONDS = 60  # for a replacement, once all have gone
_AHEAD = 3  # files in hand for each worker thread; this bounds the scratch space


@contextmanager
def connect(address: str) -> Iterator["Cluster"]:
    with open_client(address) as client:
        cluster = Cluster(client, address)
        with in_touch(address, client):
            cluster.await_worker(FIRST_WORKER_SECONDS)
            cluster.require_same_code()
        yield cluster


@dataclass(frozen=True)
class Cluster:
    client: Any
    address: str

    def run(
        self, tasks: Sequence[FileTask[Totals]], out: Path
    ) -> Generator[Generator[pl.DataFrame, None, Totals], None, None]:
        """Rows travel as files beside `out`, so no machine holds more than a batch of them."""
        running: deque[Any] = deque()
        with _parts_folder(out) as parts:
            try:
                for done, task in enumerate(tasks):
                    with in_touch(self.address, self.client):
                        ahead = _AHEAD * max(1, sum(self.client.nthreads().values()))
                        for at in range(done + len(running), min(done + ahead, len(tasks))):
                            order = Order.of(tasks[at], parts)
                            running.append(
                                self.client.submit(fulfil, order, pure=False, priority=-at)
                            )
                        receipt = self._receipt(running[0], task.planned.file.name)
                    running.popleft()
                    yield _read_parts(receipt)
            finally:
                for future in running:
                    future.release()  # the scheduler drops a task that no client wants

    def await_worker(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.client.nthreads():
            if time.monotonic() > deadline:
                raise NidsmapError(
                    f"The cluster at {self.address} has had no worker for {seconds:g} seconds.",
                    f"Start one with `dask worker {self.address}`.",
                )
            time.sleep(0.2)

    def require_same_code(self) -> None:
        def ask() -> str:  # Dask sends a nested function whole, so this runs without nidsmap too
            try:
                from nidsmap.workflows.cluster_worker import running_code

                return running_code()
            except ImportError as error:
                return f"no usable nidsmap ({error})"

        # A worker that is dying cannot answer. Each task checks its worker again.
        workers = self.client.run(ask, on_error="ignore")
        answers = {f"The worker at {address}": code for address, code in workers.items()}
        answers[f"The scheduler at {self.address}"] = self.client.run_on_scheduler(ask)
        for who, code in answers.items():
            if code != running_code():
                raise other_code(who, code, running_code())

    def _receipt(self, future: Any, name: str) -> Receipt[Any]:
        while True:
            try:
                patience = NEXT_WORKER_SECONDS if future.done() else 1  # fetching may be slow
                result: Receipt[Any] | NidsmapError = future.result(timeout=patience)
            except TimeoutError:
                self.await_worker(NEXT_WORKER_SECONDS)
            except distributed.KilledWorker as error:
                raise NidsmapError(
                    f"Workers keep dying on {name}, so the scheduler has given it up.",
                    "See their logs: they may lack memory (--memory-limit), or this nidsmap.",
                ) from error
            except (OSError, CancelledError):
                raise
            except Exception:
                self.require_same_code()  # a latecomer with other code cannot even read its task
                raise
            else:
                if isinstance(result, NidsmapError):
                    raise result
                return result


def _read_parts(receipt: Receipt[Totals]) -> Generator[pl.DataFrame, None, Totals]:
    for part in receipt.parts:
        table = pl.read_ipc(part.read_bytes())
        part.unlink()
        yield table
    return receipt.totals


@contextmanager
def _parts_folder(out: Path) -> Iterator[Path]:
    with scratch_folder(out) as scratch:
        (parts := scratch / "parts").mkdir()
        try:
            yield parts
        finally:
            with suppress(OSError):  # moved first, so that no running task can add to it
                shutil.rmtree(parts.rename(scratch / "ended"))
