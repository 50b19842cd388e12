import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.index import BUILT_IN
from nidsmap.workflows.workspace import Workspace
from nidsmap_tui.app import ReviewApp
from nidsmap_tui.dialogs.confirm import ConfirmQuit, ResolveConflict
from nidsmap_tui.overview import OverviewScreen
from tests.tui.reviewing import drive, settle

FILE = Path("mappings/lab.yaml")
LAB = """nidsmap: 1
dataset: Lab
row: flow
layouts:
  main:
    order: arbitrary
    columns: [pkts_sent, pkts_rcvd, wobble, verdict]
label: {from: [verdict], classes: {Benign: [ok], DoS: [flood]}}
fields:
  pkts_sent: {family: count_rate}  # ours
  pkts_rcvd: {family: count_rate}
  wobble: {family: content}
"""
BROKEN = LAB.replace("family: content", "family: contnet")


@pytest.fixture
def lab(nidsmap):
    FILE.parent.mkdir()
    FILE.write_text(LAB)
    return ReviewApp(Workspace(), "KDD99", "Lab")


def test_review_needs_a_terminal(nidsmap):
    done = nidsmap("review")
    assert done.status == 1 and "needs a terminal" in done.err


def test_accept_zero_fill_undo_and_save(lab, nidsmap):
    async def script(pilot):
        listing = lab.screen.listing
        await pilot.press("a", "a", "u")
        assert (listing.current.field.name, listing.unreviewed) == ("pkts_rcvd", 2)
        await pilot.press("U", "n", "z", "enter", "s")
        assert FILE.read_text() == LAB
        await pilot.press("enter")

    drive(lab, script)
    assert "exact: fwd.packets}  # ours" in FILE.read_text()
    assert nidsmap("check", FILE, "--strict").status == 0


def test_accepting_asks_for_a_unit_that_is_unknown(lab):
    FILE.write_text(LAB.replace("wobble", "elapsed").replace("content", "temporal"))
    app = ReviewApp(Workspace(), tgt="Lab")

    async def script(pilot):
        screen = app.screen
        await pilot.press("end", "a")
        assert app.screen is not screen
        await pilot.press(*"ms", "enter")
        field = screen.listing.entries["elapsed"].field
        assert (field.concept, field.unit) == ("flow.duration", "ms")

    drive(app, script)


def test_search_select_and_click(lab):
    async def script(pilot):
        listing = lab.screen.listing
        await pilot.press("slash", *"pk", "enter", "A", "z", "enter", "escape")
        assert [e.state for e in listing.rows] == ["zero_fill", "zero_fill", "unreviewed"]
        await pilot.click("FieldTable", offset=(5, 3))
        assert listing.current.field.name == "wobble"
        await pilot.press("M")
        assert len(listing.rows) == 1

    drive(lab, script)


def test_each_dialog_opens_and_its_answer_is_taken(lab):
    async def script(pilot):
        screen = lab.screen
        await pilot.press("c", "enter", "home", "l", "enter")
        field = screen.listing.current.field
        assert field.concept == "fwd.packets" and field.leaks
        for key in ("p", "f", "i", "v", "L", "G", "r", "tab", "="):
            await pilot.press(key)
            await settle(pilot)
            if key != "tab":
                assert lab.screen is not screen, key
                await pilot.press("escape")
                assert lab.screen is screen, key

    drive(lab, script)


def test_the_palette_runs_a_screens_action(lab):
    async def script(pilot):
        listing = lab.screen.listing
        await pilot.press("ctrl+p", *"accept")
        await settle(pilot)
        await pilot.press("enter")
        await settle(pilot)
        assert listing.unreviewed == 2

    drive(lab, script)


def test_a_family_a_label_a_group_and_a_formula_reach_the_files(lab):
    async def script(pilot):
        async def answer(key, *keys):
            await pilot.press(key)
            await settle(pilot)
            await pilot.press(*keys)
            await settle(pilot)

        await pilot.press("end")
        await answer("f", *"identifier", "enter")
        await answer("L", *"scan", "enter", *"Recon", "enter", "ctrl+s")
        await answer("G", *"peer", "enter", *"wobble", "enter")
        await pilot.press("home", "a", "tab", "slash", *"src_bytes", "enter", "d")
        await answer("=", "ctrl+u", *"pkts_sent*9 B", "enter")
        await answer("s", "enter")

    drive(lab, script)
    pairing = Catalog().pairing("KDD99", "Lab")
    layout = pairing.tgt.layouts[0]
    assert layout.fields["wobble"].family == "identifier"
    assert layout.label.classes["Recon"] == ("scan",)
    assert layout.derivations.groups["peer"].by == ("wobble",)
    assert pairing.decisions["src_bytes"][0].formula == "pkts_sent*9 B"


def test_a_source_with_unreviewed_fields_opens_first(lab):
    app = ReviewApp(Workspace(), "Lab", "KDD99")

    async def script(pilot):
        await pilot.press("a")
        assert app.screen.side == "source"
        assert "fwd.packets" in app.screen.review.diffs()[FILE]

    drive(app, script)


def test_a_pairs_decision_goes_to_its_own_file(lab):
    async def script(pilot):
        await pilot.press("tab", "d", "z", "enter")
        assert [path.name for path in lab.screen.review.diffs()] == ["kdd99-to-lab.yaml"]

    drive(lab, script)


def test_every_way_out_asks_about_unsaved_work(lab):
    async def script(pilot):
        await pilot.press("a")
        for key in ("q", "ctrl+q", "escape"):
            await pilot.press(key)
            assert isinstance(lab.screen, ConfirmQuit)
            await pilot.press("escape")
        await pilot.press("escape", "d")
        await settle(pilot)
        assert isinstance(lab.screen, OverviewScreen)
        await pilot.press("enter")
        await settle(pilot)
        assert (lab.screen.review.src, lab.screen.review.tgt) == ("KDD99", "Lab")

    drive(lab, script)
    assert FILE.read_text() == LAB


def test_a_change_on_disk_is_replayed_on_and_not_overwritten(lab):
    async def script(pilot):
        await pilot.press("a")
        FILE.write_text(LAB + "# theirs\n")
        lab.screen_stack[1].look_at_disk()
        await pilot.pause()
        assert isinstance(lab.screen, ResolveConflict)
        await pilot.press("r", "s", "enter")

    drive(lab, script)
    assert "# theirs" in FILE.read_text() and "fwd.packets" in FILE.read_text()


def test_the_editor_mends_a_broken_file(lab, monkeypatch):
    Path("mended").write_text(LAB)
    FILE.write_text(BROKEN)
    monkeypatch.setenv("VISUAL", "cp mended")
    monkeypatch.setattr(ReviewApp, "suspend", lambda self: nullcontext())
    app = ReviewApp(Workspace())

    async def script(pilot):
        await pilot.press("enter")  # the overview opens on what needs attention
        await settle(pilot)
        assert app.screen.review.problems
        await pilot.press("a", "e")
        await settle(pilot)
        assert app.screen.listing.unreviewed == 3

    drive(app, script)


@pytest.mark.parametrize("keys", ["", "?"], ids=["opening_a_pair", "asking_for_help"])
def test_snapshot(lab, snap_compare, keys):
    async def before(pilot):
        await settle(pilot)
        await pilot.press(*keys)

    assert snap_compare(lab, run_before=before)


@pytest.mark.parametrize("tgt", [None, "Lab"], ids=["opening_the_overview", "opening_the_file"])
def test_snapshot_with_a_broken_file(lab, snap_compare, tgt):
    FILE.write_text(BROKEN)
    assert snap_compare(ReviewApp(Workspace(), tgt=tgt), run_before=settle)


def test_a_keyboard_pass_clears_a_real_draft(shared, nidsmap, monkeypatch, tmp_path):
    known, data = Catalog().layout("NFStream").fields, shared / "same-capture/nfstream.csv"
    others = shutil.copytree(BUILT_IN, tmp_path / "others", ignore=lambda *_: ["nfstream.yaml"])
    for module in ("catalog", "index"):
        monkeypatch.setattr(f"nidsmap.mapping.{module}.BUILT_IN", others)
    assert "NFStream" not in Catalog().names()
    assert nidsmap("init", data, "--name", "Probe").status == 0
    app, keys, names = ReviewApp(Workspace(), tgt="Probe", tgt_data=data), [], []

    async def script(pilot):
        async def press(*some):
            keys.extend(some)
            await pilot.press(*some)

        screen = app.screen
        for _ in range(screen.listing.unreviewed):
            entry = screen.listing.current
            names.append(entry.field.name)
            await press("a" if screen.offered(entry) else "z")
            if app.screen is not screen:
                await press("enter")
            assert screen.listing.entries[entry.field.name].state != "unreviewed", names[-1]
        await press("s", "enter")

    drive(app, script)
    assert nidsmap("check", "mappings/Probe.yaml", "--strict").status == 0
    assert len(keys) <= 2 * len(names)
    matched = [f for f in Catalog().layout("Probe").features if f.concept]
    assert len(matched) == len(names)
    for field in matched:
        assert (field.concept, field.match) == (known[field.name].concept, known[field.name].match)
