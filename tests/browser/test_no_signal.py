"""Keeping score with no server in reach."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.browser.phone import SECURE, SENDING, winners
from tests.support.chromium import HOST
from tests.support.rounds import ANA_16
from tests.support.server import wait_until


def test_rounds_are_scored_and_saved_and_then_stored_in_order_with_no_question(phone, game):
    phone.context.set_offline(True)
    phone.press("Save round")
    phone.sees("#status", "Tap who went out.")
    phone.tap("Ana went out", "Ben held a king")
    phone.sees("#pot", "Ben hands Ana 1.")
    phone.save()
    phone.has_tapped()
    phone.out("Ana", "Ana")
    phone.sees("h1", "Round 4")
    phone.sees("#player-4", "deals")
    phone.sees("#signal", "No signal · 3 waiting")
    expect(phone.page.locator(".total")).to_have_text(["+10", "−4", "−3", "−3"])
    expect(phone.page.locator("#not-sent li")).to_have_count(3)
    phone.context.set_offline(False)
    phone.has_sent_all()
    expect(phone.page.locator("#signal")).to_be_hidden()
    assert game.totals == {"Ana": 10, "Ben": -4, "Cal": -3, "Dee": -3}


def test_a_waiting_round_is_undone_and_corrected(phone, game):
    phone.context.set_offline(True)
    phone.out("Ana", "Ben", "Cal")
    phone.press("Undo")
    phone.press("Undo it")
    phone.sees("h1", "Round 3")
    phone.has_tapped("Cal went out")
    phone.out("Dee")
    phone.press("Correct round 1")
    phone.sees("h1", "Correct round 1")
    phone.tap("Ben went out")
    phone.press("Save correction")
    phone.sees("h1", "Round 4")
    expect(phone.page.locator(".total")).to_have_text(["−3", "+5", "−3", "+1"])
    phone.context.set_offline(False)
    assert winners(game, phone) == ["Ben", "Ben", "Dee"]


def test_what_needs_the_server_gets_a_sentence_and_back_brings_the_game_back(phone, game, server):
    phone.out("Ana")
    phone.wait_until_kept()
    phone.menu("How to play")
    server.kill()
    try:
        phone.page.locator(".back").tap()
        phone.sees("h1", "Round 2")
        phone.out("Ben")
        phone.page.locator("#menu summary").tap()
        phone.press("Share", leaves=False)
        phone.sees("dialog[open]", "That needs the server")
        phone.page.locator("dialog[open] button").tap()
        phone.sees("h1", "Round 3")
    finally:
        server.start()
    assert winners(game, phone) == ["Ana", "Ben"]


def test_in_a_secure_context_the_app_opens_again_and_forgets_a_game_that_is_gone(
    new_phone, game, server
):
    phone = new_phone(game, host=SECURE)
    phone.wait_until_kept()
    server.kill()
    try:
        phone.out("Ana")
        phone.tap("Ben went out")
        phone.page.close()
        phone.new_tab()
        phone.open("/")
        phone.sees("h1", "Round 2")
        phone.has_tapped("Ben went out")
        phone.menu("How to play")
        phone.sees("h1", "How to play")
        phone.sees("#signal", "1 waiting")
        phone.open("/leaderboard/")
        phone.sees("dialog[open]", "That needs the server")
    finally:
        server.start()
    assert winners(game, phone) == ["Ana"]
    game.keeper.post(game.url + "delete/", game.page().hidden())
    phone.sees("#signal", "This link no longer works")
    phone.page.wait_for_function("() => !Object.keys(localStorage).join().includes('commit state')")


def test_every_page_says_that_rounds_wait_and_sends_them(phone, game):
    phone.page.route(SENDING, lambda route: route.abort())
    phone.out("Ana", "Ana")
    phone.summary()
    phone.sees("#signal", "2 waiting")
    phone.page.unroute(SENDING)
    phone.sees("main", "Ben pays Ana")
    assert winners(game) == ["Ana", "Ana"]


def test_rounds_wait_out_a_replaced_keeper_link(phone, game):
    phone.context.set_offline(True)
    phone.out("Ana", "Ben", "Cal")
    game.keeper.fill_in(game.table + "share/?show=keeper", action=game.table + "keeper-link/")
    phone.context.set_offline(False)
    phone.sees("#signal", "Not sent · 3 waiting")
    phone.press("Save round")
    phone.open(game.links[1])
    assert winners(game, phone) == ["Ana", "Ben", "Cal"]


def test_a_round_for_a_deleted_game_can_be_seen_and_discarded(phone, game):
    phone.context.set_offline(True)
    phone.out("Ana")
    game.keeper.post(game.url + "delete/", game.page().hidden())
    phone.context.set_offline(False)
    phone.open("/")
    phone.press("Not sent · 1 waiting")
    phone.sees("dialog[open]", "Round 1 Ana +3")
    phone.sees("dialog[open]", "The server no longer shows this game")
    expect(phone.page.get_by_text("These are sent as soon as")).to_be_hidden()
    phone.page.get_by_text("Discard these").tap()
    phone.press("Discard them for good")
    phone.has_sent_all()
    expect(phone.page.locator("#signal", has_text="waiting")).to_be_hidden()


def test_an_evening_sent_next_morning_is_that_evening_whatever_the_phones_clock_says(
    new_phone, game
):
    phone = new_phone()
    phone.context.clock.set_fixed_time("2001-01-01T20:00:00Z")
    phone.keeps_the_tables_of(game.keeper)
    phone.open(game.url)
    phone.context.set_offline(True)
    phone.out("Ana")
    phone.context.clock.set_fixed_time("2001-01-02T08:00:00Z")
    with phone.page.expect_request(SENDING) as sent:
        phone.context.set_offline(False)
    assert parse_qs(sent.value.post_data)["age"] == [str(12 * 60 * 60)]


@pytest.mark.parametrize(
    "spoil",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
    ids=["blocked", "full"],
)
def test_storage_that_fails_gets_a_warning_first_and_loses_nothing(phone, game, spoil):
    expect(phone.page.locator("#storage")).to_be_hidden()
    phone.page.add_init_script(spoil)
    phone.page.reload()
    expect(phone.page.locator("#storage")).to_be_visible()
    phone.page.route(SENDING, lambda route: route.abort())
    phone.out("Ana", "Ben")
    phone.page.locator("#menu summary").tap()
    phone.press("Home", leaves=False)
    phone.sees("dialog[open]", "stay on this page")
    phone.page.unroute(SENDING)
    wait_until(lambda: phone.page.wait_for_timeout(100) or winners(game) == ["Ana", "Ben"])


@pytest.mark.parametrize("way_in", ["home", "game"])
def test_over_plain_http_a_bookmark_opens_the_game_with_the_server_gone(
    phone, game, server, way_in
):
    phone.out("Ana")
    phone.has_sent_all()
    phone.wait_until_kept()
    if way_in == "home":
        phone.menu("Home")
        phone.page.wait_for_function("""() => localStorage["commit kept"] === '"/play/"'""")
    bookmark = phone.path
    server.kill()
    try:
        phone.page.close()
        phone.new_tab()
        phone.open(bookmark)
        phone.sees("h1", "Round 2")
        phone.out("Ben")
        phone.sees("#signal", "1 waiting")
    finally:
        server.start()
    assert winners(game, phone) == ["Ana", "Ben"]
    expect(phone.page.locator(".sheet tbody tr")).to_have_count(2)
    phone.open("/")
    expect(phone.control("New game").first).to_be_visible()


@pytest.mark.parametrize("host", [HOST, SECURE])
def test_a_kept_page_does_not_outlive_its_link(new_phone, game, host):
    phone = new_phone(game, host=host)
    phone.wait_until_kept()
    phone.open("/how-to-play/")
    game.keeper.fill_in(game.table + "share/?show=keeper", action=game.table + "keeper-link/")
    phone.open(game.url)
    phone.page.wait_for_function("() => !Object.keys(localStorage).join().includes('commit state')")
    assert phone.page.reload().status == 404


def test_a_page_that_could_not_be_kept_is_not_counted_on(new_phone, game):
    phone = new_phone()
    phone.context.route("**/play/", lambda route: route.abort())
    phone.open(game.links[1])
    with phone.page.expect_event("requestfailed", lambda request: request.url.endswith("/play/")):
        phone.open(game.url)
    phone.menu("How to play")
    phone.context.set_offline(True)
    phone.page.locator(".back").tap()
    phone.sees("dialog[open]", "That needs the server")


def test_a_watcher_keeps_the_scores_on_tapping_the_globe(new_phone, game):
    watcher = new_phone()
    watcher.open(game.links[0])
    watcher.context.set_offline(True)
    watcher.press("Language", leaves=False)
    watcher.sees("dialog[open]", "That needs the server")
    watcher.press("Close")
    watcher.sees("#signal", "may be out of date")
    watcher.sees("main", "Ana")


@pytest.mark.parametrize("signal", [True, False])
def test_big_scores_are_one_tap_away_and_fit_either_way_up(new_phone, keeper, signal):
    phone = new_phone(keeper.start().play(ANA_16))
    page, twelve = phone.page, keeper.start(", ".join("ABCDEFGHIJKL"), "chips")
    for totals, least_px in ((["16", "1", "0", "2"], 80), (["0"] * 12, 36)):
        phone.context.set_offline(not signal)
        phone.press("Big scores")
        figures = page.locator(".big b")
        expect(figures).to_have_text(totals)
        for width, height in ((844, 390), (390, 844)):
            page.set_viewport_size({"width": width, "height": height})
            for figure in figures.all():
                expect(figure).to_be_in_viewport(ratio=1)
                assert figure.bounding_box()["height"] >= least_px
        page.go_back()
        expect(figures).to_have_count(0)
        phone.context.set_offline(False)
        phone.open(twelve.url)
