"""The leaderboard: its seasons, what decides them, its records and its picture."""

from datetime import UTC, datetime

import pytest

from scoring.models import Player, Table
from tests.support.rounds import ANA_16, out
from tests.support.visitors import ClientVisitor


@pytest.fixture
def years(clock, keeper):
    """In Auckland, 13 hours ahead in summer. It ends on 6 March 2026."""

    def on(*moment):
        clock.now = datetime(*moment, tzinfo=UTC)

    def chips(players, *winners):
        game = keeper.start(players, "chips", time_zone="Pacific/Auckland")
        game.play(*map(out, winners)).do("end/")

    on(2024, 5, 1, 8)
    chips("Ana, Ben, Cal", 1, 2)  # Ana +1, Ben +1, Cal -2
    on(2025, 6, 1, 8)
    chips("Ana, Ben", 2, 2)  # Ana -2, Ben +2
    chips("Ana, Ben", 2)  # Ana -1, Ben +1
    # Cal: 1 for going out, and 7 cards.
    keeper.start("Ana, Cal", target=5).play(out(2, **{"cards_left-1": 7}, comet="none"))
    on(2025, 12, 31, 12)  # New Year's Day at the table
    chips("Ana, Cal", 2)  # Ana -1, Cal +1
    on(2026, 3, 6, 8)
    chips("Ana, Ben", 1, 1, 1)  # Ana +3, Ben -3
    chips("Ana, Ben", 1)  # Ana +1, Ben -1


def board(keeper, query=""):
    page = keeper.get("/leaderboard/" + query)
    return [*page.all(".leader"), *page.all(".places tbody tr")]


def decide(keeper, month=1, decider="wins", least=10):
    values = {"season_month": month, "season_decider": decider, "season_least_games": least}
    return keeper.fill_in(keeper.table + "seasons/", values)


def test_it_opens_on_this_season_with_who_is_top_and_one_ranking(keeper, years):
    assert board(keeper) == [
        "Ana is top 2 games won, 1 more than Cal",
        *("1 Ana 3 played 2", "2 Cal 1 played 1", "3 Ben 2 played 0"),
    ]
    page = keeper.get("/leaderboard/")
    assert page.all("option") == ["Season 2026", "Season 2025", "Season 2024", "All time"]
    assert page.one("option[selected]") == "Season 2026"
    assert page.attribute(".chart", "aria-label").endswith("ending at Ana 2, Cal 1, Ben 0")


def test_the_race_rises_on_the_evening_of_each_win(keeper, years):
    lines = keeper.get("/leaderboard/").dom.css("polyline")
    heights = [
        [point.split(",")[1] for point in line.attributes["points"].split()] for line in lines
    ]
    two, one, none = heights[0][2], heights[1][1], heights[2][0]
    assert int(two) < int(one) < int(none)
    assert heights == [[none, none, two], [none, one, one], [none, none, none]]


def test_until_this_season_has_a_game_it_opens_on_the_last_that_had(clock, keeper, years):
    clock.skip(days=700)
    keeper.start()
    assert board(keeper)[0] == "Ana is champion 2 games won, 1 more than Cal"
    assert "Nothing was played" in keeper.get("/leaderboard/?season=2028").text


def test_past_champions_share_a_tie_and_lead_to_their_season(keeper, years):
    page = keeper.get("/leaderboard/champions/")
    assert page.all(".champions a") == [
        "Season 2025 Ben is champion 2 games won, 1 more than Cal",
        "Season 2024 Ana and Ben share the title 1 game won each",
    ]
    season = keeper.get(page.attribute(".champions a", "href"))
    assert season.one("option[selected]") == "Season 2025"
    assert board(keeper, "?season=2025&by=points")[0] == "Cal is top 8 points, 8 more than Ana"


def test_past_champions_says_why_there_is_none(keeper, years):
    decide(keeper, decider="share")
    assert keeper.get("/leaderboard/champions/").all("main p:not(.notice)") == [
        *("No season has ended with a champion yet.", "A player gets a place after 10 games.")
    ]


def test_a_season_starts_in_the_tables_own_month(keeper, years):
    decide(keeper, month=6)
    assert keeper.get("/leaderboard/").all("option")[:2] == ["Season 2025–26", "Season 2024–25"]
    assert board(keeper)[0] == "Ana, Ben and Cal are level at the top 2 games won each"


@pytest.mark.parametrize(
    ("decider", "least", "top"),
    [
        ("share", 1, "Cal is top 100% of games won, and the next best is 66.7%"),
        ("share", 2, "Ana is top 66.7% of games won, and the next best is 0%"),
        ("share", 4, "– Cal 1 played 100%"),
        ("money", 1, "Ana is top 3 chips won, 2 more than Cal"),
    ],
)
def test_the_table_says_what_decides(keeper, years, decider, least, top):
    decide(keeper, decider=decider, least=least)
    assert board(keeper)[0] == top


def test_money_is_ranked_in_each_currency_apart(keeper):
    keeper.start("Ana, Ben", "chips", chip_value="£0.25").play(out(1), out(1))
    keeper.start("Ana, Ben", "chips", chip_value="1", sign="GBP").play(out(2))
    keeper.start("Cal, Dee", "chips", chip_value="€2").play(out(1), out(1), out(1))
    decide(keeper, decider="money")
    for period in ("", "season=all"):
        assert [row[:5] for row in board(keeper, f"?{period}")[1:]] == ["1 Ben", "2 Ana"]
        assert board(keeper, f"?{period}&by=money€") == [
            *("Cal is top €6 won, €12 more than Dee", "1 Cal +€6", "2 Dee −€6")
        ]


def test_a_round_counts_in_the_season_of_its_own_evening_and_a_win_in_that_of_the_last(
    clock, keeper
):
    clock.now = datetime(2025, 12, 30, 20, tzinfo=UTC)
    game = keeper.start("Ana, Ben", "chips").play(out(1), out(1), out(1))
    december = board(keeper, "?season=2025&by=chips")
    clock.skip(days=7)
    game.play(out(2)).do("end/")
    assert december[1:] == board(keeper, "?season=2025&by=chips")[1:] == ["1 Ana +3", "2 Ben −3"]
    assert board(keeper, "?by=chips")[1:] == ["1 Ben +1", "2 Ana −1"]
    assert board(keeper)[1:] == ["1 Ana 1 played 1", "2 Ben 1 played 0"]
    ana = f"/players/{Player.objects.get(name='Ana').pk}/"
    assert "Rounds won 3 of 3" in keeper.get(ana + "?season=2025").all(".figures div")
    assert "Rounds won 0 of 1" in keeper.get(ana).all(".figures div")


def test_each_record_leads_to_its_game_or_its_evening(clock, keeper):
    first = keeper.start(target=10).play(ANA_16)
    second = keeper.start("Ana, Ben", "chips", chip_value="£0.50").play(out(1), out(1))
    second.do("end/")
    page = keeper.get("/leaderboard/records/")
    links = [link.attributes["href"] for link in page.dom.css(".record a")]
    assert page.all(".record h2") == [
        "Best round 16 points",
        *("Best round for chips 1 chip", "Longest run of wins 2 games"),
        *("Best evening 16 points", "Best evening for money £1"),
        "Best evening for chips 2 chips",
    ]
    places = [first.url, second.url, second.url, *[second.session] * 3]
    assert links == [place + "summary/" for place in places]


def test_since_and_until_choose_any_days_and_go_along_to_a_player_and_their_games(keeper, years):
    page = keeper.get("/leaderboard/?since=2024-04-01&until=2024-05-31")
    assert page.one("option[selected]") == "1 Apr 2024 to 31 May 2024"
    assert page.hidden("form.choosing")["since"] == "2024-04-01"
    player = keeper.get(page.attribute("tbody a", "href"))
    games = keeper.get(player.attribute('main a[href^="/games/?"]', "href"))
    assert games.all("main h2") == ["Wed 1 May 2024"]


@pytest.mark.parametrize("page", ["/leaderboard/", "/leaderboard/records/", "/players/{}/"])
@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("season=1066", "This table has no such season."),
        ("by=luck", "Rank by one of those offered."),
        ("since=2026-03-02&until=2026-03-01", "The period must not end before it begins."),
    ],
)
def test_a_bad_choice_gets_a_sentence(keeper, points, page, query, said):
    answer = keeper.get(f"{page.format(Player.objects.first().pk)}?{query}")
    assert (answer.status, answer.all(".error")) == (422, [said])
    assert "since" not in query or answer.attribute("[type=date]", "value") == "2026-03-02"


def test_bad_settings_are_refused_with_what_was_typed(keeper, points):
    answer = decide(keeper, 9, "share", "ten")
    assert (answer.status, answer.one("option[selected]")) == (422, "September")
    assert answer.attribute("[name=season_least_games]", "value") == "ten"
    assert Table.objects.get().season_month == 1


def test_the_picture_is_of_the_ranking_that_was_showing(keeper, years):
    page = keeper.get("/leaderboard/?season=2025&by=chips")
    panel = keeper.get(page.attribute("[data-picture]", "href"))
    assert keeper.get(panel.attribute(".sending img", "src")).all("text") == [
        *("Our table · Season 2025", "Ben is top", "3 chips won, 6 more than Ana", "Chips"),
        *("Ben", "+3", "B", "Ana", "−3", "A"),
    ]


def test_a_retired_player_leaves_new_games_choices_and_keeps_all_else(keeper):
    keeper.start("Ana, Ben, Gus", "chips", chip_value="£1").play(out(1)).do("end/")
    gus = f"/players/{Player.objects.get(name='Gus').pk}/"
    keeper.fill_in(gus, action=gus + "retire/")
    assert keeper.get("/games/new/").all("#pills bdi") == ["Ana", "Ben"]
    assert "Gus owes £1" in keeper.get(gus).text
    assert "2 Gus 1 played 0" in board(keeper)
    keeper.fill_in(gus, {"back": ""}, gus + "retire/")
    assert keeper.get("/games/new/").all("#pills bdi") == ["Ana", "Ben", "Gus"]


def test_seasons_and_retirements_move_with_an_export_but_change_no_table_in_use(keeper, points):
    points.play(ANA_16)
    dee = f"/players/{Player.objects.get(name='Dee').pk}/"
    keeper.fill_in(dee, action=dee + "retire/")
    decide(keeper, 9, "share", 3)
    file, in_use = keeper.get(keeper.table + "export.json").content, ClientVisitor()
    in_use.start()
    for visitor in (in_use, ClientVisitor()):
        visitor.upload(file)
    seasons = ("season_month", "season_decider", "season_least_games")
    assert list(Table.objects.order_by("pk").values_list(*seasons)) == [
        *((9, "share", 3), (1, "wins", 10), (9, "share", 3))
    ]
    assert [one.retired for one in Player.objects.filter(name="Dee").order_by("pk")] == [
        *(True, False, True)
    ]
