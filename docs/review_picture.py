"""Draw docs/review.svg from synthetic data: python docs/review_picture.py"""

import asyncio
import contextlib
import tempfile
from pathlib import Path

from nidsmap.data.demo import write_demo
from nidsmap.workflows.init import init
from nidsmap.workflows.workspace import Workspace
from nidsmap_tui.app import ReviewApp

DOCS = Path(__file__).resolve().parent


async def draw():
    write_demo(Workspace.data, rows=600)
    init(Workspace(), DOCS / "campus.csv", "Campus")
    app = ReviewApp(Workspace(), "CICIDS2017", "Campus", tgt_data=DOCS / "campus.csv")
    async with app.run_test(size=(140, 32)) as pilot:
        while app.screen.suggestions is None:
            await pilot.pause(0.05)
        await pilot.press(*"aaaaa", "up", "up", "up")
        await pilot.pause(1)
        (DOCS / "review.svg").write_text(app.export_screenshot(simplify=True), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        asyncio.run(draw())
