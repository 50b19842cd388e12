from pathlib import Path

import pytest
from textual.widgets import Input

from nidsmap.authoring.decisions import Assign
from nidsmap.authoring.suggest import Suggestion
from nidsmap.workflows.sampling import Samples
from nidsmap_tui import dialogs
from tests.tui.dialog_support import Host, campus_review, entry, play


def concept(review):
    best = Suggestion("fwd.iat.max", 0.82, "named like a gap; never above the duration", "ms")
    return dialogs.PickConcept(review, entry(review, "wait time"), [best])


def formula(review):
    return dialogs.EditFormula(review, entry(review, "gap"), Samples.read(review), "dataset")


def save(review):
    review.decide([(entry(review, "wait time"), Assign("fwd.iat.max", unit="ms"))])
    return dialogs.ConfirmSave(review.diffs())


REASONS = ["no other dataset measures it", "its definition is unknown"]
FILE = Path("mappings/campus.yaml")
SCENES = {
    "concept": (concept, ["=iat"]),
    "family": (dialogs.PickFamily, []),
    "unit": (lambda review: dialogs.PickUnit(review, entry(review, "ms")), []),
    "reason": (lambda _: dialogs.AskReason("Why is [bold]x zero-filled?", FILE, REASONS), []),
    "formula": (formula, ["=ms / (sent + 1)"]),
    "formula_error": (formula, ["=ms / snet + fwd.p"]),
    "labels": (lambda review: dialogs.EditLabels(review, Samples.read(review)), []),
    "values": (lambda r: dialogs.EditValues(r, entry(r, "proto"), Samples.read(r)), []),
    "groups": (dialogs.EditGroups, []),
    "group": (dialogs.EditGroups, ["enter"]),
    "save": (save, []),
    "quit": (lambda _: dialogs.ConfirmQuit(), []),
    "conflict": (lambda _: dialogs.ResolveConflict([FILE]), []),
}


@pytest.mark.parametrize("scene", SCENES)
def test_dialog(scene, snap_compare, tmp_path):
    make, steps = SCENES[scene]

    async def prepare(pilot):
        await play(pilot, steps)
        for line in pilot.app.screen.query(Input):
            line.cursor_blink = False

    app = Host(make(campus_review(tmp_path)))
    assert snap_compare(app, terminal_size=(80, 24), run_before=prepare)
