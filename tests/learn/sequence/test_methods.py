from dataclasses import replace

import numpy as np
import pytest
import torch

from nidsmap.learn.sequence.models import AdaptedModel
from nidsmap.learn.sequence.network import Network, new_adapter
from nidsmap.learn.sequence.saving import load_adapted
from nidsmap.learn.sequence.settings import adapt_settings, train_settings


def test_the_papers_trainable_shares_at_42_inputs(source):
    source = replace(source, network=Network(42, train_settings("paper")))
    counts = {}
    for method in ("lora", "head", "full"):
        settings = adapt_settings("paper", method=method)
        adapter = new_adapter(source.network, 0, settings)
        counts[method] = AdaptedModel(source, settings, (), adapter, 0.5, []).parameters()
    # The paper divides each by the size of the network with LoRA attached.
    whole = counts["lora"]["total"]
    assert [f"{c['trainable'] / whole:.2%}" for c in counts.values()] == [
        "0.35%",
        "5.65%",
        "99.60%",
    ]
    assert counts["head"]["total"] == counts["full"]["total"] == whole - 8208


@pytest.mark.parametrize("method", ["head", "full"])
def test_only_the_intended_weights_move(adapt_small, source, target_rows, saved, method):
    before = saved(source)
    model = adapt_small(source, target_rows, "paper", method=method, weight_decay=0)
    assert saved(model.source) == saved(source) == before
    old, new = source.network.state_dict(), model.adapter.state_dict()
    moved = {name for name in new if not torch.equal(new[name], old[name])}
    intended = {name for name in old if name.startswith("head.") or method == "full"}
    # One step from a zero state gives the backward direction's recurrent weights no gradient.
    still = ("backbone.norm.", "backbone.top_backward.weight_hh")
    assert moved == {name for name in intended if not name.startswith(still)}


@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("method", ["head", "full"])
def test_a_reloaded_model_gives_the_scores_that_training_saw(
    adapt_small, source, target_rows, split, tmp_path, method, recipe
):
    model = adapt_small(source, target_rows, recipe, method=method, epochs=1, rate=0.01)
    model.save(tmp_path)
    loaded = load_adapted(tmp_path, "cpu")
    scores = loaded.score(target_rows, split.validation, split.block)
    assert np.array_equal(scores, model.score(target_rows, split.validation, split.block))
    assert loaded.parameters() == model.parameters()
    loss = -np.log(np.where(target_rows.label[split.validation], scores, 1 - scores)).mean()
    assert loss == pytest.approx(model.curve[0]["validation_loss"], rel=1e-3)
