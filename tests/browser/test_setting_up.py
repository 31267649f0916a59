"""A new game's players, and a game's seats, by taps."""

import pytest
from playwright.sync_api import expect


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

    phone.page.get_by_role("radio", name="Chips Ante").tap()
    phone.page.get_by_text("More", exact=False).tap()
    phone.page.get_by_label("Everyone antes").fill("0.50")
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
    for name in ("Dee", "Ana", "Ben", "Ana"):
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
