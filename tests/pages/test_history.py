import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring import demo
from scoring.ledger import audit
from scoring.models import Entry, Game, Player, Table
from tests.support.rounds import ANA_16, BEN_4, out
from tests.support.visitors import ClientVisitor


@pytest.fixture
def games(clock, keeper):
    """Three evenings, on 6, 13 and 20 March."""
    first = keeper.start(target=30).play(ANA_16, BEN_4, ANA_16)  # Ana 32, Ben 6, Cal 0, Dee 4
    clock.skip(days=7)
    second = keeper.start("Ana, Ben, Eli", "chips")
    second.play(out(1, **{"kings_held-2": 1}), out(3, comet="held-2")).do("end/")
    clock.skip(days=7)
    third = keeper.start("Ben, Cal", "foster").play(out(1, comet="played-1", **{"kings_held-2": 2}))
    return first, second, third


def listed(keeper, query=""):
    links = keeper.get(f"/games/{query}").dom.css(".results a:not(.earlier)")
    return [link.attributes["href"] for link in links]


def figures(keeper, name, query=""):
    page = keeper.get(f"/players/{Player.objects.get(name=name).pk}/{query}")
    return page.all(".figures div"), page


def test_history_groups_games_by_session_newest_first(keeper, games):
    page = keeper.get("/games/")
    assert page.all("h2") == ["Fri 20 Mar 2026", "Fri 13 Mar 2026", "Fri 6 Mar 2026"]
    assert page.all(".results a")[2] == (
        "Ana wins Ana 32 Ben 6 Dee 4 Cal 0 Points to 30 · 3 rounds · 1 min"
    )


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("?player=+cal", [2, 0]),
        ("?preset=chips", [1]),
        ("?since=2026-03-13", [2, 1]),
        ("?since=2026-03-06&until=2026-03-06", [0]),
        ("?unfinished=on", [2]),
        ("?player=Ana&unfinished=on", []),
    ],
)
def test_the_filter_lives_in_the_url(keeper, games, query, found):
    assert listed(keeper, query) == [games[index].url for index in found]


def test_a_resumed_game_is_found_by_any_day_on_which_it_was_played(clock, keeper):
    game = keeper.start(preset="chips")
    for _ in ("6 March", "13 March", "20 March"):
        game.play(out(1))
        clock.skip(days=7)
    days = [f"2026-03-{day:02}" for day in range(1, 29)]
    found = [day for day in days if listed(keeper, f"?since={day}&until={day}") == [game.url]]
    assert found == ["2026-03-06", "2026-03-13", "2026-03-20"]
    assert listed(keeper, "?until=2026-03-06") == [game.url]


@pytest.mark.parametrize("query", ["since=03/04/2026", "player=Zed", "page=0", "until=0001-01-01"])
def test_a_bad_filter_gets_a_sentence(keeper, games, query):
    answer = keeper.get(f"/games/?{query}")
    assert (answer.status, len(answer.all(".error"))) == (422, 1)


def test_history_is_paged_by_whole_evenings_and_the_filter_goes_along(clock, keeper):
    urls = []
    for _ in range(9):
        clock.skip(days=1)
        urls[:0] = [keeper.start("Ana, Ben", "chips").play(out(1)).url for _ in range(3)][::-1]
    older = keeper.get("/games/?player=Ana").attribute(".paging a", "href")
    assert older == f"/games/?player=Ana&page=2&table={Table.objects.get().public_id}"
    assert (listed(keeper), listed(keeper, older[7:])) == (urls[:24], urls[24:])


def test_the_leaderboard_keeps_points_and_chips_apart(keeper, games):
    # Chips: Ana +3 -1, Ben -2 -3, Eli -1 +4; then Ben +5 (ante 1, Comet 2, kings 2), Cal -5.
    def ranking(query):
        return keeper.get(f"/leaderboard/?{query}").all("tbody tr")

    for period in ("", "season=all"):
        assert ranking(f"{period}&by=points") == ["1 Ana 32", "2 Ben 6", "3 Dee 4", "4 Cal 0"]
        assert ranking(f"{period}&by=chips") == ["1 Eli +3", "2 Ana +2", "3 Ben 0", "4 Cal −5"]
        assert ranking(period) == [
            *("1 Ana 2 played 1", "1 Eli 1 played 1"),
            *("3 Ben 2 played 0", "3 Cal 1 played 0", "3 Dee 1 played 0"),
        ]
    assert ranking("since=2026-03-14") == ["1 Ben +5", "2 Cal −5"]


@pytest.mark.parametrize("query", ["", "?season=all"])
def test_a_players_page_has_the_figures_that_people_talk_about(keeper, games, query):
    found, page = figures(keeper, "Ben", query)
    assert found == [
        *("Place 3 of 5", "Games won 0 of 2", "Points 6", "Chips 0"),
        *("Rounds won 2 of 6", "Best round +4", "Best round for chips +5"),
        *("Comets played 1", "Caught with the Comet 1", "Caught with a king 3"),
    ]
    assert page.all(".form a") == ["2 6 Mar", "3 13 Mar"]
    assert page.all(".rivals a") == [
        *("Cal in 1 of 1 game", "Dee in 1 of 1 game", "Eli in 0 of 1 game", "Ana in 0 of 2 games")
    ]
    assert page.all(".their-games a")[2] == "Place 2 6 Mar 2026 · Points to 30 6"


def test_a_fact_that_was_never_asked_is_left_out(keeper, games):
    names = " ".join(figures(keeper, "Eli")[0])
    assert "Caught with the Comet" in names
    assert "Comets played" not in names


def test_an_adjustment_counts_in_points_and_in_no_figure_for_rounds(keeper, points):
    points.do("adjust/", {"seat": 1, "amount": 5, "note": "a bet"})
    assert figures(keeper, "Ana")[0] == ["Place 1 of 1", "Points 5"]
    points.play(ANA_16)
    assert figures(keeper, "Ana")[0][1:4] == ["Points 21", "Rounds won 1 of 1", "Best round +16"]


def test_corrections_merges_and_deletions_show_at_once(keeper, games):
    games[0].do("rounds/2/", ANA_16)
    assert figures(keeper, "Ana")[0][2] == "Points 48"

    eli, cal = (Player.objects.get(name=name).pk for name in ("Eli", "Cal"))
    keeper.fill_in(f"/players/{eli}/", {"into": cal}, f"/players/{eli}/merge/")
    assert "Chips −2" in figures(keeper, "Cal")[0]

    games[1].do("delete/", on="end/")
    assert "Chips −5" in figures(keeper, "Cal")[0]
    assert (games[1].page().status, len(listed(keeper))) == (404, 2)
    keeper.fill_in("/games/?deleted=on", action=games[1].url + "restore/")
    assert "Chips −2" in figures(keeper, "Cal")[0]
    assert audit.faults_of(Table.objects.get()) == []


def test_a_table_is_erased_only_by_its_name_and_then_it_is_gone(keeper, games):
    other = ClientVisitor().start()
    url = games[0].table
    assert keeper.fill_in(url, {"name": "Our"}, url + "erase/").status == 422
    assert keeper.fill_in(url, {"name": " our TABLE"}, url + "erase/").status == 302
    assert [model.objects.count() for model in (Table, Game, Entry, Player)] == [1, 1, 1, 4]
    assert (games[0].page().status, other.page().status) == (404, 200)


@pytest.mark.slow
def test_pages_make_as_many_queries_for_500_games_as_for_5(keeper, games):
    file = keeper.get(games[0].table + "export.json").json
    player = f"/players/{Player.objects.get(name='Ben').pk}/"
    urls = ["/", "/games/", "/games/?player=Ben", "/leaderboard/", player, games[2].url]
    urls += [f"{url}?season=all" for url in (*urls[3:5], "/leaderboard/records/")]

    def queries_with(count):
        copies = [file["games"][n % 3] | {"id": f"copy-{n}"} for n in range(count - 3)]
        keeper.upload(file | {"games": copies})
        assert Game.objects.count() == count
        made = []
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert keeper.get(url).status == 200
            made.append(len(queries))
        return made

    assert queries_with(5) == queries_with(500)


def test_the_demo_is_labelled_made_once_and_takes_no_real_game(keeper):
    table = demo.table()
    assert demo.table() == table
    assert audit.faults_of(table) == []
    keeper.get(f"/keep/?key={table.keeper_secret}")
    assert len(keeper.get("/leaderboard/champions/").all(".champions a")) == 2
    assert "is top" in keeper.get("/leaderboard/?season=all").text
    german = ClientVisitor("de")
    german.get(f"/keep/?key={table.keeper_secret}")
    assert german.get("/").one("h1") == "Beispieltisch (erfundene Spiele)"
    assert "made up" in keeper.get("/").text
    games = table.games.count()
    keeper.start()
    assert (table.games.count(), Table.objects.count()) == (games, 2)


@pytest.mark.parametrize(("lacking", "faults"), [("ace_led", 0), ("target", 1)])
def test_verify_accepts_a_game_from_before_a_rule_was_added(points, lacking, faults):
    game = Game.objects.get()
    del game.rules[lacking]
    game.save()
    assert len(audit.faults_of(game.table)) == faults
