"""`train`, `adapt`, `evaluate` and `predict`, as a user types them."""

import json

import pytest

from nidsmap.data.files import SYNTHETIC_MARK

ADAPT = "adapt --src Office --tgt Campus --epochs 2"


def test_json_keeps_the_contract_and_its_model_works_as_a_model(run):
    result = json.loads(run(f"{ADAPT} --json"))
    assert set(result["scores"]) == {"adapted", "source_only", "target_only", "constant"}
    for scores in result["scores"].values():
        assert {"accuracy", "precision", "recall", "f1", "mcc", "fpr", "fnr"} <= set(scores)
    again = json.loads(run(f"evaluate {result['model']} --tgt Campus --json"))
    assert again["scores"] == result["scores"]
    assert json.loads(run(f"predict {result['trees']} --out s.csv --json"))["rows"] == 600


def test_adapt_explains_itself_and_its_next_commands_work(run, tmp_path):
    (tmp_path / "data" / SYNTHETIC_MARK).write_text("Generated.")
    shown = run(f"{ADAPT} --home elsewhere")
    for words in ("temporal", "source only", "target only", "constant", "leak the label (1): ttl"):
        assert words in shown
    commands = shown.split("Try next\n")[1].replace("\\\n", "").splitlines()
    predicted, evaluated = (run(line.removeprefix("  nidsmap ")) for line in commands)
    assert "Wrote 600 rows" in predicted and "only held-out rows" in evaluated
    assert all("Synthetic" in text for text in (shown, predicted, evaluated))
    assert (tmp_path / "scores.csv").read_text().splitlines()[0].endswith(",synthetic")


def test_a_trained_model_is_used_by_name(run):
    assert "Trained base" in run("train --src Office --backbone rnn --epochs 1 --name base")
    result = json.loads(run("adapt --model base --tgt Campus --epochs 1 --labels 50% --json"))
    assert result["source"]["name"] == "base" and result["labels"] == "50%"
    assert result["settings"]["source"]["backbone"] == "rnn"


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        (f"{ADAPT} --labels many", 1, "not a label budget"),
        (f"{ADAPT} --name a/b", 1, "cannot name a model"),
        (f"{ADAPT} --tgt-data nowhere", 1, "does not exist"),
        (f"{ADAPT} --tgt-data data/Office", 1, "monday.csv"),
        ("evaluate nothing --tgt Campus", 1, "no model `nothing`"),
        ("adapt --tgt Campus", 2, "Give --src"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(run, tmp_path, line, status, words):
    assert words in run(line, status)
    assert not (tmp_path / ".nidsmap").exists()


def test_settings_reach_the_source_and_the_adapter(run):
    shape = "--hidden 8 --window 3 --dropout 0.1 --rows 400"
    trained = json.loads(run(f"train --src Office --epochs 2 {shape} --json"))
    line = f"{ADAPT} {shape} --rank 2 --alpha 4 --side-rank 0 --batch 32 --rate 0.01 --json"
    result = json.loads(run(line))
    assert result["source"]["name"] in trained["model"] and result["data"]["rows_used"] == 400
    used = result["settings"]
    assert [used[n] for n in ("rank", "alpha", "side_rank", "batch", "rate")] == [2, 4, 0, 32, 0.01]
    assert [used["source"][n] for n in ("hidden", "window", "dropout")] == [8, 3, 0.1]
    full = json.loads(run(f"{ADAPT} {shape} --method full --json"))
    assert full["parameters"]["trainable"] == full["parameters"]["total"] - 32
    assert json.loads(run(f"evaluate {full['model']} --json"))["scores"] == full["scores"]
    assert "--rank is for LoRA" in run(f"{ADAPT} --method head --rank 2", 2)
    assert "window cannot be 0" in run(f"{ADAPT} --window 0", 1)
