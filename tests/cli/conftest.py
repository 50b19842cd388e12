import shlex

import pytest

from nidsmap_cli.app import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Type a command line in a folder that has the made-up Office and Campus datasets."""
    from tests.workflows.two_networks import make_workspace

    make_workspace(tmp_path)
    monkeypatch.chdir(tmp_path)
    for name in ("NIDSMAP_DATA", "NIDSMAP_MAPPINGS", "NIDSMAP_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "200")

    def typed(line, status=0):
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(line))
        out, err = capsys.readouterr()
        assert (ended.value.code or 0) == status, err
        return err if status else out

    return typed
