import copy

import pytest
import torch

from nidsmap.learn.sequence.network import Network
from nidsmap.learn.sequence.optimiser import Optimiser
from nidsmap.learn.sequence.settings import train_settings


@pytest.mark.parametrize("clip", [0.01, 1000])
def test_it_steps_as_stock_adamw_with_clipping_does(clip):
    settings = train_settings(hidden=4, dropout=0, clip=clip)
    ours = Network(3, settings)
    theirs = copy.deepcopy(ours)
    optimiser = Optimiser(ours, settings)
    stock = torch.optim.AdamW(theirs.parameters(), settings.rate, fused=True)
    for windows in torch.randn(5, 8, 4, 3):
        optimiser.lower(ours(windows).square().sum())
        stock.zero_grad()
        theirs(windows).square().sum().backward()
        torch.nn.utils.clip_grad_norm_(theirs.parameters(), clip)
        stock.step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


def test_many_windows_are_scored_as_a_few_are():
    network, windows = Network(3, train_settings(hidden=4)).eval(), torch.randn(2100, 4, 3)
    torch.testing.assert_close(network(windows)[-5:], network(windows[-5:]))
