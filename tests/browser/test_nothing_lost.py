"""Each test ends with exactly the rounds that were meant."""

import pytest
from playwright.sync_api import expect

from tests.support.rounds import out
from tests.support.server import wait_until

SAVE = "**/rounds/"


@pytest.fixture
def game(keeper):
    return keeper.start(preset="chips")


@pytest.fixture
def phone(new_phone, game):
    return new_phone(game)


def winners(game):
    return [max(r["scores"], key=r["scores"].get) for r in game.export["rounds"]]


def drop_the_answer(phone, game):
    """The server gets each save, and the phone never hears."""

    def deliver_and_drop(route):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        cookies = {cookie["name"]: cookie["value"] for cookie in phone.context.cookies()}
        relay = type(game.keeper)(game.keeper.port, cookies)
        assert (
            relay.request("POST", game.url + "rounds/", route.request.post_data, headers).status
            == 200
        )
        route.abort()

    phone.page.route(SAVE, deliver_and_drop)


def test_a_half_entered_round_survives_and_leaks_nowhere(phone, keeper, game):
    taps = ("Ben went out", "Cal held a king")
    phone.tap(*taps)
    phone.page.reload()
    phone.has_tapped(*taps)
    phone.sees("#status", "Ben +4")
    phone.page.set_viewport_size({"width": 844, "height": 390})
    phone.has_tapped(*taps)
    phone.press("Rules")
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
    assert winners(game) == ["Ben"]


def test_offline_before_the_save(phone, game):
    phone.context.set_offline(True)
    phone.sees("#stale", "out of date")
    phone.tap("Ben went out")
    phone.sees("#status", "The payout will show once the server answers")
    phone.press("Save round")
    phone.sees("#unsaved", "Not saved yet", seconds=5)
    phone.context.set_offline(False)
    phone.sees("h1", "Round 2")
    expect(phone.page.locator(".alerts")).to_have_text("")
    assert winners(game) == ["Ben"]


def test_the_request_is_dropped_and_the_page_reloaded(phone, game):
    tokens = set()

    def drop(route):
        tokens.add(route.request.post_data_json["token"])
        route.abort()

    phone.page.route(SAVE, drop)
    phone.tap("Ben went out")
    phone.press("Save round")
    phone.sees("#unsaved", "Not saved yet")
    phone.page.reload()
    phone.sees("#unsaved", "Not saved yet")
    phone.has_tapped("Ben went out")
    phone.page.unroute(SAVE)
    phone.sees("h1", "Round 2")
    assert (winners(game), len(tokens)) == (["Ben"], 1)


def test_a_save_that_hangs(phone, game):
    held = []
    phone.page.route(SAVE, lambda route: route.continue_() if held else held.append(route))
    phone.tap("Ben went out")
    phone.press("Save round")
    phone.sees("#unsaved", "Not saved yet", seconds=5)
    phone.sees("h1", "Round 2")
    assert winners(game) == ["Ben"]


def test_an_answer_from_something_else_is_not_taken_for_a_save(phone, game):
    phone.page.route(SAVE, lambda route: route.fulfill(body="<h1>Hotel Wi-Fi</h1>"), times=1)
    phone.tap("Ben went out")
    phone.press("Save round")
    phone.sees("h1", "Round 2")
    assert winners(game) == ["Ben"]


def test_the_answer_is_dropped(phone, game):
    drop_the_answer(phone, game)
    phone.tap("Ben went out")
    phone.press("Save round")
    phone.sees("#unsaved", "Not saved yet")
    phone.page.unroute(SAVE)
    phone.sees("h1", "Round 2")
    phone.has_tapped()
    assert winners(game) == ["Ben"]


def test_the_answer_is_dropped_and_a_tap_is_made_since(phone, game):
    drop_the_answer(phone, game)
    phone.tap("Ben went out")
    phone.press("Save round")
    phone.sees("#unsaved", "Not saved yet")
    phone.tap("Cal held the Comet")
    phone.page.unroute(SAVE)
    phone.sees(".warn", "Round 1 is saved already")
    phone.has_tapped("Ben went out", "Cal held the Comet")
    phone.press("Save as a correction of round 1")
    phone.sees("#status", "Round 1 corrected")
    phone.has_tapped()
    assert game.totals == {"Ana": -1, "Ben": 5, "Cal": -3, "Dee": -1}


def test_the_server_is_restarted_in_mid_round(phone, game, server):
    phone.tap("Ben went out")
    server.kill()
    phone.press("Save round")
    phone.sees("#unsaved", "Not saved yet")
    server.start()
    phone.sees("h1", "Round 2")
    phone.tap("Cal went out")
    phone.save()
    assert winners(game) == ["Ben", "Cal"]


def five_fast_taps(phone, name, request, answer):
    """Three while the answer is held back, and two on the page that it brings.

    None falls between two pages: there Chromium's emulated touch lands at the wrong scale, or
    never returns.
    """
    spot, held = phone.centre_of(phone.control(name)), []
    phone.page.route(request, lambda route: held.append(route))
    for _ in range(3):
        phone.page.touchscreen.tap(*spot)
    wait_until(lambda: phone.page.wait_for_timeout(50) or held)
    for route in held:
        route.continue_()
    phone.page.unroute(request)
    phone.sees("body", answer)
    phone.page.wait_for_load_state()
    for _ in range(2):
        phone.page.touchscreen.tap(*spot)


def test_five_fast_taps_on_save_and_on_undo(phone, game):
    game.play(out(1))
    phone.sees("h1", "Round 2")
    phone.tap("Ben went out")
    five_fast_taps(phone, "Save round", SAVE, "Round 2 saved")
    assert winners(game) == ["Ana", "Ben"]
    five_fast_taps(phone, "Undo", "**/undo/", "Take this back?")
    five_fast_taps(phone, "Undo it", "**/undo/", "Round 2 was undone")
    phone.has_tapped("Ben went out")
    assert winners(game) == ["Ana"]


def test_fast_taps_do_not_answer_a_question_that_comes_up_under_the_finger(phone, game):
    phone.open(game.play(out(1)).url + "rounds/1/")
    phone.context.clock.set_fixed_time("2026-01-01")  # the taps are fast on any machine
    phone.tap("Cal held a king")
    game.do("rounds/1/", out(2))
    five_fast_taps(phone, "Save correction", "**/rounds/1/", "Round 1 corrected")
    phone.page.wait_for_timeout(500)
    assert winners(game) == ["Ben"]


@pytest.mark.parametrize("javascript", [True, False])
def test_back_after_a_save(new_phone, game, javascript):
    phone = new_phone(game, java_script_enabled=javascript)
    phone.tap("Ben went out")
    phone.save()
    phone.page.go_back()
    if phone.path != game.url:
        phone.page.go_forward()
    phone.sees("h1", "Round 2")
    phone.has_tapped()
    phone.tap("Cal went out")
    phone.save()
    assert winners(game) == ["Ben", "Cal"]


@pytest.mark.parametrize(
    ("choice", "meant"),
    [
        ("Discard mine", ["Ana"]),
        ("Save as a correction of round 1", ["Ben"]),
        ("Save as round 2", ["Ana", "Ben"]),
    ],
)
def test_two_keepers_race_while_a_third_phone_watches(new_phone, phone, game, choice, meant):
    second, watcher = new_phone(game), new_phone()
    watcher.open(game.links[0])
    second.tap("Ben went out")
    phone.tap("Ana went out")
    phone.save()
    watcher.sees("main", "Ana takes the pot")
    second.sees("#status", "Changed on another phone")
    second.has_tapped("Ben went out")
    second.press("Review")
    second.sees(".warn", "Round 1 saved: Ana went out")
    second.page.reload()
    second.sees(".warn", "Round 1 saved: Ana went out")
    second.press(choice)
    expect(second.page.locator(".warn")).to_have_count(0)
    for page in (second, phone, watcher):
        page.sees("h1", f"Round {len(meant) + 1}")
        page.sees(".payouts", f"{meant[-1]} +3")
    second.has_tapped()
    assert winners(game) == meant


def test_a_keepers_page_learns_of_changes_without_losing_a_tap_or_the_focus(phone, game):
    game.play(out(1))
    phone.sees("h1", "Round 2")
    phone.tap("Cal went out")
    game.do("rounds/1/", out(2))
    phone.sees("#standing-2 b", "+3")
    expect(phone.page.get_by_label("Cal went out")).to_be_focused()
    phone.save()
    assert winners(game) == ["Ben", "Cal"]


def test_taps_made_before_an_undo_are_offered_not_slipped_in(phone, game):
    game.play(out(1))
    phone.sees("h1", "Round 2")
    phone.tap("Dee held a king")
    phone.press("Undo")
    phone.press("Undo it")
    phone.has_tapped("Ana went out")
    phone.tap("Ben went out")
    phone.save()
    phone.sees(".warn", "Your taps for round 2 are below")
    phone.tap("Cal went out")
    phone.press("Save as round 2")
    phone.sees("h1", "Round 3")
    assert game.totals == {"Ana": -2, "Ben": 2, "Cal": 3, "Dee": -3}


def test_a_watcher_follows_a_rematch_rests_when_hidden_and_knows_when_it_is_lost(new_phone, game):
    watcher, polls = new_phone(), []
    watcher.open(game.links[0])
    game.play(out(1)).do("end/")
    watcher.sees(".hero", "Ana wins")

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
    watcher.sees("h1", "Round 1")
    game.keeper.fill_in(game.session + "share/", action=game.session + "watch-link/")
    watcher.sees("#stale", "This link no longer works")


def test_an_htmx_request_that_fails_says_so_and_the_round_is_kept(phone, game):
    phone.page.route("**/preview/", lambda route: route.fulfill(status=500))
    phone.tap("Ben went out")
    phone.sees("#failed", "error 500")
    phone.page.unroute("**/preview/")
    phone.context.clear_cookies(name="commit_csrf")
    phone.press("Save round")
    phone.sees("#unsaved", "reload the page")
    phone.page.reload()
    phone.sees("h1", "Round 2")
    assert winners(game) == ["Ben"]


def test_the_screen_is_kept_awake_where_the_browser_allows_it(new_phone, game, server):
    phone = new_phone()
    phone.page.add_init_script("navigator.wakeLock.request = async kind => { window.awake = kind }")
    phone.page.goto(server.origin + game.links[0])
    assert phone.page.evaluate("window.awake") == "screen"
    manifest = game.keeper.get(game.page().attribute("link[rel=manifest]", "href")).json
    for icon in manifest["icons"]:
        assert game.keeper.get(f"/static/{icon['src']}").headers["Content-Type"] == icon["type"]


def test_several_rounds_saved_while_offline_are_each_offered_in_turn(phone, game):
    phone.page.route(SAVE, lambda route: route.abort())
    for name in ("Ana", "Ben", "Cal"):
        phone.tap(f"{name} went out")
        phone.press("Save round")
    phone.sees("#unsaved", "3 rounds are kept")
    phone.press("Settle up")
    phone.sees("#unsaved", "a round is waiting")
    phone.page.unroute(SAVE)
    phone.open(game.url)
    for number, name in ((2, "Ben"), (3, "Cal")):
        phone.sees(".warn", f"Save as round {number}")
        phone.has_tapped(f"{name} went out")
        phone.press(f"Save as round {number}")
    phone.sees("h1", "Round 4")
    phone.has_tapped()
    assert winners(game) == ["Ana", "Ben", "Cal"]


def test_a_save_that_can_never_arrive_holds_up_no_other(phone, game):
    phone.page.route(SAVE, lambda route: route.fulfill(status=404), times=1)
    phone.tap("Ana went out")
    phone.press("Save round")
    phone.sees("#unsaved", "error 404")
    phone.tap("Ben went out")
    phone.save()
    phone.has_tapped()
    assert winners(game) == ["Ben"]


def test_a_correction_left_half_done_does_not_write_over_a_later_one(phone, game):
    phone.open(game.play(out(1)).url + "rounds/1/")
    phone.tap("Cal held a king")
    game.do("rounds/1/", out(2))
    phone.page.reload()
    phone.has_tapped("Ana went out", "Cal held a king")
    phone.press("Save correction")
    phone.sees(".warn", "Round 1 corrected")
    assert winners(game) == ["Ben"]
    phone.press("Save correction")
    phone.sees("h1", "Round 2")
    assert game.totals["Ana"] == 4


def test_a_player_unticked_and_ticked_again_has_their_taps_back(phone, game):
    phone.open(game.play(out(1, comet="held-4")).url + "rounds/1/")
    for blocks in (3, 4):
        phone.tap("Dee")
        expect(phone.page.locator(".player")).to_have_count(blocks)
    phone.has_tapped("Ana went out", "Dee held the Comet")
