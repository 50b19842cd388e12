import json

import numpy as np
import pytest

from nidsmap.errors import NidsmapError
from nidsmap.learn.sequence.saving import load_adapted, load_source

FILES = ["adapter.json", "adapter.safetensors", "backbone.json", "backbone.safetensors"]


@pytest.fixture
def folder(adapted, tmp_path):
    adapted.save(tmp_path)
    return tmp_path


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(("recipe", "backbone"), [("default", "lstm"), ("paper", "rnn")])
def test_a_reloaded_model_gives_the_same_scores(
    train_small, adapt_small, source_rows, target_rows, split, tmp_path, recipe, backbone
):
    source = train_small(source_rows, recipe, backbone=backbone, epochs=1)
    adapted = adapt_small(source, target_rows, recipe, epochs=1)
    for model, load in ((source, load_source), (adapted, load_adapted)):
        (tmp_path / model.kind).mkdir()
        model.save(tmp_path / model.kind)
        again = load(tmp_path / model.kind, "cpu")
        scores = [each.score(target_rows, split.test, split.block) for each in (model, again)]
        assert np.array_equal(*scores)
        for name in ("threshold", "settings", "curve", "columns"):
            assert getattr(again, name) == getattr(model, name)
    assert sorted(path.name for path in (tmp_path / "adapted").iterdir()) == FILES


@pytest.mark.parametrize("name", FILES)
def test_a_cut_off_or_missing_file_is_named(folder, name):
    path = folder / name
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(NidsmapError, match=f"{name} is damaged"):
        load_adapted(folder, "cpu")
    path.unlink()
    with pytest.raises(NidsmapError, match=f"Cannot read .*{name}"):
        load_adapted(folder, "cpu")


def test_one_changed_bit_in_the_weights_is_found(folder):
    path = folder / "adapter.safetensors"
    content = path.read_bytes()
    path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
    with pytest.raises(NidsmapError, match="hash"):
        load_adapted(folder, "cpu")


@pytest.mark.parametrize("name", ["adapter.json", "backbone.json"])
@pytest.mark.parametrize("change", [{"columns": []}, {"threshold": 7}, {"settings": {}}])
def test_a_record_that_makes_no_sense_is_refused(folder, name, change):
    edit(folder / name, **change)
    with pytest.raises(NidsmapError, match="damaged"):
        load_adapted(folder, "cpu")


def test_a_newer_format_asks_for_an_upgrade(folder):
    edit(folder / "adapter.json", format=2, columns="anything")
    with pytest.raises(NidsmapError, match="Upgrade"):
        load_adapted(folder, "cpu")


def test_an_adapter_refuses_another_backbone(folder, train_small, source_rows):
    train_small(source_rows, seed=5, epochs=1).save(folder)
    with pytest.raises(NidsmapError, match="another backbone"):
        load_adapted(folder, "cpu")
