"""A new game's players, and a game's seats, by taps."""

import pytest
from playwright.sync_api import expect

from tests.support.rounds import out


def is_lined_up(phone, *names):
    expect(phone.page.locator(".line-up .badge")).to_have_count(len(names))
    for field, name in zip(phone.page.locator("[name=seated]").all(), names, strict=True):
        expect(field).to_have_value(name)


@pytest.mark.parametrize("scripts", [True, False])
def test_players_are_added_moved_removed_and_corrected(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts)
    phone.open("/games/new/")
    box = phone.page.get_by_role("textbox", name="Who plays?")
    box.fill("Ana; Ben; Zed; Cy")
    phone.press("Add")
    is_lined_up(phone, "Ana", "Ben", "Zed", "Cy")
    phone.tap("Cy deals")
    phone.press("Remove Zed")
    is_lined_up(phone, "Ana", "Ben", "Cy")
    phone.press("Move Cy up")
    is_lined_up(phone, "Ana", "Cy", "Ben")
    phone.page.get_by_label("Seat 2").fill("Cyril")
    box.fill("Dee")

    phone.page.get_by_role("radio", name="Chips Pay in").tap()
    phone.page.get_by_text("More", exact=False).tap()
    phone.page.get_by_label("Ante: everyone puts in the pot").fill("0.50")
    phone.page.get_by_role("radio", name="Points A race").tap()
    phone.page.get_by_role("radio", name="50").tap()
    phone.press("Start game")
    expect(phone.page.locator(".standing .name")).to_have_text(["Ana", "Cyril", "Ben", "Dee"])
    phone.sees(".standing:has-text('deals') .name", "Cyril")
    phone.sees("#stakes", "to 50")


def test_quick_typing_and_taps_are_all_kept_with_no_answer_from_the_server(new_phone, keeper):
    phone = new_phone(keeper.start())
    phone.open("/games/new/")
    phone.context.set_offline(True)
    is_lined_up(phone, "Ana", "Ben", "Cal", "Dee")
    for name in ("Cal", "Ben", "Ana", "Ben"):
        phone.page.locator("#pills button", has_text=name).tap()
    phone.page.get_by_role("textbox", name="Who plays?").press_sequentially("Eli\nFay\n")
    is_lined_up(phone, "Dee", "Ben", "Eli", "Fay")
    phone.context.set_offline(False)
    phone.press("Start game")
    expect(phone.page.locator(".standing .name")).to_have_text(["Dee", "Ben", "Eli", "Fay"])


def test_reseating_keeps_its_place_on_the_page(new_phone, keeper):
    game = keeper.start(", ".join("ABCDEFGHIJKL"))
    phone = new_phone(game, viewport={"width": 320, "height": 568})
    phone.open(game.url + "players/")
    phone.page.locator("#seat-11 summary").tap()
    phone.press("Move up")
    expect(phone.page.locator(".sitters .grow b")).to_have_text(list("ABCDEFGHIKJL"))
    expect(phone.control("Move up")).to_be_in_viewport()


def test_the_target_that_shows_is_the_one_played_to(new_phone, keeper):
    phone = new_phone(keeper.start())
    phone.open("/games/new/")
    page, more = phone.page, phone.page.locator("#more-rules > summary")
    more.tap()
    page.get_by_label("We play to").fill("75")
    more.tap()
    expect(page.locator("[name=play_to]:checked")).to_have_count(0)
    expect(more.get_by_text("What you chose here")).to_be_visible()
    page.get_by_role("radio", name="50").tap()
    expect(more.get_by_text("What you chose here")).to_be_hidden()
    phone.press("Start game")
    phone.press("Start another")
    phone.sees("#stakes", "to 50")


def test_rules_typed_for_points_stay_with_points(new_phone):
    phone = new_phone()
    phone.open("/games/new/")
    page, target = phone.page, phone.page.get_by_label("We play to")
    page.locator("#more-rules > summary").tap()
    target.fill("75")
    page.get_by_role("radio", name="Chips Pay in").tap()
    expect(target).to_have_value("")
    page.get_by_role("radio", name="Points A race").tap()
    expect(target).to_have_value("75")


@pytest.mark.parametrize("scripts", [True, False])
def test_back_after_start_another_is_a_page(new_phone, game, scripts):
    phone = new_phone(game, java_script_enabled=scripts)
    phone.open("/games/new/")
    phone.press("Start game")
    phone.press("Start another")
    phone.sees("h1", "Round 1")
    phone.page.go_back()
    phone.sees("h1", "New game")


def test_another_game_is_filled_in_from_the_result_that_shows_with_no_signal(new_phone, keeper):
    first = keeper.start("Ana, Ben, Cal", "foster", chip_value="£0.20").play(out(1, comet="none"))
    first.do("end/")
    keeper.start("Dee, Eli")
    phone = new_phone(first)
    phone.wait_until_kept()
    phone.context.set_offline(True)
    phone.press("Another game")
    is_lined_up(phone, "Ana", "Ben", "Cal")
    phone.sees(".again:has(:checked)", "Foster's 1914 chips")
    expect(phone.page.locator("[name=chip_value]")).to_have_value("0.20")


def test_with_no_signal_a_retired_player_is_not_seated_but_is_found_by_name(new_phone, keeper):
    game = keeper.start("Ana, Ben, Cal", "chips").play(out(1))
    game.do("end/")
    players = keeper.get(game.table).dom.css("a.person")
    ben = next(link.attributes["href"] for link in players if "Ben" in link.text())
    assert keeper.post(ben + "retire/", game.page().hidden("#rematch")).status == 302
    phone = new_phone(game)
    phone.wait_until_kept()
    phone.context.set_offline(True)
    phone.press("Another game")
    is_lined_up(phone, "Ana", "Cal")
    expect(phone.page.locator("#pills bdi")).to_have_text(["Ana", "Cal"])
    phone.page.get_by_role("textbox", name="Who plays?").press_sequentially("ben\n")
    is_lined_up(phone, "Ana", "Cal", "Ben")


def test_a_name_that_is_typed_a_second_time_is_in_view(new_phone, game):
    game.play(out(1)).do("end/")
    phone = new_phone(game)
    phone.open("/games/new/")
    expect(phone.page.get_by_label("Seat 1")).to_be_hidden()
    phone.page.get_by_role("textbox", name="Who plays?").fill("ANA")
    phone.press("Add")
    expect(phone.page.get_by_label("Seat 5")).to_be_visible()
