from datetime import date

import pytest

from scoring.ledger import audit, past, tables
from scoring.models import Career, Game, Session, Table
from scoring.reading import tab
from scoring.reading.history import game_offered_again, latest_game
from scoring.released.debts import kitties_of
from scoring.rules import limits
from tests.pages.routes import every_route
from tests.pages.test_files import table_export
from tests.support import visitors
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor

ADD = "/games/past/"


def typed(day="2025-03-06", currency="points", **totals):
    fields = {"date": day, "currency": currency}
    for seat, (name, total) in enumerate(totals.items(), 1):
        fields |= {f"name-{seat}": name, f"total-{seat}": total}
    return fields


def add(keeper, *details, **totals):
    answer = keeper.fill_in(ADD, typed(*details, **totals))
    assert answer.status == 302, answer.all(".error")
    return visitors.Game(keeper, answer.headers["Location"])


def careers(currency="points"):
    rows = Career.objects.filter(player__table=Table.objects.latest("pk"), currency=currency)
    return {row.player.name: (row.games, row.wins, row.total, row.rounds, row.best) for row in rows}


def test_a_past_game_counts_in_games_won_and_totals_but_not_in_rounds(keeper):
    game = add(keeper, Ana=71, Ben=102, Cal=0, Dee="")
    add(keeper, Ana=40, Ben=40)
    assert game.page().all(".past-totals li") == ["Ben 102", "Ana 71", "Cal 0"]
    assert "Thursday 6 March 2025" in game.page().text
    assert careers() == {
        "Ana": (2, 1, 111, 0, None),
        "Ben": (2, 2, 142, 0, None),
        "Cal": (1, 0, 0, 0, None),
    }
    assert "Ben wins" in keeper.get("/games/").text
    assert audit.faults_of(Table.objects.get()) == []


def test_a_past_game_is_never_tonights_or_on_the_tab(clock, keeper):
    clock.skip(hours=-9)
    add(keeper, "2026-03-06", "chips", Ana=-2, Ben=7, Cal=-5)
    table = Table.objects.get()
    assert (latest_game(table), kitties_of(Session.objects.get())) == (None, [])
    assert game_offered_again(table, Game.objects.get().public_id) is None
    assert not tab.has_tab(table)
    keeper.start(preset="chips").play(out(1))
    assert [session.games.count() for session in table.sessions.all()] == [1, 1]


def test_no_route_treats_a_past_game_as_one_in_play(keeper):
    game = add(keeper, "2025-03-06", "chips", Ana=3, Ben=-3)
    before, ticket = game.export, keeper.get(ADD).hidden("main form")
    for name, (url, _) in every_route(game).items():
        page = keeper.get(url)
        assert page.status < 500, name
        if page.headers["Content-Type"].startswith("text/html"):
            assert not page.dom.css_first("#board:not(.no-game) #round"), name
            assert "Ben pays" not in page.text, name
        if url.startswith(game.url) and name != "delete":
            assert keeper.post(url, ticket | out(1)).status < 500, name
    assert (game.export, Game.objects.count()) == (before, 1)


def test_a_past_game_is_corrected_deleted_and_restored(keeper):
    game = add(keeper, Ana=100, Bem=5)
    stale = game.page("totals/")
    assert stale.attribute("[name=total-1]", "value") == "100"
    game.do("totals/", typed("2025-04-01", Ben=100, Ana=5, Cal=6))
    assert {name: row[:3] for name, row in careers().items()} == {
        "Ana": (1, 0, 5),
        "Ben": (1, 1, 100),
        "Cal": (1, 0, 6),
    }
    assert Session.objects.get().started_at.date() == date(2025, 4, 1)
    assert keeper.submit(stale, game.url + "totals/", typed(Ana=1, Ben=2)).status == 409
    assert audit.faults_of(Table.objects.get()) == []
    game.do("delete/", on="")
    assert (careers(), game.page().status) == ({}, 404)
    keeper.fill_in("/games/?deleted=on", action=game.url + "restore/")
    assert game.totals == {"Ben": 100, "Ana": 5, "Cal": 6}


def test_a_form_sent_twice_adds_one_game_and_offers_its_players_for_the_next(keeper):
    page = keeper.get(ADD)
    for _ in range(2):
        answer = keeper.submit(page, ADD, typed(Ana=1, Ben=2) | {"another": "1"})
    assert (Table.objects.count(), Game.objects.count()) == (1, 1)
    again = keeper.get(answer.headers["Location"])
    assert again.attribute("[name=name-2]", "value") == "Ben"
    assert not again.attribute("[name=total-2]", "value")


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        (typed(Ana=5), f"totals for 2 to {limits.PLAYERS_IN_A_GAME} players, not 1"),
        (typed(Ana=5, ana=6), "in this game twice"),
        (typed(Ana=5, Ben="six"), "Give a whole number"),
        (typed(Ana=5, Ben=6) | {"name-2": ""}, "Say whose total"),
        (typed("2025-03-06", "chips", Ana=5, Ben=-4), "add up to 0, not 1"),
        (typed("2999-01-01", Ana=5, Ben=6), "from 1900 to today"),
        (typed("", Ana=5, Ben=6), "Give the day"),
    ],
)
def test_a_game_that_cannot_be_is_refused_with_what_was_typed(keeper, fields, why):
    answer = keeper.fill_in(ADD, fields)
    assert (answer.status, answer.attribute("[name=total-1]", "value")) == (422, "5")
    assert why in answer.text
    assert not Table.objects.exists()


@pytest.mark.parametrize("zone", ["Pacific/Pago_Pago", "America/Denver", "Pacific/Kiritimati"])
def test_a_past_game_keeps_its_day_in_any_zone(zone):
    table = tables.create(time_zone=zone)
    assert table.local(past.moment_of(date(2025, 3, 6), table)).date() == date(2025, 3, 6)


def test_past_games_travel_in_an_export_as_kinds_that_every_release_knows(keeper):
    add(keeper, Ana=71, Ben=102)
    add(keeper, "2025-03-07", "chips", Ana=-2, Ben=7, Cal=-5)
    exported, there = table_export(keeper), ClientVisitor()
    here = careers(), careers("chips")
    kinds = {entry["kind"] for game in exported.json["games"] for entry in game["log"]}
    assert kinds == {"opened", "adjusted", "ended"}
    chips = exported.json["games"][1]
    assert (chips["winners"], chips["rounds"], chips["payments"]) == (["Ben"], [], [])
    there.upload(exported.content)
    assert table_export(there).content == exported.content
    assert (careers(), careers("chips")) == here
    assert not Session.objects.filter(past=False).exists()


def test_a_file_cannot_mark_a_game_with_rounds_as_past(chips):
    answer = ClientVisitor().upload(chips.play(out(1)).export | {"past": True})
    assert "is marked as a past game" in answer.one(".error")


def test_one_name_typed_with_two_apostrophes_is_refused_in_words(keeper):
    answer = keeper.fill_in(ADD, typed(**{"D'Arcy": 5, "D’Arcy": 6}))
    assert (answer.status // 100, Game.objects.count()) == (4, 0)
    assert "the same name, typed in two ways" in answer.text


def test_a_game_of_1965_has_its_year_on_the_leaderboard(keeper):
    add(keeper, "1965-06-01", Ana=5, Ben=100)
    add(keeper, Ana=100, Cal=6)
    oldest = keeper.get("/leaderboard/champions/").dom.css(".champions a")[-1]
    assert "Season 1965" in oldest.text()
    page = keeper.get(oldest.attributes["href"])
    assert (page.status, page.all(".places tbody bdi")) == (200, ["Ben", "Ana"])


def test_a_game_cannot_be_dated_tomorrow_at_its_table(clock, keeper):
    add(keeper, Ana=1, Ben=2)
    Table.objects.update(time_zone="Europe/London")
    answer = keeper.fill_in(ADD, typed("2026-03-07", Ana=5, Ben=6))
    assert (answer.status, "from 1900 to today" in answer.text) == (422, True)
    add(keeper, "2026-03-06", Ana=5, Ben=6)


def test_a_total_corrected_after_back_corrects_the_game_and_adds_none(keeper):
    page, corrected = keeper.get(ADD), typed(Ana=100, Ben=25)
    keeper.submit(page, ADD, typed(Ana=100, Ben=52))
    game = visitors.Game(keeper, Game.objects.get().get_absolute_url())
    # Back shows the form that was sent, or the browser fetches a new one and fills it in.
    for form in (page, keeper.get(ADD)):
        asked = keeper.submit(form, ADD, corrected)
        assert (asked.status, Game.objects.count()) == (409, 1)
        assert "That day has a game like this already Ana 100 Ben 52" in asked.text
    assert keeper.submit(asked, game.url + "totals/", corrected).status == 302
    assert (Game.objects.count(), game.totals) == (1, {"Ana": 100, "Ben": 25})


def test_a_game_like_another_of_its_day_is_added_when_the_keeper_says_so(keeper):
    page, second = keeper.get(ADD), typed(Ana=100, Ben=25)
    keeper.submit(page, ADD, typed(Ana=100, Ben=52))
    keeper.submit(keeper.submit(page, ADD, second), ADD, second | {"is_another": "on"})
    assert careers()["Ben"][:3] == (2, 0, 77)


def test_a_past_game_for_money_keeps_its_cents_and_stays_off_the_tab(keeper):
    fields = typed("2025-03-06", "money", Ana="12.50", Ben="-12.50") | {"sign": "£"}
    game = visitors.Game(keeper, keeper.fill_in(ADD, fields).headers["Location"])
    assert game.page().all(".past-totals li") == ["Ana +£12.50", "Ben −£12.50"]
    assert game.page("totals/").attribute("[name=total-2]", "value") == "-12.50"
    assert not tab.has_tab(Table.objects.get())


def test_a_past_games_total_may_be_typed_in_pence(keeper):
    fields = typed("2025-03-06", "money", Ana="50p", Ben="-0.50") | {"sign": "£"}
    page = keeper.get(keeper.fill_in(ADD, fields).headers["Location"])
    assert page.all(".past-totals li") == ["Ana +£0.50", "Ben −£0.50"]
