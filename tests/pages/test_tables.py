"""Several tables in one browser."""

from scoring import demo
from scoring.models import Game, Table
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor


def start_table(keeper, name):
    return keeper.fill_in("/tables/", {"new_name": name}, "/tables/new/")


def test_a_keeper_starts_another_table_and_switches_back(keeper):
    first = keeper.start("Ana, Ben", time_zone="Europe/Paris")
    assert start_table(keeper, " ").status == 422
    page = keeper.get("/tables/")
    for _ in range(2):
        assert keeper.submit(page, "/tables/new/", {"new_name": "Thursday club"}).status == 302
    keeper.start("Eli, Fay")
    club = Table.objects.get(name="Thursday club")
    assert (club.time_zone, club.players.count()) == ("Europe/Paris", 2)

    page = keeper.get("/tables/")
    assert page.all(".tables bdi") == ["Thursday club", "Our table"]
    keeper.get(page.attribute(".tables li:last-child a", "href"))
    assert keeper.get("/games/").attribute(".results a", "href") == first.url


def test_a_filter_stays_with_its_table_after_a_switch_in_another_tab(keeper):
    keeper.start("Ana, Ben", "chips").play(out(1))
    pages = {url: keeper.get(url) for url in ("/games/", "/leaderboard/")}
    start_table(keeper, "Other")
    keeper.start("Eli, Fay", "chips").play(out(1))
    other = f"/?table={Table.objects.get(name='Other').public_id}"
    filters = [
        f"{url}?since=2020-01-01&table={page.hidden('main form[method=get]')['table']}"
        for url, page in pages.items()
    ]
    for url in filters:
        keeper.get(other)
        assert keeper.get(url).all(".results bdi, .places bdi") == ["Ana", "Ben"]


def test_deleting_a_game_leads_to_its_own_table_after_a_switch_in_another_tab(keeper):
    game = keeper.start("Ana, Ben", "chips").play(out(1))
    more = game.page("more/")
    start_table(keeper, "Other")
    assert "Ana" in keeper.get(keeper.submit(more, game.url + "delete/").headers["Location"]).text


def test_two_tables_of_one_name_are_told_apart_and_erasing_says_which_went(clock, keeper):
    keeper.start("Ana, Ben")
    keeper.get(ClientVisitor().start("Eli, Fay, Gus, Hal, Ivy").links[1])
    first, second = Table.objects.order_by("pk")
    assert keeper.get("/tables/").all(".tables a") == [
        f"Open now Our table #{second.public_id[:4].upper()} Eli, Fay, Gus, Hal and 1 more"
        " 1 game, on 6 Mar 2026",
        f"Our table #{first.public_id[:4].upper()} Ana and Ben 1 game, on 6 Mar 2026",
    ]
    url = f"/tables/{first.public_id}/"
    assert "Ana and Ben" in keeper.get(url).one("details .tables")
    answer = keeper.fill_in(url, {"name": "our table"}, url + "erase/")
    page = keeper.get(answer.headers["Location"])
    assert "“Our table”, the table of Ana and Ben, is erased." in page.text
    assert len(page.all(".tables a")) == 1


def test_a_rematch_in_the_demo_starts_nothing_there(keeper):
    table = demo.table()
    keeper.get(f"/keep/?key={table.keeper_secret}")
    url, games = table.games.filter(finished=True)[0].get_absolute_url(), Game.objects.count()
    answer = keeper.fill_in(url, action=url + "rematch/")
    assert (answer.headers["Location"], Game.objects.count()) == ("/games/new/", games)
    assert "your own table" in keeper.get("/games/new/").text
