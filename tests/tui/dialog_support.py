"""A small pair with awkward names, and an app that shows one dialog."""

import asyncio

from textual.app import App

from nidsmap.workflows.review import Review
from nidsmap.workflows.workspace import Workspace

CAMPUS = """\
nidsmap: 1
dataset: Campus
row: flow
layouts:
  csv: {order: time, time: ended}
label:
  from: [verdict]
  classes: {Benign: [ok], DoS: ["flood*"]}
fields:
  ended: {family: identifier, type: time, unit: s}
  client: {family: identifier, exact: src.address}
  proto: {family: protocol, exact: protocol, values: {tcp: [6]}}
  ms: {family: temporal, exact: flow.duration, unit: ms}
  sent: {family: count_rate, exact: fwd.packets}
  "[bold]x": {family: volume}
  wait time: {family: temporal}
groups:
  host: {by: [client], last: 2 s}
  spare: {by: [client, proto], last: 100 rows}
derived:
  bwd.packets: {proxy: count(), over: host, why: busy hosts get more replies}
"""
OFFICE = """\
nidsmap: 1
dataset: Office
row: flow
fields:
  gap: {family: temporal, exact: bwd.iat.max, unit: s}
  replies: {family: count_rate, exact: bwd.packets}
  odd: {family: temporal}
"""
VERDICTS = ["ok"] * 5 + ["flood-syn"] * 2 + ["port scan"] * 2 + ["[red]\x1b[2Jworm"]


def campus_review(folder, data=True):
    mappings = folder / "mappings"
    mappings.mkdir()
    (mappings / "campus.yaml").write_text(CAMPUS)
    (mappings / "office.yaml").write_text(OFFICE)
    rows = [
        f"{100 + n},h{n % 3},{17 if n % 4 else 6},{250 * (n + 1)},{n + 1},{n},{n},{verdict}"
        for n, verdict in enumerate(VERDICTS * 3)
    ]
    table = folder / "campus.csv"
    table.write_text("\n".join(["ended,client,proto,ms,sent,[bold]x,wait time,verdict", *rows]))
    workspace = Workspace(folder / "data", mappings, folder / "home")
    return Review(workspace, "Office", "Campus", tgt_data=table if data else None)


def entry(review, name):
    entries = (*review.entries("source"), *review.entries("target"))
    return next(each for each in entries if each.field.name == name)


class Host(App):
    def __init__(self, dialog):
        super().__init__()
        self.dialog, self.answers = dialog, []

    def on_mount(self):
        self.push_screen(self.dialog, self.answers.append)

    @property
    def text(self):
        """What the screen shows."""
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())


async def settle(pilot):
    await pilot.pause()
    while any(not worker.is_finished for worker in pilot.app.workers):
        await pilot.pause(0.02)
    await pilot.pause()


async def play(pilot, steps):
    """A step is keys parted by spaces, `=text` to type, or a function of the pilot."""
    for step in steps:
        if callable(step):
            await settle(pilot)
            if asyncio.iscoroutine(waiting := step(pilot)):
                await waiting
        elif step.startswith("="):
            pilot.app.focused.insert_text_at_cursor(step[1:])
            await pilot.pause()
        else:
            await pilot.press(*step.split())
    await settle(pilot)


def answer(dialog, *steps):
    """What the dialog closes with after these steps."""

    async def run():
        app = Host(dialog)
        async with app.run_test(size=(80, 24)) as pilot:
            await play(pilot, steps)
            assert len(app.answers) == 1, app.text
        return app.answers[0]

    return asyncio.run(run())


def shows(*texts):
    def check(pilot):
        screen = pilot.app.text
        assert "\x1b" not in screen
        for text in texts:
            assert text in screen, screen

    return check
