"""Time the review screen on AWID3's 254 fields, headless, at 160x48 and with no data.

python benchmarks/review.py

Key times are medians. CPU time stands beside wall time, which other programs inflate.
"""

import asyncio
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time


def since(start=(0.0, 0.0)):
    return 1000 * perf_counter() - start[0], 1000 * process_time() - start[1]


def report(name, times):
    wall, cpu = map(median, zip(*times, strict=True))
    print(f"{name:32}{wall:6.0f} ms wall{cpu:6.0f} ms CPU")


async def main(folder):
    start = since()
    from textual.events import Key

    from nidsmap.workflows.workspace import Workspace
    from nidsmap_tui.app import ReviewApp

    imported = since()
    app = ReviewApp(Workspace(folder, folder, folder), "CICIDS2017", "AWID3")

    async def painted():
        done = asyncio.Event()
        app.screen.call_after_refresh(done.set)
        await done.wait()

    async def press(key):
        before, screen = since(), app.screen
        state = id(screen.review.workspace), screen.listing.cursor, screen.listing.family
        app.post_message(Key(key, key))
        while state == (id(screen.review.workspace), screen.listing.cursor, screen.listing.family):
            await asyncio.sleep(0.001)
        await painted()
        return since(before)

    async with app.run_test(size=(160, 48)) as pilot:
        await painted()
        report("first paint, with imports", [since(start)])
        report("first paint, without imports", [since(imported)])
        screen = app.screen
        while screen.suggestions is None:
            await pilot.pause(0.05)
        report("cursor", [await press("j") for _ in range(20)])
        report("filter", [await press("F") for _ in range(14)])
        screen.step_back()
        entry = next(e for e in screen.listing.rows if e.field.concept and screen.offered(e))
        screen.listing.go_to(entry.field.name)
        await press("x")
        pairs = [(await press("a"), await press("u")) for _ in range(7)]
        report("accept", [accept for accept, _ in pairs])
        report("undo", [undo for _, undo in pairs])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(Path(name)))
