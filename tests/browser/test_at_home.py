"""A laptop that sleeps, moves to another address, or is upgraded."""

import shutil
import sys

from playwright.sync_api import expect

from tests.browser.phone import SECURE, SENDING, Phone, winners
from tests.support import chromium
from tests.support.server import ROOT, Server, head_start
from tests.support.visitors import HttpVisitor


def test_a_silent_laptop_is_told_from_no_network_and_a_days_wait_gets_a_warning(phone):
    phone.page.route("**/*", lambda route: route.abort())
    phone.out("Ana")
    phone.press("Can't reach the laptop · 1 waiting")
    phone.sees("dialog[open]", "Is it awake?")
    phone.context.set_offline(True)
    phone.sees("dialog[open]", "This phone has no network.")
    phone.press("Close")
    warning = phone.page.get_by_role("alert").filter(has_text="more than a day")
    expect(warning).to_be_hidden()
    phone.context.clock.set_fixed_time(phone.page.evaluate("Date.now()") / 1000 + 25 * 60 * 60)
    expect(warning).to_be_visible()
    phone.press("send them or save them to a file")
    expect(phone.control("Save them to a file")).to_be_visible()


def test_what_waits_is_carried_in_a_file_to_another_address_and_counts_once(new_phone, phone, game):
    phone.page.route(SENDING, lambda route: route.abort())
    phone.out("Ana")
    phone.arrives("Eli")
    phone.out("Eli")
    phone.page.locator("#signal").tap()
    with phone.page.expect_download() as saved:
        phone.press("Save them to a file")

    moved = new_phone(game, host=SECURE, keeps_score=False)
    for _ in range(2):
        moved.open("/import/")
        moved.page.locator("#file").set_input_files(saved.value.path())
        with moved.page.expect_navigation():
            moved.page.locator("main .main").press("Enter")
        moved.sees("main .notice", "3")
        assert winners(game) == ["Ana", "Eli"]
    phone.page.unroute(SENDING)
    assert winners(game, phone) == ["Ana", "Eli"]


def test_after_an_upgrade_the_kept_page_has_the_new_scripts(browser, tmp_path):
    copy = tmp_path / "product"
    for part in ("commit_site", "scoring", "static", "templates"):
        shutil.copytree(ROOT / part, copy / part)
    manage = (sys.executable, shutil.copy(ROOT / "manage.py", copy))
    with (
        Server(head_start(tmp_path / "data"), manage) as server,
        browser.new_context(**chromium.PHONE) as context,
    ):
        game, phone = HttpVisitor(server.port).start(), Phone(context, server.port, SECURE)
        phone.keeps_the_tables_of(game.keeper)
        phone.open(game.url)
        phone.wait_until_kept()
        server.kill()
        (copy / "static/js/added.js").write_text("window.isUpgraded = true;\n")
        with (copy / "static/js/phone/rules.js").open("a") as script:
            script.write('import "../added.js";\n')
        server.start()
        phone.page.evaluate("localStorage.removeItem('commit kept')")
        phone.open(game.url)
        phone.wait_until_kept()
        server.kill()
        context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
        phone.open("/")
        phone.sees("h1", "Round 1")
        assert phone.page.evaluate("window.isUpgraded")
    assert phone.faults == []


def test_pages_come_from_the_server_when_the_browsers_cache_is_broken(new_phone, game):
    phone = new_phone(game, host=SECURE)
    phone.wait_until_kept()
    (worker,) = phone.context.service_workers
    worker.evaluate("() => { caches.match = () => Promise.reject(new Error('broken')) }")
    response = phone.open(game.url)
    assert (response.status, response.from_service_worker) == (200, True)
    phone.out("Ana")
    assert winners(game, phone) == ["Ana"]
