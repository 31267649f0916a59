"""The panels over the game, and an evening's several games, with no server in reach."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import SECURE, winners
from tests.browser.test_two_keepers import QUESTION, answer, rematch
from tests.support.rounds import ANA_16, out
from tests.support.visitors import Game, HttpVisitor

# As if the page had let through something that the server does not take.
SPOIL_WHAT_WAITS = """([good, bad]) => {
  for (const [key, post] of Object.entries(localStorage)) {
    if (key.startsWith("commit post ")) localStorage[key] = post.replaceAll(good, bad);
  }
  dispatchEvent(new Event("storage"));
}"""


def now_showing(phone, keeper):
    """The game on the phone, once all is stored."""
    phone.context.set_offline(False)
    phone.has_sent_all()
    phone.page.wait_for_url("**/games/*/")
    return Game(keeper, phone.path)


def has_seated(phone, *names):
    expect(phone.page.locator(".standing .name")).to_have_text(list(names))


def test_a_table_with_no_game_yet_starts_its_first(new_phone, keeper, game, server):
    link = game.links[1]
    keeper.post(game.url + "delete/", game.page().hidden())
    phone = new_phone()
    phone.open(link)
    phone.page.wait_for_function("() => localStorage['commit kept']")
    server.kill()
    try:
        phone.page.close()
        phone.new_tab()
        phone.page.goto(phone.origin)
        phone.page.get_by_role("radio", name="Chips Pay in").tap()
        phone.page.get_by_role("textbox", name="Who plays?").fill("Eli, Fay")
        phone.press("Start game")
        phone.out("Fay")
    finally:
        server.start()
    assert now_showing(phone, keeper).totals == {"Eli": -1, "Fay": 1}


def test_a_name_in_small_letters_is_the_tables_player(new_phone, keeper):
    keeper.start().do("end/")
    game = keeper.start("Ben, Cal", "chips")
    phone = new_phone(game)
    phone.wait_until_kept()
    phone.context.set_offline(True)
    phone.arrives("ana")
    has_seated(phone, "Ben", "Cal", "Ana")
    phone.out("Ana")
    assert now_showing(phone, keeper).totals == {"Ben": -1, "Cal": -1, "Ana": 2}


def test_a_slip_in_a_panel_is_said_beside_its_box_and_nothing_typed_is_lost(phone, keeper):
    def is_refused(box, typed, button, sentence):
        field = phone.page.locator(f"dialog {box}")
        field.fill(typed)
        phone.press(button)
        error = phone.page.locator("dialog .error")
        expect(error).to_contain_text(sentence)
        expect(error).to_be_in_viewport()
        expect(field).to_be_focused()
        expect(field).to_have_value(typed)
        assert 0 < error.bounding_box()["y"] - field.bounding_box()["y"] < 100

    phone.context.set_offline(True)
    phone.menu("Players")
    is_refused("#join-name", "Eli, Fay", "No, deal them in", "one player at a time")
    phone.press("Close")
    phone.menu("Change the rules")
    is_refused("[name=ante]", "1o", "Save rules", "whole number")
    phone.press("Close")
    phone.menu("The evening")
    phone.press("Another game")
    phone.page.get_by_role("textbox", name="Who plays?").fill("Eli")
    is_refused("[name=chip_value]", "1.2.3", "Start game", "amount")
    expect(phone.page.locator("#signal")).not_to_contain_text("waiting")
    phone.page.get_by_label("A chip is worth").fill("2")
    phone.press("Start game")
    has_seated(phone, "Ana", "Ben", "Cal", "Dee", "Eli")


def test_a_refused_name_is_mended_and_the_round_behind_it_is_kept(phone, game):
    phone.context.set_offline(True)
    phone.arrives("Zed")
    phone.out("Zed")
    phone.page.evaluate(SPOIL_WHAT_WAITS, ["Zed", "Z" * 41])
    phone.context.set_offline(False)
    phone.sees(QUESTION, "1 later change waits behind it")
    phone.page.locator(QUESTION).get_by_label("Name").fill("Eli")
    answer(phone, "Save it like this")
    assert winners(game, phone) == ["Eli"]
    has_seated(phone, "Ana", "Ben", "Cal", "Dee", "Eli")


@pytest.mark.parametrize(
    ("mends", "meant"), [(True, ["Ana", "Dee", "Cal"]), (False, ["Ana", "Cal"])]
)
def test_a_refused_round_is_mended_or_dropped_and_the_next_is_kept(phone, game, mends, meant):
    phone.context.set_offline(True)
    phone.out("Ana", "Ben", "Cal")
    phone.page.evaluate(SPOIL_WHAT_WAITS, ["winner=2&comet=none", "winner=2&comet=held-2"])
    phone.context.set_offline(False)
    phone.sees(f"{QUESTION} .notice", "Round 2")
    if mends:
        phone.press("Correct it")
        phone.tap("Dee went out")
        phone.press("Save correction")
    else:
        answer(phone, "Discard it")
    assert winners(game, phone) == meant


def test_the_share_page_of_a_kept_game_is_its_own_tables(new_phone, game, server):
    other = HttpVisitor(server.port).start("Eli, Fay")
    phone = new_phone(game, host=SECURE)
    phone.wait_until_kept()
    phone.open(other.links[1])
    phone.open(other.url)
    phone.wait_until_kept()
    server.kill()
    try:
        phone.open(game.url)
        has_seated(phone, "Ana", "Ben", "Cal", "Dee")
    finally:
        server.start()
    phone.menu("Share")
    phone.press("Keep score", leaves=False)
    phone.press("Show the scorekeeper link", leaves=False)
    expect(phone.page.locator("textarea")).to_have_value(phone.origin + game.links[1])


def test_correcting_the_winning_round_after_a_rematch_leaves_each_hand_in_its_game(
    new_phone, keeper
):
    first = keeper.start("Ana, Ben", target=5)
    phone = new_phone(first)
    phone.context.set_offline(True)
    # Out 1, the cards, and the Comet 2: Ana has 5, and then only 4.
    phone.tap("Ana went out", "Ben, cards left: 2", "Ana played the Comet")
    phone.save()
    phone.press("Rematch")
    phone.press("Correct round 1")
    phone.tap("Ben, cards left: 1")
    phone.press("Save correction")
    phone.sees("h1", "Round 2")
    phone.tap("Ben went out", "Ana, cards left: 1", "Ben played the Comet")
    phone.save()
    assert now_showing(phone, keeper).url == first.url
    assert first.totals == {"Ana": 4, "Ben": 4}


def test_rematch_on_an_old_game_goes_to_the_rematch_that_has_begun(new_phone, keeper):
    first = keeper.start(preset="chips", rounds=2).play(out(1), out(1))
    second = rematch(first).play(out(2))
    phone = new_phone(first)
    phone.wait_until_kept()
    phone.context.set_offline(True)
    phone.press("Rematch")
    phone.sees("h1", "Round 2")
    phone.sees("#player-2 .total", "+3")
    assert now_showing(phone, keeper).url == second.url


def test_a_rematch_with_no_signal_goes_into_the_game_that_another_keeper_started(new_phone, keeper):
    first = keeper.start(preset="chips").play(out(1))
    first.do("end/")
    phone = new_phone(first)
    phone.context.set_offline(True)
    phone.press("Rematch")
    phone.out("Cal")
    second = keeper.start(preset="chips")
    assert now_showing(phone, keeper).url == second.url
    assert winners(second) == ["Cal"]


def test_a_correction_of_a_waiting_round_outlives_a_reload(phone, game, server):
    phone.wait_until_kept()
    server.kill()
    try:
        phone.out("Ana")
        phone.press("Correct round 1")
        phone.tap("Ben held a king")
        # Over plain HTTP a reload asks the server, so the page is opened anew.
        address = phone.path
        phone.page.goto("about:blank")
        phone.open(address)
        phone.has_tapped("Ana went out", "Ben held a king")
        phone.press("Save correction")
        phone.sees("#not-sent li:has(a)", "Ana +4, Ben −2")
    finally:
        server.start()
    phone.has_sent_all()
    assert game.totals["Ana"] == 4


def test_the_sheet_after_several_saves_is_that_of_a_fresh_page(phone, game):
    for names in (["Ana"], ["Ben"], ["Cal", "Dee"], ["Ana"]):
        phone.context.set_offline(len(names) > 1)
        phone.out(*names)
        phone.context.set_offline(False)
        phone.has_sent_all()
    expect(phone.page.locator("#stored tbody tr")).to_have_count(5)
    grown = phone.page.locator("#stored").aria_snapshot()
    phone.page.reload()
    assert phone.page.locator("#stored").aria_snapshot() == grown


def test_a_result_offers_to_settle_and_finish_only_while_its_evening_goes_on(new_phone, keeper):
    keeper.start(preset="chips", chip_value="£1").play(out(1)).do("end/")
    game = keeper.start(target=5).play(ANA_16)
    phone = new_phone(game)
    expect(phone.control("Settle up")).to_be_visible()
    expect(phone.control("Finish the evening")).to_be_visible()
    keeper.fill_in(game.session + "finish/")
    phone.open(game.url)
    expect(phone.control("Finish the evening")).to_be_hidden()
    expect(phone.page.locator("#over .tally")).to_be_hidden()
