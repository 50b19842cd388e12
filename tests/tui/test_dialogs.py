from pathlib import Path

import pytest

from nidsmap.authoring.decisions import Assign, Formula, SetFamily, SetGroup, SetUnit
from nidsmap.authoring.suggest import Suggestion
from nidsmap.workflows.sampling import Samples
from nidsmap_tui import dialogs
from nidsmap_tui.dialogs.groups import split_keys
from nidsmap_tui.dialogs.picker import Choice, ranked
from tests.tui.dialog_support import answer, campus_review, entry, shows


@pytest.fixture
def review(tmp_path):
    return campus_review(tmp_path)


def click(text):
    async def step(pilot):
        lines = pilot.app.text.splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        await pilot.click(offset=(lines[y].index(text), y))

    return step


def test_names_rank_above_descriptions_and_scattered_letters():
    choices = [Choice("big.aqt"), Choice("gap", "an iat"), Choice("fwd.iat.max"), Choice("ttl")]
    assert [c.name for c in ranked(choices, "iat")] == ["fwd.iat.max", "gap", "big.aqt"]
    assert ranked([Choice("Mbit"), Choice("mb"), Choice("MB")], "MB")[0].name == "MB"


def test_enter_takes_the_best_suggestion(review):
    best = Suggestion("fwd.iat.max", 0.9, "[b]its name", "ms")
    dialog = dialogs.PickConcept(review, entry(review, "[bold]x"), [best])
    seen = shows("Concept of [bold]x", "[b]its name", "mappings/campus.yaml")
    assert answer(dialog, seen, "enter") == Assign.of(best)


def test_a_proxy_in_time_is_asked_for_its_unit_and_reason(review):
    dialog = dialogs.PickConcept(review, entry(review, "wait time"), [])
    steps = ["tab tab", "=fwd iat max", "enter shift+tab", shows("fwd iat max"), "enter m s enter"]
    steps += ["=yes", "enter", shows("gives no reason", "yes"), "=, idle only", "enter"]
    decision = answer(dialog, *steps)
    assert decision == Assign("fwd.iat.max", "proxy", "ms", "yes, idle only")
    review.decide([(entry(review, "wait time"), decision)])
    assert entry(review, "wait time").state == "proxy"


def test_a_wrong_unit_stays_typed(review):
    steps = ["=bytes", "enter", shows("Did you mean `B`?"), "ctrl+u u s enter"]
    assert answer(dialogs.PickUnit(review, entry(review, "ms")), *steps) == SetUnit("us")


def test_the_mouse_chooses_and_presses_keys(review):
    assert answer(dialogs.PickFamily(review), click("volume")) == SetFamily("volume")
    assert answer(dialogs.PickFamily(review), click("cancel")) is None


@pytest.mark.parametrize(
    ("keys", "reason"), [("enter", "first"), ("down enter", "second"), ("s e enter", "se")]
)
def test_a_reason_is_offered_or_typed(keys, reason):
    assert answer(dialogs.AskReason("Why?", Path("a.yaml"), ["first", "second"]), keys) == reason


def test_a_formula_is_completed_checked_and_previewed(review):
    dialog = dialogs.EditFormula(review, entry(review, "gap"), Samples.read(review), "dataset")

    def underlined(pilot):
        line = pilot.app.focused
        assert line.value[slice(*line.fault)] == "snet"

    steps = ["=ms / snet", "enter", shows("snet", "Did you mean `sent`?"), underlined]
    steps += ["ctrl+w s e n tab", shows("ms / sent", "0.25", "campus.yaml")]
    steps += ["ctrl+t ctrl+t ctrl+o", shows("office-to-campus.yaml"), "enter", "=a mean", "enter"]
    assert answer(dialog, *steps) == (Formula("ms / sent", "proxy", "a mean"), "pair")
    assert not review.dirty


def test_completion_quotes_a_name_and_escape_closes_it_first(review):
    dialog = dialogs.EditFormula(review, entry(review, "odd"), None, "dataset")
    steps = ["s e escape ctrl+u w a i tab", shows("`wait time`"), "enter"]
    assert answer(dialog, *steps) == (Formula("`wait time`", "exact"), "pair")


def test_the_editor_opens_on_the_present_rule(review):
    dialog = dialogs.EditFormula(review, entry(review, "replies"), None, "dataset")
    rule = Formula("count()", "proxy", "busy hosts get more replies", "host")
    assert answer(dialog, "enter") == (rule, "dataset")


def test_unlisted_labels_take_two_keys_each(review):
    dialog = dialogs.EditLabels(review, Samples.read(review))
    decision = answer(dialog, shows("2 labels unlisted", "[red]\ufffd[2Jworm"), "enter " * 5)
    review.change(decision)
    classes = review.plan.tgt.label.classes
    assert (classes["Recon"], classes["DoS"]) == (("port scan",), ("flood*",))
    assert classes["Benign"] == ("ok",)
    assert classes["Attack"] == ("[red]\x1b[2Jworm",)


def test_one_escape_does_not_drop_placed_labels(review):
    dialog = dialogs.EditLabels(review, Samples.read(review))
    steps = [shows("2 labels unlisted"), "enter enter escape", shows("not applied"), "ctrl+s"]
    assert answer(dialog, *steps).classes != review.plan.tgt.label.classes


def test_a_label_of_two_classes_is_refused(review):
    dialog = dialogs.EditLabels(review, Samples.read(review))
    steps = ["=*syn", "enter", "=Web", "enter ctrl+s", shows("`flood-syn` would be both")]
    steps += ["=*syn", "enter", "=unlist", "enter ctrl+s"]
    assert answer(dialog, *steps).classes == review.plan.tgt.label.classes


@pytest.mark.parametrize("data", [True, False])
def test_a_spelling_is_listed_with_or_without_data(review, data):
    dialog = dialogs.EditValues(
        review, entry(review, "proto"), Samples.read(review) if data else None
    )
    steps = [shows("unlisted") if data else "1 7", "enter u d enter ctrl+s"]
    assert answer(dialog, *steps).values == {"tcp": ("6",), "udp": ("17",)}


def test_a_group_is_added(review):
    steps = ["=peer", "enter", "=clent", "down", "up enter", shows("Did you mean `client`?")]
    decision = answer(dialogs.EditGroups(review), *steps, "ctrl+u c l i tab enter")
    assert decision == SetGroup("peer", {"by": ["client"], "idle": "120 s"})


def test_a_group_is_changed(review):
    steps = ["enter", "up ctrl+u", "=5 s", "enter"]
    decision = answer(dialogs.EditGroups(review), *steps)
    assert decision == SetGroup("host", {"by": ["client"], "last": "5 s"})


def test_only_an_unused_group_is_removed(review):
    steps = ["ctrl+r", shows("✗", "`host`"), "down ctrl+r"]
    assert answer(dialogs.EditGroups(review), *steps) == SetGroup("spare", None)


def test_keys_are_split_outside_brackets_and_quotes():
    assert split_keys("a, least(b, c), `d, e`,") == ["a", "least(b, c)", "`d, e`"]


def test_the_diff_is_marked_as_well_as_coloured(review):
    review.decide([(entry(review, "[bold]x"), SetFamily("header"))])
    seen = shows('-  "[bold]x": {family: volume}', '+  "[bold]x": {family: header}', "+1 -1")
    assert answer(dialogs.ConfirmSave(review.diffs()), seen, "enter") is True


def test_enter_never_discards():
    assert answer(dialogs.ConfirmQuit(), "enter") == "save"
    assert answer(dialogs.ConfirmQuit(), "d") == "discard"
    paths = [Path("[bold]a.yaml")]
    assert answer(dialogs.ResolveConflict(paths), shows("[bold]a.yaml"), "enter") == "replay"
    assert answer(dialogs.ResolveConflict(paths), "escape") is None
