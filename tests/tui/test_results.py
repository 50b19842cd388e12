"""Browsing saved runs, and scoring a file from there."""

import asyncio
import threading

import polars as pl
import pytest
from rich.console import Console
from textual.app import App
from textual.widgets import Input

from nidsmap.data import batches
from nidsmap.learn.evaluation import results as r
from nidsmap.workflows import suspects
from nidsmap.workflows.adapt import adapt
from nidsmap.workflows.predict import predict
from nidsmap.workflows.records import DataRecord, Features, FileRecord, ModelCard, ModelRef, Run
from nidsmap.workflows.scoring import Verdicts
from nidsmap.workflows.store import Store
from nidsmap.workflows.workspace import Workspace
from nidsmap_tui.results.screen import ResultsScreen
from tests.workflows.two_networks import QUICK, campus_rows, make_workspace, save


class Host(App):
    def __init__(self, workspace):
        super().__init__()
        self.workspace = workspace

    def on_mount(self):
        self.push_screen(ResultsScreen(self.workspace))


async def settle(pilot, *keys):
    for key in (None, *keys):
        await pilot.press(*filter(None, [key]))
        await pilot.pause()
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()


def shown(app):
    console = Console(width=app.size.width, height=app.size.height)
    update = app.screen._compositor.render_update(full=True, simplify=True)
    return " ".join("".join(s.text for s in console.render(update) if not s.control).split())


def drive(workspace, script):
    async def run():
        async with Host(workspace).run_test(size=(80, 24)) as pilot:
            await settle(pilot)
            await script(pilot)

    asyncio.run(run())


def card(f1):
    attacks = [r.AttackRecall("[red]flood", 70, f1), r.AttackRecall("scan", 30, f1 / 2)]
    middle = r.Weighted(f1, f1, f1), r.Confusion(190, 10, 20, 80), attacks
    return r.Scorecard(*[f1] * 5, 0.05, 0.2, *middle, *[r.Interval(f1 - 0.1, f1 + 0.1)] * 2, 0.5)


def fixed_run(day, job, scores):
    files = (FileRecord("week.csv", "0", "csv", 1500),)
    cards = {name: card(f1) for name, f1 in scores.items()}
    curve = [
        {"train_loss": 1 / n, "validation_loss": 0.8 / n + n / 40, "kept": n == 6}
        for n in range(1, 11)
    ]
    return Run(
        format=1,
        job=job,
        created=f"2026-03-0{day}T09:30:00.000+00:00",
        synthetic=job == "adapt",
        model=ModelRef(f"{job}-model", "0"),
        src="Office",
        recipe="default",
        seed=0,
        settings={},
        parameters={"trainable": 400, "total": 9000},
        curve=curve,
        comparison=r.Comparison(cards, {}, {}, {}, r.RowCounts(900, 300, 300, 0), []),
        features=Features(leaks=("ttl",)),
        data=DataRecord("Campus", files, (), False, (), 1500, None, {}, ()),
        versions={},
    )


@pytest.fixture
def saved(tmp_path):
    Store(tmp_path).record(fixed_run(1, "evaluate", {"source": 0.4, "constant": 0.2}))
    Store(tmp_path).record(fixed_run(2, "adapt", {"adapted": 0.8, "target_only": 0.7}))
    (tmp_path / "runs/20260101-newer.json").write_text('{"format": 2}')
    return Workspace(tmp_path / "data", home=tmp_path)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    workspace = make_workspace(tmp_path_factory.mktemp("results"))
    adapt(workspace, "Office", "Campus", name="campus", **QUICK)
    (workspace.home / "models/torn").mkdir()
    return workspace


@pytest.mark.parametrize(
    ("size", "keys"),
    [((80, 24), ()), ((80, 24), ("right", "right")), ((160, 48), ())],
    ids=["scores", "curve", "wide"],
)
def test_browsing_runs(snap_compare, saved, size, keys):
    assert snap_compare(Host(saved), terminal_size=size, run_before=lambda p: settle(p, *keys))


@pytest.mark.parametrize("keys", [("s",), ("s", "enter", "enter")], ids=["choosing", "suspects"])
def test_scoring(snap_compare, saved, monkeypatch, keys):
    run = fixed_run(2, "adapt", {})
    alike = {name: getattr(run, name) for name in ModelCard.__struct_fields__ if hasattr(run, name)}
    Store(saved.home).save(
        "adapt-model", ModelCard(kind="adapted", key="0", threshold=0.5, **alike), lambda _: None
    )
    cells = {"server": "10.0.0.1", "ms": "12.5", "banner": "[b]\x1b[31mv2"}
    top = [suspects.Suspect("week.csv", n, 1 / n, n < 3, "flood", cells) for n in range(1, 5)]
    verdicts = Verdicts("", "Campus", 600, 2, {}, 0.5, None, {}, True, {}, ("Skipped 1 row.",))
    found = suspects.Suspects(verdicts, ("server",), tuple(top))
    monkeypatch.setattr(suspects, "find_suspects", lambda *_, progress: found)
    assert snap_compare(Host(saved), run_before=lambda pilot: settle(pilot, *keys))


def test_unreadable_runs_are_listed_with_their_cause(saved):
    Store(saved.home).record(fixed_run(3, "train", {}))

    async def script(pilot):
        assert "is damaged" in shown(pilot.app)
        await settle(pilot, "down", "right")
        assert "[red]flood 70 0.800 0.700" in shown(pilot.app)
        await settle(pilot, "down", "down")
        assert "Upgrade nidsmap." in shown(pilot.app)
        await settle(pilot, "escape")
        assert not isinstance(pilot.app.screen, ResultsScreen)

    drive(saved, script)


def test_an_empty_home_says_what_to_run(tmp_path):
    async def script(pilot):
        assert "nidsmap demo" in shown(pilot.app)
        await settle(pilot, "s", "enter")
        assert "No model is saved yet." in shown(pilot.app)

    drive(Workspace(home=tmp_path), script)


def test_suspects_are_the_top_of_what_predict_writes(trained, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 4000)
    rows = campus_rows(3).with_columns(pl.col("verdict").replace("flood", "unlisted"))
    data = save(rows, tmp_path / "day.csv")
    predict(trained, "campus", None, tmp_path / "out.parquet", tgt_data=data)
    out = pl.read_parquet(tmp_path / "out.parquet").with_columns(label=rows["verdict"])
    best = out.sort("score", descending=True, maintain_order=True).head(20)
    top = suspects.find_suspects(trained, "campus", None, data, most=20).top
    found = [(row.row, row.score, row.cells["server"], row.label) for row in top]
    assert found == best.select("row", "score", "server", "label").rows()


def test_scoring_a_file_after_a_wrong_one(trained, tmp_path):
    (tmp_path / "wrong.csv").write_text("a,b\n1,2\n")

    async def script(pilot):
        await settle(pilot, "s", "end")
        assert "unreadable torn" in shown(pilot.app) and "Cannot read" in shown(pilot.app)
        await settle(pilot, "escape", "s", "enter")
        pilot.app.screen.query_one(Input).value = str(tmp_path / "wro")
        await settle(pilot, "end", "right", "enter")
        assert "error:" in shown(pilot.app) and "wrong.csv" in shown(pilot.app)
        await settle(pilot, "escape", "s", "enter", "enter", "down")
        assert "Top 200 of 600 Campus rows" in shown(pilot.app)
        assert "attack flood" in shown(pilot.app) and "of week.csv" in shown(pilot.app)

    drive(trained, script)


def test_escape_stops_the_scoring(trained, monkeypatch):
    started, resume, ended, finished = *(threading.Event() for _ in range(3)), []

    def held(*_, progress):
        started.set()
        resume.wait(30)
        try:
            finished.append(progress("Scoring rows", 1, None))
        finally:
            ended.set()

    async def script(pilot):
        await settle(pilot, "s", "enter")
        await pilot.press("enter")
        await asyncio.to_thread(started.wait, 30)
        await pilot.press("escape")
        resume.set()
        assert await asyncio.to_thread(ended.wait, 30) and not finished
        assert isinstance(pilot.app.screen, ResultsScreen)

    monkeypatch.setattr(suspects, "find_suspects", held)
    drive(trained, script)
