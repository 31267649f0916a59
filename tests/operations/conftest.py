import shutil
from contextlib import ExitStack
from functools import cache

import pytest

from tests.support.server import ROOT, Server, head_start
from tests.support.visitors import HttpVisitor


@pytest.fixture
def server(tmp_path):
    with Server(head_start(tmp_path / "data")) as running:
        yield running


@pytest.fixture
def game(server):
    """A game for chips at the table that the server printed a link to."""
    keeper = HttpVisitor(server.port)
    keeper.get(server.keeper_path)
    return keeper.start(preset="chips")


@pytest.fixture(scope="package")
def upgraded(tmp_path_factory):
    """Serves a folder of tests/released, by its name. Tests share it, so they only read.

    It gives the server; keepers of the upgraded database, of the release's export and of a new
    export; and the page that said how the release's export was imported.
    """

    @cache
    def opened(name):
        release, folder = ROOT / "tests" / "released" / name, tmp_path_factory.mktemp(name)
        shutil.copy(release / "commit.sqlite3", folder)
        server = running.enter_context(Server(head_start(folder)))
        keepers = keeper, of_old, of_new = [HttpVisitor(server.port) for _ in range(3)]
        keeper.get(server.keeper_path)
        report = of_old.upload((release / "export.json").read_bytes())
        of_new.upload(keeper.get(keeper.table + "export.json").content)
        return server, keepers, report

    with ExitStack() as running:
        yield opened
