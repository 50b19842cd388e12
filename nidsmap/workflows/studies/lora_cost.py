"""What an adaptation costs in time, memory and latency."""

import gc
import os
from time import process_time

from msgspec.structs import replace
from torch.autograd.profiler import profile

from nidsmap.learn.rows import Rows, Split
from nidsmap.learn.sequence.adaptation import adapt
from nidsmap.learn.sequence.models import AdaptedModel, SourceModel
from nidsmap.learn.sequence.settings import AdaptSettings
from nidsmap.progress import Progress
from nidsmap.workflows.studies.lora_paper import Cost


def adapt_at_cost(
    source: SourceModel, rows: Rows, split: Split, settings: AdaptSettings, progress: Progress
) -> tuple[AdaptedModel, Cost]:
    # Memory comes first, so that no method's time includes PyTorch's warming up.
    megabytes = _peak_bytes(source, rows, split, settings) / 1e6
    start = process_time()
    model = adapt(source, rows, split, settings, device=source.device.type, progress=progress)
    fitted = process_time()
    model.score(rows, split.test, split.block)
    latency_ms = 1000 * (process_time() - fitted) / len(split.test)
    return model, Cost(model.parameters(), fitted - start, megabytes, latency_ms)


def _peak_bytes(source: SourceModel, rows: Rows, split: Split, settings: AdaptSettings) -> int:
    """Two short epochs allocate all that a long run does. The profiler would slow a timed one."""
    short = replace(settings, epochs=2, epoch_steps=2)
    os.environ.setdefault("KINETO_LOG_LEVEL", "6")  # or the profiler announces itself on stderr
    gc.collect()  # an earlier run's tensors must not be freed on this one's account
    with profile(profile_memory=True) as record:
        adapt(source, rows, split, short, device=source.device.type)
        gc.collect()
    held = peak = sum(weight.nbytes for weight in source.network.parameters())
    changes = (event for event in record.kineto_results.events() if event.name() == "[memory]")
    for event in sorted(changes, key=lambda event: event.start_ns()):
        held += event.nbytes()
        peak = max(peak, held)
    return peak
