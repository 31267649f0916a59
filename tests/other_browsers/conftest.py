import re

import pytest

from tests.other_browsers import engines
from tests.other_browsers.phone import Phone
from tests.support.server import Server, head_start
from tests.support.visitors import HttpVisitor

# An uncaught error or a breach of the Content-Security-Policy, as each browser logs it.
FAULT = re.compile(r".*(CONSOLE JS ERROR|JavaScript error: http|Content.Security.Policy).*")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(head_start(tmp_path_factory.mktemp("data"))) as running:
        yield running


@pytest.fixture(scope="module", params=[engines.webkit, engines.firefox])
def browser(request, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    log = folder / "log"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        with request.param(folder, server.port, str(log)) as driver:
            # WebKit's driver has none, and a command that hangs would end the whole run.
            driver.command_executor.client_config.timeout = 60
            yield driver, log


@pytest.fixture
def phone(browser, server):
    driver, log = browser
    if not server.process:
        server.start()
    earlier = len(log.read_text())
    yield Phone(driver, server.port)
    assert [found[0] for found in FAULT.finditer(log.read_text()[earlier:])] == []


@pytest.fixture
def keeper(phone, server):
    """Sets a table up over plain HTTP, and reads back what was stored."""
    return HttpVisitor(server.port)
