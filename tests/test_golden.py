import pytest

from tests.golden_files import GOLDEN, expected_files

FILES = expected_files()


@pytest.mark.parametrize("name", FILES)
def test_output_equals_its_golden_file(name):
    expected = (GOLDEN / name).read_text(encoding="utf-8")
    assert FILES[name]() == expected, "If the change is meant, run `make golden`."
