import os
from pathlib import Path

import pytest

# Test workers share the cores; spinning thread pools would slow them all.
os.environ.setdefault("OMP_NUM_THREADS", "1")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real rows beside the checkout. They cannot ship with the project."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the real rows in ../shared")
    return SHARED
