import numpy as np
import pytest
import torch
from torch import nn

from nidsmap.errors import NidsmapError
from nidsmap.learn.rows import Split
from nidsmap.learn.sequence.network import Adapter, Backbone, Head, count_parameters, pick_device
from nidsmap.learn.sequence.settings import adapt_settings, train_settings


def test_parameter_counts_give_the_published_shares(make_rows, train_small, adapt_small):
    columns = {f"field {number}": np.arange(8.0) for number in range(42)}
    rows = make_rows(columns, np.arange(8) % 2, own=columns)
    tiny = Split(*np.split(np.arange(8), [4, 6]), np.zeros(8, np.int32), np.arange(8) >= 6)
    source = train_small(rows, "paper", tiny, hidden=None, epochs=1)
    counts = adapt_small(source, rows, "paper", tiny, epochs=1).parameters()

    assert counts == {"total": 2_332_434, "trainable": 8_208}
    lora, head, full = 8_208, count_parameters(source.network.head), source.parameters()["total"]
    shares = [round(100 * part / counts["total"], 2) for part in (lora, head, full - 1024)]
    assert shares == [0.35, 5.65, 99.60]  # full fine-tuning leaves the 1,024 of BatchNorm frozen


@pytest.mark.parametrize(("name", "layer"), [("lstm", nn.LSTM), ("rnn", nn.RNN)])
@pytest.mark.parametrize("steps", [1, 10])
def test_the_backbone_equals_a_stock_bidirectional_one(name, layer, steps):
    ours = Backbone(5, train_settings(backbone=name, hidden=7)).eval()
    stock = layer(5, 7, num_layers=2, bidirectional=True, batch_first=True, dropout=0.2).eval()
    weights = dict(ours.bottom.state_dict())
    for part, suffix in ((ours.top_forward, "l1"), (ours.top_backward, "l1_reverse")):
        weights |= {key.replace("l0", suffix): value for key, value in part.state_dict().items()}
    stock.load_state_dict(weights)

    windows = torch.randn(6, steps, 5)
    torch.testing.assert_close(ours.last_step(windows), stock(windows)[0][:, -1])


@pytest.mark.parametrize("side_inputs", [0, 5])
def test_a_new_adapter_changes_nothing(side_inputs):
    head, summary = Head(8), torch.randn(6, 16)
    adapter = Adapter(head, side_inputs, adapt_settings())
    assert torch.equal(adapter(head, summary, torch.randn(6, side_inputs)), head(summary))


@pytest.mark.parametrize("side_inputs", [0, 5])
def test_merged_equals_unmerged(side_inputs):
    head, summary, side = Head(8), torch.randn(6, 16), torch.randn(6, side_inputs)
    adapter = Adapter(head, side_inputs, adapt_settings(rank=2, alpha=3))
    for weight in adapter.parameters():
        nn.init.normal_(weight, std=0.3)
    before = head(summary)

    merged = adapter.merged(head)(torch.cat([summary, side], dim=1))

    torch.testing.assert_close(merged, adapter(head, summary, side))
    assert not torch.allclose(merged, before)
    assert torch.equal(head(summary), before)


def test_the_update_is_scaled_by_alpha_over_rank():
    update = Adapter(Head(8), 0, adapt_settings(rank=4, alpha=12)).fc1
    nn.init.ones_(update.a), nn.init.ones_(update.b)
    assert update.update().unique().tolist() == [12]  # each cell of B A is 4


def test_devices_that_are_not_there_are_refused(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert pick_device("auto").type == "cpu"
    with pytest.raises(NidsmapError, match="--device cpu"):
        pick_device("cuda")
    with pytest.raises(NidsmapError, match="auto, cpu or cuda"):
        pick_device("gpu")
