"""The members' link reads a whole table, and can do nothing else."""

from urllib.parse import parse_qs, urljoin, urlsplit

import pytest

from scoring import links
from scoring.models import Game, Session, Table
from tests.pages.routes import every_route, everything_stored
from tests.support import visitors
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor

# What a member may open of a table's. A new route must be added here, knowingly.
READ = {"player", "summary", "sheet", "session_summary", "rules", "tab", "settle", "live"}
READ |= {"live_poll", "payments", "send_game", "send_evening", "game_picture", "evening_picture"}
# The forms that a member meets, which start a table of their own and choose their language.
OWN_FORMS = {"/tables/new/", "/language/"}
# Where a pasted link is sent, which is 404 with none.
KEEP = ("/keep/",)


@pytest.fixture
def games(clock, keeper):
    """A table with something of every kind: debts, a payment, a past game and one in play."""
    money = {"chip_value": "£0.25"}
    earlier = keeper.start("Secretia, Ben, Cal, Dee", "chips", **money).play(out(1), out(1))
    earlier.do("end/")
    keeper.fill_in(earlier.session + "settle/", action=earlier.session + "settle/tonight-paid/")
    past = {"date": "2025-03-06", "currency": "points", "name-1": "Secretia", "total-1": 100}
    past |= {"name-2": "Ben", "total-2": 40} | keeper.get("/games/past/").hidden()
    assert keeper.post("/games/past/", past).status == 302
    keeper.start("Hidden, Ben").do("delete/", on="end/")
    clock.skip(days=7)
    points = keeper.start("Secretia, Ben", target=5).play(
        out(1, **{"cards_left-2": 7}, comet="none")
    )
    in_play = keeper.start("Secretia, Ben, Cal, Dee", "chips", **money).play(out(2))
    return earlier, points, in_play


def link():
    return links.members_link("", Table.objects.earliest("pk"))


@pytest.fixture
def member(games):
    visitor = ClientVisitor()
    assert visitor.get(link()).headers["Location"] == "/"
    return visitor


def secrets():
    table = Table.objects.earliest("pk")
    watch = Session.objects.values_list("watch_secret", flat=True)
    return [secret.encode() for secret in (table.keeper_secret, table.member_secret, *watch)]


def addresses_on(page):
    if not page.headers.get("Content-Type", "").startswith("text/html"):
        return []
    found = [node.attributes["href"] for node in page.dom.css("a[href]")]
    return found + [node.attributes["action"] for node in page.dom.css("form[method=get][action]")]


def test_a_member_opens_what_is_for_reading_and_changes_nothing(keeper, games, member):
    csrf = member.get("/tables/").hidden()["csrfmiddlewaretoken"]
    table, before = Table.objects.get(), everything_stored()
    past = visitors.Game(keeper, Game.objects.get(past=True).get_absolute_url())
    form = games[2].page("adjust/").hidden() | out(2, csrfmiddlewaretoken=csrf, name="Our table")
    for game in (*games, past):
        for name, (url, owned) in every_route(game).items():
            posted = member.post(url, form | {"table": table.public_id})
            assert posted.status in (404, 405) or url in OWN_FORMS, name
            answer = member.get(url)
            assert not any(secret in answer.content for secret in secrets()), name
            if owned and game is not past:
                assert (answer.status in (200, 204)) == (name in READ), name
            elif owned and answer.status == 200:
                assert answer.dom.css("form[method=post]") == [], name
    assert everything_stored() == before
    assert table.keeper_secret not in str(member.client.cookies)


def test_no_page_of_a_members_has_a_keepers_control_or_a_dead_link(games, member):
    waiting, seen = ["/"], {"/": "the link"}
    while waiting:
        url = waiting.pop()
        page = member.get(url)
        if page.status == 302:
            page = member.get(page.headers["Location"])
        assert page.status == 200, f"{url}, from {seen[url]}"
        assert not any(secret in page.content for secret in secrets()), url
        assert b"Hidden" not in page.content, url
        posts = {node.attributes.get("action") for node in page.dom.css("form[method=post]")}
        assert posts <= OWN_FORMS, url
        for address in addresses_on(page):
            parts = urlsplit(urljoin(url, address))
            if not parts.netloc and kind_of(parts.geturl()) not in {*map(kind_of, seen), KEEP}:
                seen[parts.geturl()] = url
                waiting.append(parts.geturl())
    reached = {urlsplit(url).path for url in seen}
    routes = every_route(games[2])
    club = ("history", "leaderboard", "records", "champions", "send_leaderboard", "player")
    for name in (*club, "summary", "session_summary", "tab", "live"):
        assert routes[name][0] in reached, name


def kind_of(url):
    parts = urlsplit(url)
    return parts.path, *sorted(parse_qs(parts.query, keep_blank_values=True))


def test_a_member_is_not_shown_deleted_games(games, member):
    assert "Hidden" not in member.get("/games/?deleted=on").text


def test_a_replaced_members_link_opens_nothing(keeper, games, member):
    old, url = link(), games[0].table
    assert member.get(games[0].url + "summary/").status == 200
    keeper.fill_in(url + "share/?show=members", action=url + "share/members-link/")
    page = keeper.get(url + "share/?show=members")
    assert "The old one no longer works" in page.text
    assert link() in page.text
    assert [member.get(path).status for path in (old, games[0].url + "summary/")] == [404, 404]
    assert "Secretia" not in member.get("/").text
    member.get(link())
    assert "Secretia" in member.get("/").text


def test_a_keeper_who_opens_the_members_link_stays_a_keeper(keeper, games):
    keeper.get(link())
    games[2].play(out(1))


def test_a_members_own_game_starts_at_a_table_of_their_own(games, member):
    member.start("Eli, Fay")
    assert [table.games.count() for table in Table.objects.order_by("pk")] == [5, 1]
    assert "can only read" in member.get("/tables/").all(".tables a")[1]
