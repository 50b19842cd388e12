import pytest


@pytest.fixture
def networks(tmp_path):
    """A workspace with the made-up Office and Campus datasets, and an empty home."""
    from tests.workflows.two_networks import make_workspace

    return make_workspace(tmp_path)


@pytest.fixture(scope="session")
def campus_model(tmp_path_factory):
    """The outcome of adapting Office to Campus. Tests must leave its folders as they are."""
    from nidsmap.workflows.adapt import adapt
    from tests.workflows.two_networks import QUICK, make_workspace

    workspace = make_workspace(tmp_path_factory.mktemp("networks"))
    return adapt(workspace, "Office", "Campus", name="campus", **QUICK)
