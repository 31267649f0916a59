"""One keeper has the app open in two tabs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import winners
from tests.browser.test_two_keepers import QUESTION
from tests.browser.test_whole_evening import now_showing
from tests.support.rounds import out
from tests.support.server import wait_until


def second_tab(phone, game):
    """Turns to a new tab, and gives the one that is left."""
    phone.wait_until_kept()
    old = phone.page
    phone.new_tab()
    phone.open(game.url)
    return old


def test_a_lone_keeper_with_two_tabs_never_follows_and_is_never_asked(phone, game):
    first = phone.page
    phone.new_tab()
    phone.open(game.url)
    second = phone.page
    for number, (tab, name) in enumerate(
        [(first, "Ana"), (second, "Ana"), (first, "Ben"), (second, "Cal")], 1
    ):
        phone.context.set_offline(number > 2)
        phone.page = tab
        phone.sees("h1", f"Round {number}")
        phone.out(name)
    phone.context.set_offline(False)
    assert winners(game, phone) == ["Ana", "Ana", "Ben", "Cal"]
    for tab in (first, second):
        expect(tab.locator(".sheet tbody tr")).to_have_count(4)
        expect(tab.locator(f"{QUESTION}, .following")).to_have_count(0)


def test_with_no_signal_rematch_in_an_old_tab_goes_to_the_game_in_the_other(new_phone, keeper):
    first = keeper.start(preset="chips", rounds=2).play(out(1), out(1))
    phone = new_phone(first)
    old = second_tab(phone, first)
    phone.context.set_offline(True)
    phone.press("Another game")
    phone.press("Start game")
    phone.out("Ben")
    phone.page = old
    phone.press("Rematch")
    phone.sees("h1", "Round 2")
    phone.out("Cal")
    assert winners(now_showing(phone, keeper)) == ["Ben", "Cal"]


def finish_the_evening(phone):
    phone.menu("Home")
    phone.press("Finish the evening")
    phone.page.locator("main button.main").first.tap()


def delete_the_game(phone):
    phone.menu("More")
    phone.page.locator("main details summary").last.tap()
    phone.press("Delete it")


@pytest.mark.parametrize("be_done", [finish_the_evening, delete_the_game])
def test_with_no_signal_rematch_keeps_out_of_a_game_that_is_done_with(new_phone, keeper, be_done):
    first = keeper.start(preset="chips", rounds=2).play(out(1), out(1))
    phone = new_phone(first)
    old = second_tab(phone, first)
    # As on a phone, where a tab that is out of sight asks for no news.
    old.route(re.compile("/news/"), lambda route: route.abort())
    phone.press("Rematch")
    phone.out("Ben")
    second = now_showing(phone, keeper).url
    be_done(phone)
    idle = f"JSON.parse(localStorage['commit state {second.split('/')[2]}']).idle"
    wait_until(lambda: old.evaluate(idle) >= 24 * 60 * 60)
    phone.context.set_offline(True)
    phone.page = old
    phone.press("Rematch")
    phone.sees("h1", "Round 1")
    phone.out("Cal")
    assert winners(now_showing(phone, keeper)) == ["Cal"]


def test_a_game_with_taps_is_over_on_the_phone_that_finished_the_evening(phone, game):
    phone.wait_until_kept()
    phone.out("Ana")
    phone.tap("Ben went out")
    finish_the_evening(phone)
    log = f"JSON.parse(localStorage['commit state {game.url.split('/')[2]}']).log"
    phone.page.wait_for_function(f"() => {log}.at(-1).kind === 'ended'")
    phone.context.set_offline(True)
    phone.open(game.url)
    phone.sees("h1", "Game over")


def test_panels_that_were_left_open_keep_up_with_the_other_tab(phone, game):
    old = second_tab(phone, game)
    new, phone.page = phone.page, old
    phone.menu("Players")
    phone.page = new
    phone.out("Ana")
    expect(old.get_by_text("Are the cards for round 2 dealt yet?")).to_be_visible()
    phone.page = old
    phone.press("Close")
    phone.press("Undo")
    phone.page = new
    phone.press("Undo")
    phone.press("Undo it")
    expect(old.locator("dialog[open]")).to_have_count(0)


def test_an_open_correction_stays_with_its_game_when_the_rematch_begins(new_phone, keeper):
    first = keeper.start(preset="chips", rounds=1).play(out(1))
    phone = new_phone(first)
    old, held = second_tab(phone, first), []
    new, phone.page = phone.page, old
    phone.press("Round 1: see why, or correct it")
    old.route(re.compile("/news/"), lambda route: held.append(route), times=1)
    wait_until(lambda: old.wait_for_timeout(50) or held)
    phone.page = new
    phone.press("Rematch")
    phone.out("Ben")
    second, phone.page = now_showing(phone, keeper), old
    held[0].continue_()
    # It asks again only once it has had that answer.
    old.wait_for_event("request", lambda request: "/news/" in request.url)
    phone.tap("Dee went out")
    phone.press("Save correction")
    assert (winners(first, phone), winners(second)) == (["Dee"], ["Ben"])


def test_rules_that_were_left_open_keep_the_change_made_in_the_other_tab(phone, game):
    old = second_tab(phone, game)
    new = phone.page
    for tab in (old, new):
        phone.page = tab
        phone.menu("Change the rules")
    for tab, rule, value in [(new, "ante", "3"), (old, "rounds", "9")]:
        phone.page = tab
        tab.locator(f"dialog [name={rule}]").fill(value)
        phone.press("Save rules")
        phone.has_sent_all()
    assert (game.export["rules"]["ante"], game.export["rules"]["rounds"]) == (3, 9)
