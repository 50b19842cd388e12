from dataclasses import replace

import pytest

from nidsmap.learn.sequence import checkpoint
from nidsmap.learn.sequence.adaptation import adapt
from nidsmap.learn.sequence.checkpoint import Checkpoint
from nidsmap.learn.sequence.settings import adapt_settings, train_settings
from nidsmap.learn.sequence.training import train_source

EPOCHS = 4


@pytest.fixture(params=["source", "paper", "lora", "full", "folds", "impatient"])
def train(request, monkeypatch, tmp_path, source, source_rows, target_rows, split):
    """Train with a checkpoint after every epoch; return the model and the epochs reported."""
    monkeypatch.setattr(checkpoint, "EVERY", 0)
    case, small = request.param, {"epochs": EPOCHS, "batch": 64, "epoch_steps": 7}

    def run(stop=None, path=tmp_path / "state"):
        seen = []

        def watch(task, done, total):
            if "backbone" not in task:
                seen.append(done)
                if done == stop:
                    raise KeyboardInterrupt

        given = {"device": "cpu", "progress": watch, "checkpoint": path and Checkpoint(path)}
        if case in ("source", "paper"):
            settings = train_settings(**small, hidden=8, window=3)
            if case == "paper":
                settings = train_settings("paper", epochs=EPOCHS, hidden=8, window=3, batch=64)
            return train_source(source_rows, split, settings, **given), seen
        more = {"full": {"method": "full"}, "impatient": {"patience": 1, "select": "f1"}}
        used = replace(split, validation=split.validation[:0]) if case == "folds" else split
        settings = adapt_settings(**small, **more.get(case, {}))
        return adapt(source, target_rows, used, settings, **given), seen

    return run


def test_resumed_training_gives_the_same_files(train, saved, caplog):
    whole, _ = train(path=None)
    for stop in sorted({1, len(whole.curve) - 1, len(whole.curve)}):
        with pytest.raises(KeyboardInterrupt):
            train(stop)
    resumed, seen = train()
    assert seen[0] == len(whole.curve)
    assert "going on from epoch 1." in caplog.text
    assert saved(resumed) == saved(whole)


@pytest.mark.parametrize("train", ["lora"], indirect=True)
@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[: len(content) // 2],
        lambda content: content[:-9000] + bytes(9000),
        lambda content: content.replace(b'best_epoch\\":', b'best_epocH\\":'),
    ],
)
def test_a_damaged_checkpoint_starts_again(train, damage, saved, tmp_path, caplog):
    whole, _ = train()
    path = tmp_path / "state"
    path.write_bytes(damage(path.read_bytes()))
    again, seen = train()
    assert (seen[0], saved(again)) == (0, saved(whole))
    assert "damaged" in caplog.text
