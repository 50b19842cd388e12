import shutil

import pytest

from tests.stored_examples import STORED
from tests.workflows.two_networks import make_workspace


@pytest.fixture
def networks(tmp_path):
    """Office and Campus where the `nidsmap` fixture looks: ./data and ./mappings."""
    return make_workspace(tmp_path)


@pytest.fixture
def home(tmp_path):
    """A copy of the stored examples, as the default home."""
    return shutil.copytree(STORED / "format-1", tmp_path / ".nidsmap")
