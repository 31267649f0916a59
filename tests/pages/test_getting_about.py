"""Every page keeps to its own table, and has a way on and a way back."""

from datetime import date
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
from django.urls import resolve

from scoring import demo
from scoring.ledger import past, tables
from scoring.models import Table
from scoring.rules.past import PastGame
from tests.pages.routes import every_route
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor

TABS = ["Home", "History", "Leaderboard", "Settle up"]
# A link's key names its table, and a new table has none yet.
OF_NO_TABLE = {"keep", "new_table"}
# Their own bar is at the foot, or a watcher may be reading.
WITHOUT_TABS = {"new_game", "language", "live", "play"}


def pages_of(visitor, game):
    """By route, each page that it may open at the game's table."""
    query = "?table=" + game.table.split("/")[2]
    for route, (url, names_its_table) in every_route(game).items():
        address = url if names_its_table else url + query
        page = visitor.get(address)
        if page.status == 200 and page.content.startswith(b"<!DOCTYPE html>"):
            yield route, address, page


def ways_out(page):
    """Each address that the page leads to, with the fields that go with it."""
    for name in ("href", "hx-get"):
        for link in page.dom.css(f"body [{name}]:not(form, form [hx-get])"):
            yield link.attributes[name], {}
    for form in page.dom.css("form:not([method=dialog])"):
        inputs = [node.attributes for node in form.css("input[name]")]
        fields = {node["name"]: node.get("value") for node in inputs}
        action = form.attributes.get("action") or ""
        # A browser drops the query of a form that it sends by GET.
        is_post = form.attributes.get("method") == "post"
        yield action if is_post else action.partition("?")[0] or "?", fields


def names(table, address, fields):
    parts = urlsplit(address)
    route, fields = resolve(parts.path), dict(parse_qsl(parts.query)) | fields
    if route.url_name == "language":
        return names(table, fields["next"], {})
    return bool(route.kwargs) or route.url_name in OF_NO_TABLE or fields.get("table") == table


def member_of(table):
    member = ClientVisitor()
    member.get(f"/members/?key={table.member_secret}")
    return member


@pytest.fixture
def game(keeper):
    keeper.start(preset="chips", chip_value="$1").play(out(1)).do("end/")
    return keeper.start(preset="chips", chip_value="$1").play(out(1))


@pytest.mark.parametrize("who", ["keeper", "member"])
def test_every_link_and_form_names_its_own_table(keeper, game, who):
    table = Table.objects.get()
    pages = list(pages_of(keeper if who == "keeper" else member_of(table), game))
    astray = {
        (route, target)
        for route, address, page in pages
        if page.attribute("body", "data-table") == table.public_id
        for target, fields in ways_out(page)
        if not names(table.public_id, urljoin(address, target), fields)
    }
    assert {"home", "history", "leaderboard", "player", "summary"} <= {page[0] for page in pages}
    assert astray == set()


def test_a_new_game_starts_at_the_pages_table_after_another_tab_has_opened_another(keeper, game):
    first, home = Table.objects.get(), keeper.get("/")
    keeper.fill_in("/tables/", {"new_name": "Tuesdays"}, action="/tables/new/")
    form = keeper.get(home.attribute("main [href^='/games/new/']", "href"))
    keeper.submit(form, "/games/new/", {"players": "Eli, Fay", "preset": "points"})
    assert (first.games.count(), Table.objects.get(name="Tuesdays").games.count()) == (3, 0)


def test_the_four_pages_are_a_tap_away_outside_a_game(keeper, game):
    for route, address, page in pages_of(keeper, game):
        is_outside = not address.startswith(game.url) and route not in WITHOUT_TABS
        assert (route, page.all(".tabs a")) == (route, TABS * is_outside)
    assert member_of(Table.objects.get()).get(game.url + "summary/").all(".tabs a") == TABS


def test_your_tables_is_offered_once(keeper, game):
    keeper.fill_in("/tables/", {"new_name": "Tuesdays"}, action="/tables/new/")
    assert keeper.get("/").text.count("Your tables") == 1


def test_a_finished_game_leads_back_to_the_history_and_one_in_play_has_no_back(game):
    assert game.page().all(".back") == []
    game.do("end/")
    assert game.page().all(".back") == ["‹"]
    assert game.keeper.get(game.page().attribute(".back", "href")).one("h1") == "History"


def test_no_link_takes_a_watcher_to_a_strangers_home(game):
    watcher, waiting, seen = ClientVisitor(), [game.links[0]], set()
    while waiting:
        address = waiting.pop()
        if address not in seen:
            seen.add(address)
            links = watcher.get(address).dom.css("a[href]")
            waiting += [urljoin(address, link.attributes["href"]) for link in links]
    assert {urlsplit(address).path for address in seen} == {
        "/watch/",
        "/watch/rules/",
        "/language/",
    }


def test_a_members_home_shows_past_games_where_there_are_no_others():
    table = tables.create()
    member = member_of(table)
    assert "No games yet." in member.get("/").text
    past.add(table, PastGame(date(2019, 5, 2), "points", {"Ana": 71, "Ben": 104}))
    home = member.get("/")
    assert home.one("a.game b:first-child") == "Ben won the game for points"
    assert "2019" in home.one("a.game small")
    assert member.get(home.attribute("a.game", "href")).one("h1") == "A past game"


def test_every_page_of_the_demo_says_so_and_leads_back_to_the_real_game(keeper, game):
    assert keeper.get("/").all(".demo") == []
    made_up = demo.table()
    keeper.get(f"/keep/?key={made_up.keeper_secret}")
    shown = type(game)(keeper, made_up.games.filter(past=False).first().get_absolute_url())
    marked = {
        route: page.all(".demo a") and page.attribute(".demo a", "href")
        for route, _, page in pages_of(keeper, shown)
        if page.attribute("body", "data-table") == made_up.public_id
    }
    assert {"home", "game", "history", "leaderboard", "player", "tab"} <= marked.keys()
    assert marked == dict.fromkeys(marked, game.url)


def test_the_log_says_no_target(keeper):
    game = keeper.start(target=40)
    game.do("rules/change/", {"target": 0, "rounds": 5})
    assert (
        "target: no target (was 40); number of rounds: 5 (was no limit)" in game.page("log/").text
    )
