"""An evening's summary stays true, whatever is played or paid later."""

from datetime import timedelta

import pytest

from scoring.ledger import audit
from scoring.models import Game, Session, Table
from tests.pages.test_chips import pay
from tests.pages.test_tab import url as tab_url
from tests.support.outbox import Outbox
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor

ANA, BEN = out(1), out(2)


def for_money(keeper, players="Ana, Ben", value="£1"):
    return keeper.start(players, "chips", chip_value=value)


def paper(keeper, evening):
    return printed(keeper.get(evening + "summary/?sheets"))


def printed(summary):
    page = summary.shown.clone()
    for node in reversed(page.css(".screen, .buttons")):
        node.decompose()
    return " ".join(page.css_first("main").text(separator=" ").split())


def sums(keeper, evening):
    rows = keeper.get(evening + "summary/").dom.css(".sums tbody tr")
    return [[cell.text().strip() for cell in row.css("th, td")] for row in rows]


def finish(keeper, evening):
    assert keeper.fill_in(evening + "finish/").status == 302


@pytest.fixture(autouse=True)
def _all_adds_up(clock):
    yield
    assert [fault for table in Table.objects.all() for fault in audit.faults_of(table)] == []


def test_resuming_last_week_s_game_leaves_last_week_as_it_was(clock, keeper):
    game = for_money(keeper).play(ANA, ANA)
    last_week = game.session
    clock.skip(days=7)
    before = paper(keeper, last_week)
    game.seats("join", name="Cal", when="now")
    assert paper(keeper, last_week) == before
    clock.skip(minutes=1)
    game.play(BEN).do("rules/change/", {"ante": 2})
    game.do("end/")
    assert paper(keeper, last_week) == before
    tonight = keeper.get(game.session + "summary/?sheets")
    assert tonight.all(".sheet tbody th") == ["3"]
    assert sums(keeper, game.session) == [
        ["Ana", "+2", "−1", "", "", "+1"],
        ["Ben", "−2", "+2", "", "", "0"],
        ["Cal", "", "−1", "", "", "−1"],
        ["Total", "0", "0", "0", "0", "0"],
    ]


def test_a_finished_game_that_is_reopened_is_still_won_on_its_own_summary(clock, keeper):
    game = for_money(keeper).play(ANA)
    last_week = game.session
    clock.skip(minutes=1)
    finish(keeper, last_week)
    before = paper(keeper, last_week)
    clock.skip(minutes=1)
    game.do("reopen/", on="")
    game.play(BEN, BEN)
    assert (paper(keeper, last_week), game.session != last_week) == (before, True)
    assert "Game 1: Ana wins" in before


def test_undoing_tonight_s_only_round_takes_a_game_back_to_its_evening(clock, keeper):
    game = for_money(keeper).play(ANA)
    last_week = game.session
    clock.skip(days=7)
    game.play(BEN).do("undo/")
    assert (game.session, Game.objects.get().earlier_sessions.count()) == (last_week, 0)


def test_a_correction_changes_its_own_evening_and_the_open_one_and_no_other(clock, keeper):
    first = for_money(keeper).play(ANA)
    clock.skip(days=7)
    second = for_money(keeper).play(ANA)
    clock.skip(days=7)
    third = for_money(keeper).play(ANA)
    before = paper(keeper, second.session)
    first.do("rounds/1/", BEN)
    assert paper(keeper, second.session) == before
    assert sums(keeper, first.session)[0] == ["Ben", "", "+1", "", "", "+1"]
    assert sums(keeper, third.session)[0] == ["Ana", "", "+1", "", "", "+1"]


def test_a_payment_before_tonight_s_first_game_is_on_neither_sheet_as_paid(clock, keeper):
    last_week = for_money(keeper, value="£2").play(ANA).session
    clock.skip(days=7)
    before = paper(keeper, last_week)
    pay(keeper, tab_url(), "Ben pays Ana £2")
    tonight = for_money(keeper, value="£0.50").play(BEN).session
    assert paper(keeper, last_week) == before
    assert sums(keeper, tonight)[0] == ["Ben", "", "+0.50", "", "", "+0.50"]


def test_the_columns_add_up_with_what_was_paid_on_the_night(clock, keeper):
    for_money(keeper, value="£2").play(ANA)
    clock.skip(days=7)
    tonight = for_money(keeper, "Ana, Ben, Cal").play(ANA).session
    pay(keeper, tab_url(), "Ben pays Ana £3")
    assert sums(keeper, tonight) == [
        ["Ana", "+2", "+2", "", "3", "+1"],
        ["Ben", "−2", "−1", "3", "", "0"],
        ["Cal", "", "−1", "", "", "−1"],
        ["Total", "0", "0", "3", "3", "0"],
    ]


def test_a_table_with_no_money_has_no_such_columns(keeper):
    assert sums(keeper, keeper.start(preset="chips").play(ANA).session) == []


def test_finish_closes_the_evening_and_reopen_undoes_that(clock, keeper):
    first = for_money(keeper).play(ANA).session
    finish(keeper, first)
    assert "Tonight" not in keeper.get("/").all("h2")
    keeper.fill_in(first + "summary/", action=first + "reopen/")
    assert for_money(keeper).session == first
    finish(keeper, first)
    page = keeper.get(first + "summary/")
    assert for_money(keeper).session != first
    assert keeper.submit(page, first + "reopen/").status == 409


def test_an_evening_that_closed_by_itself_can_be_reopened(clock, keeper):
    first = for_money(keeper).play(ANA).session
    clock.skip(hours=9)
    keeper.fill_in(first + "summary/", action=first + "reopen/")
    assert for_money(keeper).play(ANA).session == first


def test_rounds_that_waited_while_it_was_finished_still_go_into_it(clock, keeper):
    game = for_money(keeper).play(ANA)
    phone, evening = Outbox.of_another_keeper(game), game.session
    clock.skip(minutes=30)
    finish(keeper, evening)
    clock.skip(minutes=30)
    for_money(keeper, "Cal, Dee")
    phone.add("rounds/", BEN, age=50 * 60)
    phone.add("rounds/", BEN, age=40 * 60)
    assert phone.send().status == 200
    assert (game.session, game.export["winners"]) == (evening, ["Ben"])


def test_an_evening_s_date_can_be_corrected(clock, keeper):
    game = for_money(keeper).play(ANA)
    url = game.session + "summary/"
    assert keeper.fill_in(url, {"date": "2026-03-07"}).one(".field .error") == (
        "That day has not come yet."
    )
    assert keeper.fill_in(url, {"date": "2026-03-05"}).status == 302
    assert "Thursday 5 March 2026" in keeper.get(url).text
    assert {row["at"][:10] for row in game.export["log"]} == {"2026-03-05"}
    assert for_money(keeper).session != game.session


def test_a_game_moves_to_the_evening_of_another_day(clock, keeper):
    yesterday = for_money(keeper).play(ANA).session
    clock.skip(days=1)
    tonight = for_money(keeper).play(ANA).session
    on_paper = for_money(keeper).play(BEN, BEN, BEN)
    on_paper.do("date/", {"date": "2026-03-06"})
    assert (on_paper.session, Session.objects.count()) == (yesterday, 2)
    assert sums(keeper, tonight)[0] == ["Ben", "+2", "−1", "", "", "+1"]
    assert Game.objects.latest("pk").played_at == clock.now - timedelta(days=1)


def test_a_game_with_no_round_and_a_player_who_was_never_dealt_in_are_left_out(clock, keeper):
    game = for_money(keeper).play(ANA)
    game.seats("join", name="Eli", when="later")
    game.do("end/")
    game.do("rematch/", on="")
    finish(keeper, game.session)
    assert "Eli" not in keeper.get(game.session + "summary/").text + game.page().one(".ranks")
    assert "0 rounds" not in keeper.get("/").text + keeper.get("/games/").text


def test_the_chip_value_s_form_names_the_finished_evening_that_it_would_change(clock, keeper):
    game = for_money(keeper).play(ANA)
    assert game.page("chips/").all(".rewrites") == []
    clock.skip(days=7)
    (warning,) = game.play(BEN).page("chips/").all(".rewrites")
    assert "the summary of 6 March" in warning


def test_watchers_of_a_resumed_game_follow_its_rematch_until_the_link_is_replaced(clock, keeper):
    game = for_money(keeper).play(ANA)
    link = game.links[0]
    clock.skip(days=7)
    game.play(BEN, BEN).do("end/")
    clock.skip(minutes=1)
    game.do("rematch/", on="")
    assert ClientVisitor().get(link).one(".about h2") == "Round 1"
    keeper.fill_in(game.session + "share/", action=game.session + "watch-link/")
    assert ClientVisitor().get(link).status == 404


def test_a_game_s_text_has_no_debts_and_its_log_has_payments_and_new_names(clock, keeper):
    game = for_money(keeper).play(ANA)
    assert "pays" not in game.page("send/").one("textarea")
    pay(keeper, tab_url(), "Ben pays Ana £1")
    clock.skip(minutes=1)
    game.seats("rename", seat=2, name="Benny")
    assert game.page("log/").all(".log li span")[:2] == [
        "Ben is now called Benny.",
        "Benny paid Ana £1.00",
    ]


def test_the_records_move_with_an_export(clock, keeper):
    game = for_money(keeper).play(ANA)
    evenings = [game.session]
    clock.skip(days=7)
    evenings.append(game.play(BEN, BEN).session)
    finish(keeper, evenings[1])
    clock.skip(minutes=1)
    pay(keeper, tab_url(), "Ana pays Ben £1")
    there = ClientVisitor()
    there.upload(keeper.get(keeper.table + "export.json").content)
    moved = Table.objects.latest("pk").sessions.order_by("started_at")
    assert [paper(there, f"/sessions/{one.public_id}/") for one in moved] == [
        paper(keeper, evening) for evening in evenings
    ]
