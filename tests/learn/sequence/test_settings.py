import subprocess
import sys

import pytest

from nidsmap.errors import NidsmapError
from nidsmap.learn.sequence.settings import adapt_settings, train_settings


def test_the_paper_recipe_is_the_published_configuration():
    train, adapt = train_settings("paper"), adapt_settings("paper")
    assert (train.hidden, train.dropout, train.window, train.scaling) == (256, 0.2, 10, "minmax")
    assert (adapt.rank, adapt.alpha, adapt.side_rank) == (8, 16, 0)
    for each in (train, adapt):
        assert (each.batch, each.rate, each.clip, each.epochs) == (512, 1e-4, 1.0, 100)
        assert (each.sampling, each.select, each.threshold) == ("undersample", "f1", 0.5)
        assert (each.epoch_steps, each.patience, each.average) == (None, None, 0)


def test_overrides_apply_unless_none():
    assert train_settings("default", hidden=None) == train_settings("default")
    assert train_settings("paper", backbone="rnn").backbone == "rnn"


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"recipe": "best"}, "default or paper"),
        ({"backbone": "gru"}, "backbone cannot be 'gru'"),
        ({"window": 0}, "window cannot be 0"),
        ({"rate": float("nan")}, "rate cannot be nan"),
        ({"seed": -1}, "seed cannot be -1"),
        ({"rank": 4}, "no setting 'rank'"),
    ],
)
def test_bad_values_are_named(overrides, message):
    with pytest.raises(NidsmapError, match=message):
        train_settings(**overrides)


def test_settings_load_without_torch():
    code = "import sys, nidsmap.learn.sequence.settings; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
