"""Killed, interrupted, out of disk or run twice at once, a command leaves all or nothing."""

import errno
import os
import signal
import subprocess
import sys
import time

import pytest

from nidsmap.atomic import atomic_file
from nidsmap.data.sources import find_sources
from nidsmap.errors import NidsmapError
from nidsmap.learn.sequence import checkpoint
from nidsmap.workflows.store import Store

PAIR = ("--src", "Office", "--tgt", "Campus")
TRAIN = ("train", "--src", "Office", "--epochs", 4, "--name", "mine")
ADAPT = ("adapt", *PAIR, "--model", "source", "--epochs", 4, "--name", "mine")
WRITERS = {
    "align": ("align", *PAIR, "--out", "out.parquet"),
    "predict": ("predict", "svm", "--out", "out.csv"),
    "pick": ("pick", "--tgt", "Campus", "--out", "out.csv"),
    "coverage": ("coverage", *PAIR, "--out", "out.md"),
    "report": ("report", "--out", "out.html"),
    "init": ("init", "data/Campus", "--name", "Mine"),
    "train": TRAIN,
    "transfer": ("transfer", *PAIR, "--models", "svm"),
    "evaluate": ("evaluate", "svm"),
}


def files_under(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def run_until(signalled, at, *arguments):
    """Run a command that sends itself a signal once it has called `at`, a function of atomic."""
    script = f"""
import signal
from nidsmap import atomic
from nidsmap_cli.app import main
signal.signal(signal.SIGINT, signal.default_int_handler)
real = atomic.{at}
def stop(path):
    real(path)
    signal.raise_signal({int(signalled)})
atomic.{at} = stop
main({[str(argument) for argument in arguments]})
"""
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), 1, "No space left"),
        (KeyboardInterrupt(), 130, "Interrupted"),
    ],
    ids=["full", "interrupted"],
)
def test_a_write_that_fails_changes_nothing(
    nidsmap, networks, home, tmp_path, monkeypatch, command, fault, status, words
):
    def fail(descriptor):
        raise fault

    before = files_under(tmp_path)
    monkeypatch.setattr(os, "fsync", fail)
    done = nidsmap(*WRITERS[command])
    assert (done.status, words in done.err) == (status, True), done.err
    assert files_under(tmp_path) == before


def test_ctrl_c_says_so_in_one_line(nidsmap, networks, tmp_path):
    before = files_under(tmp_path)
    done = run_until(signal.SIGINT, "_flush", *WRITERS["align"])
    assert (done.returncode, done.stderr) == (130, "Interrupted. Nothing was left half written.\n")
    assert files_under(tmp_path) == before


@pytest.mark.parametrize(
    "script",
    [
        "raise KeyboardInterrupt",
        "try: raise KeyboardInterrupt\nfinally: 1 / 0",
        "class Lost:\n def __del__(self): raise KeyboardInterrupt\n"
        "Lost()\nfor _ in range(2000): time.sleep(0.01)",
    ],
    ids=["loading", "cleaning up", "finaliser"],
)
def test_ctrl_c_where_no_command_can_catch_it(script):
    start = "import nidsmap_cli, signal, time\nsignal.signal(2, signal.default_int_handler)\n"
    done = subprocess.run([sys.executable, "-c", start + script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Interrupted. Nothing was left half written.\n")


def test_a_killed_runs_draft_is_not_data_and_goes_at_the_next_write(nidsmap, networks, tmp_path):
    (folder := tmp_path / "results").mkdir()
    (out := folder / "out.md").touch()
    for _ in range(2):
        done = run_until(signal.SIGKILL, "_flush", "coverage", *PAIR, "--out", out)
        assert (done.returncode, out.read_text()) == (-signal.SIGKILL, "")
        assert (len(list(folder.glob("*.part"))), find_sources(folder)) == (1, [])
    assert nidsmap("align", *PAIR, "--out", folder / "other.csv").status == 0
    assert sorted(path.name for path in folder.iterdir()) == ["other.csv", "out.md"]


def test_a_model_killed_while_it_is_saved_is_not_there(nidsmap, networks, tmp_path):
    assert run_until(signal.SIGKILL, "_flush", *WRITERS["transfer"]).returncode == -signal.SIGKILL
    assert list(tmp_path.glob(".nidsmap/models/.*.part/model.json"))
    assert nidsmap("models", "--json").json() == {"models": [], "unreadable": {}}
    assert nidsmap(*WRITERS["transfer"]).status == 0
    assert not list(tmp_path.glob(".nidsmap/*/.*"))


def test_two_writes_at_once_leave_one_of_them_whole(tmp_path):
    with atomic_file(tmp_path / "out") as first:
        first.write_text("first")
        with atomic_file(tmp_path / "out") as second:
            second.write_text("second")
    assert files_under(tmp_path) == {tmp_path / "out": b"first"}


@pytest.mark.parametrize("rival", ["svm", "mlp"])
def test_of_two_runs_that_want_one_name_the_first_keeps_it(home, rival):
    store = Store(home)
    ours, theirs = store.resolve("svm").card, store.resolve(rival).card

    def write(draft):
        (draft / "ours").touch()
        store.save("new", theirs, lambda other: (other / "theirs").touch())

    if ours == theirs:
        assert store.save("new", ours, write).card == ours
    else:
        with pytest.raises(NidsmapError, match="already called"):
            store.save("new", ours, write)
    assert sorted(path.name for path in home.glob("models/new/*")) == ["model.json", "theirs"]
    assert not list(home.glob("models/.*"))


def test_the_slower_of_two_equal_runs_leaves_no_checkpoint(home):
    store = Store(home)
    card = store.resolve("source").card
    with atomic_file(store.checkpoint(card.key)):
        pass
    store.save("source", card, lambda draft: None)
    assert not store.checkpoint(card.key).exists()


@pytest.mark.parametrize("command", [TRAIN, ADAPT], ids=["train", "adapt"])
def test_the_same_command_goes_on_to_the_same_model(
    nidsmap, networks, home, monkeypatch, caplog, command
):
    def weights():
        return files_under(home / "models/mine/weights")

    def write_then_stop(self, *state):
        write(self, *state)
        raise KeyboardInterrupt

    assert nidsmap(*command).status == 0
    whole = weights()
    (home / "models/mine").rename(home / "models/.aside")
    write = checkpoint.Checkpoint.write
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "EVERY", 0)
        patch.setattr(checkpoint.Checkpoint, "write", write_then_stop)
        assert [nidsmap(*command).status for _ in range(2)] == [130, 130]
    caplog.clear()
    assert nidsmap(*command[:-1], "other", "--seed", 1).status == 0
    assert not caplog.text

    (forgotten := home / "checkpoints/old.safetensors").touch()
    os.utime(forgotten, (0, time.time() - 31 * 24 * 3600))
    assert nidsmap(*command).status == 0
    assert "going on from epoch 2." in caplog.text
    assert (weights(), list(home.glob("checkpoints/*"))) == (whole, [])
