"""Each test ends with exactly the rounds that were meant."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.browser.phone import SENDING, winners
from tests.support.rounds import out
from tests.support.server import wait_until


def drop_the_answer(phone, game):
    """The server gets each save, and the phone hears nothing of it."""

    def deliver_and_drop(route):
        cookies = {cookie["name"]: cookie["value"] for cookie in phone.context.cookies()}
        relay = type(game.keeper)(game.keeper.port, cookies)
        path, fields = route.request.url.removeprefix(phone.origin), route.request.post_data
        assert relay.post(path, parse_qs(fields), htmx=True).status == 200
        route.abort()

    phone.page.route(SENDING, deliver_and_drop)


def test_a_half_entered_round_survives_and_leaks_nowhere(phone, keeper, game):
    taps = ("Ben went out", "Cal held a king")
    phone.tap(*taps)
    phone.page.reload()
    phone.has_tapped(*taps)
    phone.sees("#status", "Ben wins 4 chips")
    phone.page.set_viewport_size({"width": 844, "height": 390})
    phone.has_tapped(*taps)
    phone.menu("How to play")
    phone.page.go_back()
    phone.has_tapped(*taps)

    phone.page.close()
    phone.new_tab()
    phone.open(keeper.start(preset="chips").url)
    phone.has_tapped()
    phone.open(game.url)
    phone.has_tapped(*taps)
    phone.save()
    phone.page.reload()
    phone.has_tapped()
    assert winners(game, phone) == ["Ben"]


def test_the_request_is_dropped_and_the_page_reloaded(phone, game):
    tokens = set()

    def drop(route):
        tokens.add(route.request.post_data_json["token"])
        route.abort()

    phone.page.route(SENDING, drop)
    phone.out("Ben")
    phone.page.reload()
    phone.sees("#signal", "1 waiting")
    phone.sees("h1", "Round 2")
    phone.page.unroute(SENDING)
    assert (winners(game, phone), len(tokens)) == (["Ben"], 1)


@pytest.mark.parametrize(
    ("target", "heading", "out"),
    [
        ("[aria-label='Eli went out']", "Round 2", "Eli"),
        ("#stored tbody a", "Correct round 1", "Ben"),
    ],
    ids=["a row that the script draws", "a link that the server draws"],
)
def test_an_answer_that_comes_in_mid_tap_loses_no_tap(phone, game, target, heading, out):
    page, held = phone.page, []
    phone.out("Ben")
    phone.has_sent_all()
    page.route(SENDING, lambda route: held.append(route), times=1)
    phone.arrives("Eli")
    wait_until(lambda: page.wait_for_timeout(50) or held)
    # The tap is a short one, however slow the machine.
    page.evaluate("() => { performance.now = () => 0; }")
    page.mouse.move(*phone.centre_of(page.locator(target)))
    page.mouse.down()
    with page.expect_request_finished(lambda request: SENDING.search(request.url)):
        held[0].continue_()
    page.wait_for_timeout(100)
    page.mouse.up()
    phone.sees("h1", heading)
    phone.has_tapped(f"{out} went out")
    phone.has_sent_all()


def test_a_finger_that_stays_down_holds_no_answer_up_for_long(phone, game):
    held = []
    phone.page.route(SENDING, lambda route: held.append(route), times=1)
    phone.out("Ben")
    wait_until(lambda: phone.page.wait_for_timeout(50) or held)
    phone.page.mouse.down()
    held[0].continue_()
    assert winners(game, phone) == ["Ben"]


def test_a_save_that_hangs_is_sent_again(phone, game):
    held = []
    phone.page.evaluate("htmx.config.timeout = 500")
    phone.page.route(SENDING, lambda route: held.append(route))
    phone.out("Ben")
    wait_until(lambda: phone.page.wait_for_timeout(50) or len(held) > 1)
    phone.sees("#signal", "1 waiting")
    phone.page.unroute(SENDING)
    assert winners(game, phone) == ["Ben"]


@pytest.mark.parametrize("status", [200, 404, 502])
def test_an_answer_from_something_else_is_not_taken_for_ours(phone, game, status):
    phone.page.route(
        SENDING, lambda r: r.fulfill(status=status, body="<h1>Hotel Wi-Fi</h1>"), times=1
    )
    phone.out("Ben")
    assert winners(game, phone) == ["Ben"]


def test_the_answer_is_dropped_and_play_goes_on(phone, game):
    drop_the_answer(phone, game)
    phone.out("Ben")
    wait_until(lambda: phone.page.wait_for_timeout(50) or winners(game))
    phone.page.reload()
    phone.out("Ben")
    phone.sees("#player-2 .total", "+6")
    phone.tap("Cal went out")
    phone.page.unroute(SENDING)
    assert winners(game, phone) == ["Ben", "Ben"]
    phone.has_tapped("Cal went out")


def test_the_server_is_restarted_in_mid_round(phone, game, server):
    phone.tap("Ben went out")
    server.kill()
    phone.save()
    server.start()
    phone.out("Cal")
    assert winners(game, phone) == ["Ben", "Cal"]


def test_a_lost_csrf_cookie_is_replaced_unasked(phone, game):
    phone.context.clear_cookies(name="commit_csrf")
    phone.out("Ben")
    assert winners(game, phone) == ["Ben"]


def test_a_later_tap_on_save_counts_as_one_and_leaves_the_round_saved(phone, game):
    clock, now = phone.context.clock, phone.page.evaluate("Date.now()") / 1000
    phone.hurries()
    clock.set_fixed_time(now)
    phone.out("Ben")
    clock.set_fixed_time(now + 0.6)
    phone.press("Save round")
    phone.sees("h1", "Round 2")
    phone.sees("#status", "Tap who went out.")
    # Elsewhere, a tap counts at once.
    phone.tap("Cal went out")
    phone.has_tapped("Cal went out")
    assert winners(game, phone) == ["Ben"]


def five_fast_taps(phone, name):
    spot = phone.centre_of(phone.control(name))
    phone.hurries()
    # The taps are fast on any machine, and a minute after any before them.
    phone.context.clock.set_fixed_time(phone.page.evaluate("Date.now()") / 1000 + 60)
    for _ in range(5):
        phone.page.touchscreen.tap(*spot)


def test_five_fast_taps_on_save_and_on_undo(phone, game):
    phone.out("Ana")
    phone.tap("Ben went out")
    five_fast_taps(phone, "Save round")
    phone.sees("#status", "Who went out?")
    assert winners(game, phone) == ["Ana", "Ben"]
    five_fast_taps(phone, "Undo")
    phone.sees("dialog[open]", "Undo round 2?")
    five_fast_taps(phone, "Undo it")
    phone.sees("#status", "Round 2 was undone")
    phone.has_tapped("Ben went out")
    assert winners(game, phone) == ["Ana"]


def test_fast_taps_do_not_answer_a_question_that_comes_up_under_the_finger(phone, game):
    phone.open(game.play(out(1)).url + "rounds/1/")
    phone.tap("Cal held a king")
    game.do("rounds/1/", out(2))
    spot = phone.centre_of(phone.control("Save correction"))
    five_fast_taps(phone, "Save correction")
    expect(phone.control("Keep mine")).to_be_enabled()
    phone.page.touchscreen.tap(*spot)
    expect(phone.control("Keep mine")).to_be_visible()
    assert winners(game) == ["Ben"]


@pytest.mark.parametrize("javascript", [True, False])
def test_back_after_a_save(new_phone, game, javascript):
    phone = new_phone(java_script_enabled=javascript)
    phone.open(game.links[1])
    phone.open(game.url)
    phone.out("Ben")
    # Or Home would send it, and reload at a moment that the next test chooses.
    assert winners(game, *[phone] * javascript) == ["Ben"]
    phone.page.go_back()
    phone.has_arrived()
    if phone.path != game.url:
        phone.page.go_forward()
    phone.sees("h1", "Round 2")
    phone.has_tapped()
    phone.out("Cal")
    assert winners(game, *[phone] * javascript) == ["Ben", "Cal"]


@pytest.mark.parametrize("way", ["history.forward()", "document.querySelector('.back').click()"])
def test_a_page_that_has_sent_what_waited_does_not_reload_over_the_next(phone, game, way):
    page, sends, next_pages = phone.page, [], []
    page.route(SENDING, lambda route: route.abort())
    phone.out("Ben")
    phone.open(game.url + "log/")
    phone.open(game.url)
    page.go_back()

    page.route(SENDING, lambda route: sends.append(route))
    page.route(phone.origin + game.url, lambda route: next_pages.append(route))
    wait_until(lambda: page.wait_for_timeout(50) or sends)
    page.evaluate(f"() => {{ setTimeout(() => {way}); }}")
    wait_until(lambda: page.wait_for_timeout(50) or next_pages)
    # The page asks this before it reloads.
    with page.expect_request_finished(lambda request: request.url.endswith("/health/")):
        sends[0].continue_()
    page.wait_for_timeout(300)
    next_pages[0].continue_()
    phone.sees("h1", "Round 2")
    assert winners(game, phone) == ["Ben"]


def test_taps_for_the_next_round_wait_while_the_last_is_undone_and_mended(new_phone, keeper):
    game = keeper.start(preset="foster").play(out(1, comet="none"))
    phone = new_phone(game)
    phone.tap("Dee, kings played: 1")
    phone.press("Undo")
    phone.press("Undo it")
    phone.has_tapped("Ana went out", "The Comet (9♦) was not dealt")
    phone.out("Ben")
    phone.has_tapped("Dee, kings played: 1")
    assert winners(game, phone) == ["Ben"]


@pytest.mark.parametrize("javascript", [True, False])
def test_an_undone_rounds_taps_stay_cleared(new_phone, game, javascript):
    game.play(out(1)).do("undo/")
    phone = new_phone(game, java_script_enabled=javascript)
    phone.has_tapped("Ana went out")
    phone.press("Clear")
    phone.menu("How to play")
    phone.open(game.url)
    phone.sees("#status", "Who went out?")
    phone.has_tapped()


def test_two_held_kings_are_a_held_king_once_kings_count_for_each_holder(new_phone, keeper):
    game = keeper.start(preset="foster")
    phone = new_phone(game)
    phone.tap("Ana went out", "Ben, kings held: 1", "Ben, kings held: 2", "Ana played the Comet")
    game.do("rules/change/", {"king_held_per": "holder"})
    phone.has_tapped("Ana went out", "Ana played the Comet", "Ben held a king")
    phone.save()
    phone.has_sent_all()
    # The ante, the Comet, and 1 to each of the others for the king.
    assert game.totals["Ben"] == -1 - 2 - 3


def test_an_abandoned_correction_comes_back_and_cancel_gives_it_up(phone, game):
    url = game.play(out(1)).url + "rounds/1/"
    phone.open(url)
    phone.tap("Cal held a king")
    phone.open(game.url)
    phone.has_tapped()
    phone.open(url)
    phone.has_tapped("Ana went out", "Cal held a king")
    phone.press("Cancel")
    phone.press("Round 1: see why, or correct it")
    phone.has_tapped("Ana went out")


def test_when_a_player_leaves_in_mid_hand_the_taps_are_kept_and_the_bar_says_whose_are_not(
    phone, game
):
    phone.tap("Ana went out", "Ben held a king", "Dee held the Comet")
    phone.seat("Dee", "Leave")
    phone.sees("#seat-4 .error", "Dee")
    phone.press("Close")
    # Another keeper can't know of the taps.
    game.seats("leave", seat=4)
    phone.sees("#status", "Dee was not dealt into round 1.")
    phone.has_tapped("Ana went out", "Ben held a king")
    phone.press("Undo")
    phone.press("Undo it")
    phone.has_tapped("Ana went out", "Ben held a king", "Dee held the Comet")


def test_a_player_unticked_and_ticked_again_has_their_taps_back(phone, game):
    phone.open(game.play(out(1, comet="held-4")).url + "rounds/1/")
    for blocks in (3, 4):
        phone.tap("Dee")
        expect(phone.page.locator(".player")).to_have_count(blocks)
    phone.has_tapped("Ana went out", "Dee held the Comet")


def test_a_watcher_follows_a_rematch_rests_when_hidden_and_knows_when_it_is_lost(new_phone, game):
    watcher, polls = new_phone(), []
    watcher.open(game.links[0])
    login_page = "**/watch/**"
    watcher.page.route(login_page, lambda route: route.fulfill(body="<h1>Hotel Wi-Fi</h1>"))
    game.play(out(1)).do("end/")
    watcher.sees("#signal", "may be out of date")
    watcher.page.unroute(login_page)
    watcher.sees(".news", "Ana wins")

    def set_hidden(hidden):
        watcher.page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    set_hidden(True)
    watcher.page.wait_for_timeout(200)
    watcher.page.on("request", lambda request: polls.append(request.url))
    game.do("rematch/", on="")
    watcher.page.wait_for_timeout(2000)
    assert polls == []
    set_hidden(False)
    watcher.sees(".about h2", "Round 1")
    game.keeper.fill_in(game.session + "share/", action=game.session + "watch-link/")
    watcher.sees("#signal", "This link no longer works")


def test_the_screen_is_kept_awake_where_the_browser_allows_it(new_phone, game, server):
    phone = new_phone()
    phone.page.add_init_script("navigator.wakeLock.request = async kind => { window.awake = kind }")
    phone.page.goto(server.origin + game.links[0])
    assert phone.page.evaluate("window.awake") == "screen"
    manifest = game.keeper.get(game.page().attribute("link[rel=manifest]", "href")).json
    for icon in manifest["icons"]:
        assert game.keeper.get(f"/static/{icon['src']}").headers["Content-Type"] == icon["type"]
