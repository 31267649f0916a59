"""The back arrow leads where one came from, and what must be read is in view."""

from playwright.sync_api import expect

from tests.support.rounds import out
from tests.support.visitors import HttpVisitor

SMALL = {"width": 320, "height": 568}


def follow(phone, selector):
    with phone.page.expect_navigation():
        phone.page.locator(selector).first.click()
    phone.has_arrived()


def test_back_retraces_the_pages_with_their_filters(phone, game):
    game.play(out(1)).do("end/")
    table = game.table.split("/")[2]
    history = f"/games/?player=Ana&table={table}"
    phone.open(history)
    follow(phone, f"main [href='{game.url}']")
    phone.press("Summary")
    phone.page.reload()
    for path in (game.url, history, "/"):
        follow(phone, ".back")
        assert phone.path == path


def test_back_from_a_player_keeps_the_period(phone, game):
    game.play(out(1)).do("end/")
    phone.open("/leaderboard/?since=2020-01-01")
    follow(phone, "main a[href^='/players/']")
    follow(phone, ".back")
    assert phone.path.startswith("/leaderboard/?since=2020-01-01&table=")


def test_back_passes_over_a_form_that_was_sent_and_a_game_that_was_deleted(phone, game):
    game.play(out(1))
    phone.menu("More")
    follow(phone, "[href$='/date/']")
    follow(phone, "main form .main")
    phone.sees("h1", "Summary")
    follow(phone, ".back")
    phone.sees("h1", "More")
    phone.page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
    follow(phone, "[action$='/delete/'] button")
    follow(phone, ".back")
    assert phone.path == "/"


def test_a_refused_erase_and_the_keeper_links_warning_are_in_view(new_phone, game):
    phone = new_phone(game, viewport=SMALL)
    phone.open(game.table)
    phone.page.get_by_text("Erase this table").tap()
    phone.press("Erase for good")
    expect(phone.page.locator(".error")).to_be_in_viewport(ratio=1)
    assert phone.page.locator(".error").evaluate(
        "e => e.getBoundingClientRect().bottom <= document.querySelector('.tabs').offsetTop"
    )

    phone.menu("Share")
    phone.page.evaluate("window.isTheSamePage = true")
    phone.press("Keep score", leaves=False)
    expect(phone.page.locator(".warn")).to_be_in_viewport(ratio=1)
    expect(phone.page.locator(".qr")).to_have_count(0)
    phone.press("Show the scorekeeper link", leaves=False)
    expect(phone.page.locator("textarea")).to_have_value(phone.origin + game.links[1])
    assert phone.page.evaluate("window.isTheSamePage")


def test_home_s_address_names_its_table_where_a_browser_has_two(phone, game, server):
    phone.keeps_the_tables_of(HttpVisitor(server.port).start().keeper)
    phone.menu("Home")
    assert phone.path == f"/?table={game.table.split('/')[2]}"
