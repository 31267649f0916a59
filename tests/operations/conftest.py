import pytest

from tests.support.server import Server
from tests.support.visitors import HttpVisitor


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def game(server):
    """A game for chips at the table that the server printed a link to."""
    keeper = HttpVisitor(server.port)
    keeper.get(server.keeper_path)
    return keeper.start(preset="chips")
