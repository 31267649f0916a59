"""What the summaries say, and the few lines that are sent."""

from datetime import date

from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.ledger import past
from scoring.models import Table
from scoring.rules.past import PastGame
from tests.support.rounds import ANA_16, BEN_4, out

POUNDS = {"preset": "chips", "chip_value": "£0.20"}


def summary(game):
    return game.keeper.get(game.session + "summary/")


def finish(game):
    game.keeper.fill_in(game.session + "finish/")
    return summary(game)


def sent(page):
    return page.dom.css_first("textarea[readonly]").text().splitlines()


def highlights(game):
    return summary(game).all(".highlights div")


def test_a_games_text_to_send_has_its_money_and_settle_up_has_the_payments(keeper):
    game = keeper.start("Ana, Ben", **POUNDS).play(out(1), out(1))
    assert sent(game.page("send/"))[2:] == ["1. Ana +2 (£0.40)", "2. Ben −2 (−£0.40)"]
    unpaid = keeper.get(game.session + "settle/")
    assert sent(unpaid) == ["Commit, settling up:", "To pay:", "Ben pays Ana £0.40"]
    keeper.fill_in(game.session + "settle/")
    paid = keeper.get(game.session + "settle/")
    assert sent(paid) == ["Commit, settling up:", "Nobody owes anything."]


class TestTotals:
    def test_money_decides_the_night_and_the_order(self, keeper):
        keeper.start(target=10).play(ANA_16)
        # Cal +3 +3 -1, Ben -1 -1 +3, and Ana and Dee -3 each.
        page = finish(keeper.start(**POUNDS).play(out(3), out(3), out(2)))
        assert page.one(".banner") == "Cal wins the evening"
        assert page.one(".totals thead") == "Player Rounds won Points Games won Money"
        assert page.all(".totals tbody tr") == [
            "Cal 2 0 1 +£1.00",
            "Ben 1 1 0 +£0.20",
            "Ana 1 16 1 −£0.60",
            "Dee 0 2 0 −£0.60",
        ]

    def test_an_evening_for_points_goes_by_games_won(self, keeper):
        keeper.start(target=10).play(ANA_16)
        for _ in range(2):
            game = keeper.start(target=4).play(BEN_4)
        page = summary(game)
        assert page.one(".banner") == "Ben wins the evening"
        assert page.all(".totals tbody tr")[:2] == ["Ben 2 9 2", "Ana 1 16 1"]
        assert "To pay" not in page.text

    def test_an_evening_for_chips_goes_by_chips(self, keeper):
        keeper.start(preset="chips").play(out(1))
        keeper.start(preset="chips").play(out(1))
        page = finish(keeper.start(preset="chips").play(*[out(2)] * 3))
        assert page.all(".totals tbody tr")[:2] == ["Ben 3 1 +7", "Ana 2 2 +3"]

    def test_points_chips_and_each_currency_are_kept_apart(self, keeper):
        keeper.start().play(ANA_16)
        keeper.start(preset="chips").play(out(2))
        keeper.start(preset="chips", chip_value="$0.50").play(out(1))
        page = summary(keeper.start("Ben, Eli", **POUNDS).play(out(2)))
        assert page.one(".totals thead") == "Player Rounds won Points Chips In £ In $"
        assert page.all(".totals tbody tr")[:2] == [
            "Ana 2 16 −1 – +$1.50",
            "Eli 1 – – +£0.20 –",
        ]

    def test_an_evening_in_play_has_a_leader_and_can_be_finished(self, chips):
        page = summary(chips.play(out(2)))
        assert page.one(".banner") == "Ben is ahead so far"
        assert "Games won" not in page.text
        assert page.attribute(".paper a.main", "href") == chips.session + "finish/"

    def test_a_night_can_be_shared_or_even(self, chips):
        assert (
            finish(chips.play(out(1), out(2))).one(".banner")
            == "Ana and Ben win the evening together"
        )
        chips.keeper.fill_in(chips.session + "summary/", action=chips.session + "reopen/")
        chips.do("reopen/", on="end/")
        assert finish(chips.play(out(3), out(4))).one(".banner") == "The evening ends in a tie"


class TestHighlights:
    def test_the_best_hand_is_given_with_its_round(self, keeper, chips):
        chips.play(out(1))
        game = keeper.start(preset="chips").play(out(1), out(2, comet="held-1"))
        assert highlights(game) == ["Best round Ben +5 game 2, round 2"]

    def test_points_and_chips_each_have_a_best_hand(self, keeper, points):
        points.play(BEN_4, ANA_16)
        game = keeper.start(preset="chips").play(out(1), *[out(2, comet="held-1")] * 2)
        assert highlights(game) == [
            "Best round for points Ana +16 game 1, round 2",
            "Best round for chips Ben +5 2 times",
            "Caught with the Comet Ana 2 times",
        ]

    def test_what_everyone_shares_is_left_out(self, keeper):
        game = keeper.start("Ana, Ben", "chips").play(out(1), out(2))
        game.play(*[out(1, comet="held-2"), out(2, comet="held-1")] * 2)
        assert highlights(game) == []

    def test_a_comeback_is_from_more_than_one_hand_behind(self, keeper):
        # After two rounds Ana has +6 and Ben -2. One hand closes a gap by 4.
        game = keeper.start(preset="chips").play(out(1), out(1), out(2), out(2), out(2))
        assert highlights(game) == ["On a roll Ben won 3 rounds in a row"]
        game.do("end/")
        assert game.page("summary/").all(".highlights div")[0] == "Comeback Ben won from 8 behind"
        close = keeper.start(preset="chips").play(out(1), out(2), out(2))
        close.do("end/")
        assert close.page("summary/").all(".highlights div") == []

    def test_joining_late_is_no_comeback(self, points):
        points.play(ANA_16, BEN_4, ANA_16).seats("join", name="Eli", when="now", score=40)
        points.do("end/")
        page = summary(points)
        assert (page.one(".banner"), "Comeback" in page.text) == ("Eli wins the evening", False)

    def test_a_struck_round_is_no_highlight(self, chips):
        chips.play(out(1), out(2, comet="held-1"), out(3))
        chips.do("rounds/2/strike/", on="rounds/2/")
        assert highlights(chips) == []


def test_each_rule_set_is_spelled_out_once(keeper):
    for preset in ("points", "chips", "points"):
        game = keeper.start(preset=preset).play(ANA_16)
    page = summary(game)
    assert page.all(".small-print b") == ["Rules of games 1 and 3:", "Rules of game 2:"]
    assert page.text.count("Going out earns 1 point.") == 1


def test_rules_that_differ_little_give_only_the_difference(keeper, chips):
    chips.play(out(1))
    game = keeper.start(preset="chips", ante=2).play(out(1))
    told = summary(game).all(".small-print p")
    assert told[1] == "Rules of game 2: As in game 1, but ante: 2 (was 1)."


def test_a_game_has_one_link_to_export_it_under_more(chips):
    pages = [chips.play(out(1)).page(path) for path in ("summary/", "more/")]
    assert [page.all("[href*='/export.'] b") for page in pages[1:]] == [["Export this game"]]
    assert b"/export." not in pages[0].content


def test_a_chart_tells_twelve_apart_without_colour_and_cuts_no_name(keeper):
    names = [f"Christopher {letter}" for letter in "ABCDEFGHIJKL"]
    page = keeper.start(", ".join(names), "chips").play(out(1)).page("summary/")
    lines = [line.attributes for line in page.dom.css(".chart polyline")]
    assert len({(line["stroke-dasharray"], line["stroke-width"]) for line in lines}) == 12
    assert len({line.attributes["class"] for line in page.dom.css(".chart g")}) == 12
    assert len(set(page.all(".chart g text"))) == 12
    assert page.all(".chart-key span") == names


def test_send_has_the_date_the_standings_the_money_and_who_pays_whom(clock, keeper):
    game = keeper.start("Ana, Ben, Cal", **POUNDS).play(out(3), out(3), out(2))
    finish(game)
    assert sent(keeper.get(game.session + "send/")) == [
        "Our table: Commit, Friday 6 March 2026",
        "Cal wins the evening",
        "",
        "1. Cal: +£0.60, 1 game won",
        "2. Ben: £0.00",
        "3. Ana: −£0.60",
        "",
        "To pay:",
        "Ana pays Cal £0.60",
    ]


def test_what_is_owed_from_last_week_is_in_the_payments(clock, keeper):
    keeper.start("Ana, Ben", **POUNDS).play(out(1))
    clock.skip(days=7)
    game = keeper.start("Ana, Ben", **POUNDS).play(out(1))
    text = sent(keeper.get(game.session + "send/"))
    assert text[-2:] == ["To pay, including other evenings:", "Ben pays Ana £0.40"]
    for page in (summary(game), game.page("summary/")):
        assert page.all(".dues li") == ["Ben pays Ana £0.40"]


def test_a_day_of_past_games_has_totals_and_nothing_about_rounds(keeper, points):
    result = PastGame(date(2019, 5, 2), "points", {"Ana": 71, "Ben": 104})
    session = past.add(Table.objects.get(), result).session
    page = keeper.get(f"/sessions/{session.public_id}/summary/?sheets")
    assert page.one(".banner") == "Ben wins the evening"
    assert page.one(".banner + p") == "Our table · Commit · Thursday 2 May 2019 · 1 game"
    assert page.all(".totals tr") == ["Player Points Games won", "Ben 104 1", "Ana 71 0"]
    assert page.all(".sheet, .small-print p, .highlights") == []


def test_more_games_take_no_more_queries(keeper):
    counts = []
    for _ in range(2):
        for preset in ("points", "chips"):
            url = keeper.start(preset=preset).play(ANA_16).session + "summary/"
        with CaptureQueriesContext(connection) as queries:
            keeper.get(url)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_long_note_has_a_line_across_the_sheet(points):
    note = "A side bet on who would be caught with the Comet next"
    points.do("adjust/", {"seat": 2, "amount": 3, "note": note})
    for page in (points.page("sheet/"), points.page("summary/")):
        assert page.one('.sheet td[colspan="5"]') == note
        assert page.one(".sheet").count(note) == 1


def test_a_resumed_game_gives_the_evening_only_the_money_won_in_it(clock, keeper):
    game = keeper.start("Ana, Ben", **POUNDS).play(out(1), out(1))
    clock.skip(days=7)
    page = finish(game.play(out(2)))
    assert page.all(".totals td:last-child") == ["+£0.20", "−£0.20"]
    assert page.one(".banner") == "Ben wins the evening"
    assert page.one(".about").endswith("earlier evening, and continued from round 3")


def test_an_evening_takes_a_title_and_a_note_and_shows_its_rounds_on_request(keeper, points):
    url = points.play(ANA_16).session + "summary/"
    keeper.fill_in(url, {"title": "Ben's birthday", "note": "Cake at ten"})
    page = keeper.get(url)
    assert page.all(".occasion, .remark") == ["Ben's birthday", "Cake at ten"]
    assert (page.all(".sheet"), len(keeper.get(url + "?sheets").all(".sheet"))) == ([], 1)
