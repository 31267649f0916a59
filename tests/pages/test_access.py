import pytest

from scoring import links
from scoring.models import Table
from tests.pages.routes import every_route, everything_stored
from tests.support.rounds import out
from tests.support.slow import slow
from tests.support.visitors import ClientVisitor

# Routes that name nothing of a table's. A new one must be added here, knowingly.
OPEN_TO_ALL = {
    "add_past_game",
    "home",
    "history",
    "new_game",
    "line_up",
    "leaderboard",
    "import",
    "how_to_play",
}
OPEN_TO_ALL |= {"health", "service_worker", "scripts", "styles", "more_styles"}
OPEN_TO_ALL |= {"tables", "new_table", "language", "play", "play_files", "import_preview"}
OF_THE_CURRENT_TABLE = {"records", "champions", "send_leaderboard", "leaderboard_picture"}
NEED_A_KEY = {"keep", "members", "watch", "watch_poll", "watch_rules", "welcome"}


@pytest.fixture
def game(keeper):
    return keeper.start("Secretia, Ben, Cal, Dee", "chips").play(out(1))


def replace_keeper_link(game):
    url = game.table
    return game.keeper.fill_in(url + "share/?show=keeper", action=url + "keeper-link/")


def followed(visitor, url, **how):
    answer = visitor.get(url, **how)
    if answer.status == 302:
        return followed(visitor, answer.headers["Location"], **how)
    return answer


def outsider(kind, game):
    """A visitor, and the query string that they would try their luck with."""
    visitor, (watch, keep) = ClientVisitor(), game.links
    if kind == "watcher":
        assert visitor.get(watch).status == 200
        return visitor, watch.removeprefix("/watch/")
    if kind == "replaced link":
        visitor.get(keep)
        assert visitor.get(game.url).status == 200
        replace_keeper_link(game)
        return visitor, keep.removeprefix("/keep/")
    if kind == "other keeper":
        visitor.start("Eli, Fay")
        own = Table.objects.latest("pk").keeper_secret
        visitor.client.cookies["keeper_" + game.table.split("/")[2]] = own
    return visitor, ""


@pytest.mark.parametrize("kind", ["other keeper", *slow("stranger", "watcher", "replaced link")])
def test_no_route_lets_an_outsider_in(game, kind):
    visitor, query = outsider(kind, game)
    csrf = visitor.get("/games/new/").hidden()["csrfmiddlewaretoken"]
    form = game.page().hidden() | out(2, csrfmiddlewaretoken=csrf, name="Our table")
    routes, before = every_route(game), everything_stored()
    unnamed = {name for name, (_, owned) in routes.items() if not owned}
    assert unnamed == OPEN_TO_ALL | OF_THE_CURRENT_TABLE | NEED_A_KEY
    for name, (url, _) in routes.items():
        if kind == "watcher" and name.startswith("watch"):
            assert visitor.post(url + query, form).status == 405
            continue
        answers = [visitor.post(url + query, form)]
        answers += [followed(visitor, url + query)]
        answers += [followed(visitor, f"{url}?table={game.table.split('/')[2]}", htmx=True)]
        assert not any(b"Secretia" in answer.content for answer in answers), name
        if name in OF_THE_CURRENT_TABLE:
            assert answers[-1].status == 404, name
        elif name not in OPEN_TO_ALL:
            assert {answer.status for answer in answers} - {405} == {404}, name
    assert everything_stored() == before


def test_every_write_needs_its_csrf_token_and_no_get_writes(game):
    form, before = game.page().hidden() | out(2, csrfmiddlewaretoken=""), everything_stored()
    for name, (url, owned) in every_route(game).items():
        assert game.keeper.post(url, form).status == 403, name
        if owned:
            assert followed(game.keeper, url).status == 200, name
    assert everything_stored() == before


def test_opening_a_route_that_only_takes_posts_leads_to_its_page(keeper, game):
    urls = {name: url for name, (url, _) in every_route(game).items()}
    for name, page in {
        "record": "game",
        "rematch": "game",
        "strike": "round",
        "join": "players",
        "rename": "player",
        "merge": "player",
        "retire": "player",
        "erase": "table",
        "undo_import": "table",
        "import_preview": "import",
        "reopen_evening": "session_summary",
        "line_up": "new_game",
        "replace_watch_link": "share",
        "replace_keeper_link": "share_table",
    }.items():
        answer = keeper.get(urls[name])
        assert (answer.status, answer.headers["Location"]) == (302, urls[page])
    assert keeper.post(urls["log"], game.page().hidden()).status == 405


def test_every_answer_says_that_it_is_ours(keeper, game):
    poll = f"{game.url}poll/?version={game.page().hidden()['version']}"
    answers = [game.page(), keeper.get(poll), keeper.post(game.url, {}), keeper.get("/nowhere/")]
    assert [answer.status for answer in answers] == [200, 204, 403, 404]
    assert {answer.headers["Commit-Scorekeeper"] for answer in answers} == {"1"}


def test_the_keeper_link_sets_a_cookie_and_leaves_the_address_bar(game):
    phone = ClientVisitor()
    assert phone.get(game.links[1]).headers["Location"] == "/"
    cookie = phone.client.cookies["keeper_" + game.table.split("/")[2]]
    assert (cookie["httponly"], cookie["samesite"], cookie["max-age"]) == (True, "Lax", 400 * 86400)
    assert len(cookie.value) * 6 >= 128
    assert cookie.key in phone.client.get(game.url).cookies


def test_a_whole_keeper_link_can_be_pasted_on_the_home_page(game):
    phone = ClientVisitor()
    assert "scorekeeper link" in phone.get("/").text
    phone.client.get("/keep/", {"key": f" http://192.0.2.1:8000{game.links[1]} "})
    assert phone.get(game.url).status == 200


def test_replacing_the_keeper_link_twice_over_does_not_shut_its_keeper_out(keeper, game):
    url, name = game.table, "keeper_" + game.table.split("/")[2]
    page, old = keeper.get(url + "share/?show=keeper"), keeper.client.cookies[name].value
    for _ in range(2):
        keeper.client.cookies[name] = old
        assert keeper.submit(page, url + "keeper-link/").status == 302
    assert game.page().status == 200
    assert old not in game.links[1]


def test_a_browser_with_two_tables_gets_the_switch(keeper, game):
    keeper.get(ClientVisitor().start("Eli, Fay").links[1])
    home = keeper.get("/")
    assert "Secretia" not in home.text
    tables = keeper.get(home.attribute('#menu a[href^="/tables/?"]', "href"))
    assert "Secretia" in keeper.get(tables.attribute(".tables li:last-child a", "href")).text


def test_a_watcher_follows_the_session_and_sees_nothing_else(
    clock, keeper, game, django_assert_num_queries
):
    watcher, watch = ClientVisitor(), game.links[0]
    page = watcher.get(watch)
    assert "Secretia takes the pot of 4." in page.text
    assert page.all("a:not([href^='/language/']), form") == ["How to play"]
    assert list(watcher.client.cookies) == []
    poll = page.attribute("#board", "hx-get")
    with django_assert_num_queries(1):
        assert watcher.get(poll, htmx=True).status == 204
    clock.skip(minutes=1)
    keeper.start("Ben, Fay")
    assert watcher.get(poll, htmx=True).all(".name") == ["Ben", "Fay"]
    clock.skip(days=1)
    keeper.start("Gus, Hal")
    assert "Gus" not in watcher.get(watch).text

    keeper.fill_in(game.session + "share/", action=game.session + "watch-link/")
    assert [watcher.get(url).status for url in (watch, poll, game.links[0])] == [404, 404, 200]


def test_codes_on_a_page_opened_at_localhost_carry_an_address_for_phones(game, monkeypatch):
    monkeypatch.setattr(links, "home_addresses", lambda: ["192.0.2.7"])
    page = game.keeper.client.get(
        game.session + "share/", headers={"Host": "localhost:8000"}, SERVER_NAME="0.0.0.0"
    )
    assert page.content.count(b"http://192.0.2.7:8000/") == page.content.count(b"<svg") == 1


def test_pages_have_a_strict_policy_and_send_no_referrer_elsewhere(game):
    headers = game.page().headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
