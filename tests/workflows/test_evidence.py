import asyncio

import numpy as np
import polars as pl
from textual.app import App

from nidsmap.authoring.decisions import Assign, SetUnit
from nidsmap.authoring.distribution import Axis, Distribution
from nidsmap.authoring.formula_completion import completions
from nidsmap.workflows import sampling_files
from nidsmap.workflows.evidence import evidence, suggestions
from nidsmap.workflows.review import Review
from nidsmap.workflows.sampling import Samples
from nidsmap.workflows.workspace import Workspace
from nidsmap_tui.review.detail import Detail
from tests.support import write_mappings

HEAD = "row: flow\nlabel: {from: [verdict], classes: {Benign: [ok]}}\nfields:\n"
OLD = "  secs: {family: temporal, exact: flow.duration, unit: s}\n"
NEW = """\
  took: {family: temporal, exact: flow.duration, unit: s}
  fwd_packets: {family: count_rate}
  odd one: {family: count_rate}
"""


def opened(folder, scale=1.0, files=1):
    write_mappings(folder / "m", old=f"dataset: Old\n{HEAD}{OLD}", new=f"dataset: New\n{HEAD}{NEW}")
    rng = np.random.default_rng(0)
    for name in ("Old", "New"):
        (folder / name).mkdir()
    pl.DataFrame({"secs": rng.lognormal(0, 2, 300), "verdict": "ok"}).write_csv(
        folder / "Old/a.csv"
    )
    for at in range(files):
        counts = {name: rng.integers(1, 50, 300) for name in ("fwd_packets", "odd one")}
        rows = {"took": rng.lognormal(0, 2, 300) * scale, **counts, "verdict": f"kind{at}"}
        pl.DataFrame(rows).write_csv(folder / f"New/{at}.csv")
    review = Review(Workspace(folder, folder / "m"), "Old", "New")
    return review, Samples.read(review)


def entry(review, name, side="target"):
    return next(each for each in review.entries(side) if each.field.name == name)


def test_a_wrong_unit_is_named_until_it_is_mended(tmp_path):
    review, samples = opened(tmp_path, scale=1000)
    secs = entry(review, "secs", "source")
    assert "took may be in ms, not s" in evidence(review, samples, secs).warning
    trial = review.trial(entry(review, "took"), SetUnit("ms"))
    mended = evidence(trial.review, samples, secs)
    assert not mended.warning
    example = mended.examples[0]
    assert np.isclose(example.inputs[0][1], example.value * 1000)


def test_slower_traffic_is_no_wrong_unit(tmp_path):
    review, samples = opened(tmp_path, scale=15)
    found = evidence(review, samples, entry(review, "took"))
    assert (found.source.rows, found.target.rows, found.warning) == (300, 300, "")


def test_the_sample_is_bounded_and_spread_and_counts_unlisted_labels(tmp_path, monkeypatch):
    monkeypatch.setattr(sampling_files, "MOST_FILES", 3)
    monkeypatch.setattr(sampling_files, "KEPT_ROWS", 120)
    _, samples = opened(tmp_path, files=9)
    assert samples.label_counts() == {"kind0": 300, "kind4": 300, "kind8": 300}
    assert 120 <= samples.target.height <= 180


def test_missing_data_is_a_note(tmp_path):
    opened(tmp_path)
    review = Review(Workspace(tmp_path / "none", tmp_path / "m"), "Old", "New")
    samples = Samples.read(review)
    assert samples.shape is None
    assert "no New data" in evidence(review, samples, entry(review, "took")).notes[0]


def test_a_held_concept_is_not_suggested_first(tmp_path):
    review, samples = opened(tmp_path)
    assert suggestions(review, samples)["fwd_packets"][0].concept == "fwd.packets"
    review.decide([(entry(review, "odd one"), Assign("fwd.packets"))])
    first = suggestions(review, samples)["fwd_packets"][:1]
    assert "fwd.packets" not in [each.concept for each in first]


def test_completion_quotes_names_and_leaves_text_alone(tmp_path):
    pairing = opened(tmp_path)[0].pairing
    first = completions(pairing, "took + od", 9)[0]
    assert (first.text, first.start) == ("`odd one`", 7)
    assert completions(pairing, "took == 'od", 11) == []


def test_the_pane_puts_the_suggestion_before_the_histogram(tmp_path):
    review, samples = opened(tmp_path)
    offered = suggestions(review, samples)["fwd_packets"]

    async def lines():
        app, pane = App(), Detail()
        async with app.run_test(size=(34, 16)) as pilot:
            await app.mount(pane)
            pane.show(review, entry(review, "fwd_packets"), offered, samples)
            await app.workers.wait_for_complete()
            await pilot.pause()
            return [strip.text.strip() for strip in app.screen._compositor.render_strips()]

    shown = asyncio.run(lines())
    assert shown[1].startswith("1 fwd.packets")
    assert any(line.startswith("target") and "█" in line for line in shown[2:])


def sensor(folder, text):
    mapping = """\
dataset: Tap
row: packet
layouts: {csv: {order: time, time: at}}
fields:
  at: {family: identifier, type: time, unit: s}
  host: {family: identifier, exact: src.address}
  proto: {family: protocol, exact: protocol, values: {tcp: [6], udp: [17]}}
groups: {sender: {by: [host], idle: 60 s}}
derived: {fwd.packets: {aggregated: count(), over: sender}}
"""
    old = "dataset: Old\nrow: flow\nfields: {sent: {family: count_rate, exact: fwd.packets}}\n"
    write_mappings(folder / "m", old=old, tap=mapping)
    (folder / "Tap").mkdir()
    (folder / "Tap/a.csv").write_text(text)
    review = Review(Workspace(folder, folder / "m"), "Old", "Tap")
    return review, Samples.read(review)


def test_groups_and_categories_are_worked_out_on_the_sample(tmp_path):
    rows = (f"{at}.5,{'ab'[at % 2]},{6 if at < 4 else 17}\n" for at in range(6))
    review, samples = sensor(tmp_path, "at,host,proto\n" + "".join(rows))
    sent = evidence(review, samples, entry(review, "sent", "source"))
    assert sent.target.numbers == [1, 1, 2, 2, 3, 3]
    assert list(evidence(review, samples, entry(review, "proto")).target.counts.values()) == [4, 2]


def test_a_file_of_another_dataset_gives_a_note_and_no_values(tmp_path):
    review, samples = sensor(tmp_path, "name,age\nx,1\n")
    found = evidence(review, samples, entry(review, "proto"))
    assert found.target is None
    assert "a.csv" in found.notes[0]


def test_an_axis_has_round_ticks_and_loses_no_value():
    values = Distribution(5, 0, [0.001, 1, 20, 300, 1e9])
    axis = Axis(1, 1000, log=True)
    assert (axis.ticks(4), axis.bins(values, 3)) == ([1, 10, 100, 1000], [2, 1, 2])
    assert Axis(0, 95, log=False).ticks(5) == [0, 20, 40, 60, 80]
