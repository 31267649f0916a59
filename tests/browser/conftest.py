import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone
from tests.support import chromium
from tests.support.server import Server, head_start
from tests.support.visitors import HttpVisitor


@pytest.fixture(scope="package")
def browser():
    if not chromium.executable():
        advice = "On Debian: apt-get install chromium-headless-shell"
        pytest.skip(f"These tests need Chromium on PATH. {advice}")
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(head_start(tmp_path_factory.mktemp("data"))) as running:
        yield running


@pytest.fixture
def keeper(server):
    """Sets a table up over plain HTTP, and reads back what was stored."""
    return HttpVisitor(server.port)


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def make(game=None, host=chromium.HOST, keeps_score=True, **options):
        """A browser of its own. Given a `game`, it is on its page and `keeps_score`."""
        context = browser.new_context(**chromium.PHONE | options)
        phone = Phone(context, server.port, host, options.get("java_script_enabled", True))
        phones.append(phone)
        if game:
            phone.keeps_the_tables_of(game.keeper)
            phone.open(game.url + "?here" * keeps_score)
            # Or the test would race the page, which is still learning the table's players.
            if phone.has_scripts:
                phone.page.wait_for_function("() => localStorage['commit kept']")
        return phone

    yield make
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def game(keeper):
    return keeper.start(preset="chips")


@pytest.fixture
def phone(new_phone, game):
    return new_phone(game)
