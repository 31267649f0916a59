"""A debt is asked for until it is paid, and never after."""

import pytest

from scoring.ledger import payments
from scoring.models import Session
from scoring.released.debts import kitties_of
from tests.pages.test_chips import mark_in_game, owed, pay
from tests.pages.test_files import report, table_export
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor

DEBTS = ["Ben pays Ana 2 chips", "Cal pays Ana 2 chips", "Dee pays Ana 2 chips"]


@pytest.fixture
def games(keeper):
    """Ana +6, and the others -2 each."""
    return [keeper.start(preset="chips").play(out(1)) for _ in range(2)]


def settle_page(visitor):
    return visitor.get("/games/").attribute(".beside a", "href").replace("summary", "settle")


@pytest.mark.parametrize("count", [1, 2])
def test_a_stale_button_does_not_clear_an_equal_debt_that_was_run_up_since(keeper, count):
    games = [keeper.start("Ana, Ben", "chips").play(out(1)) for _ in range(count)]
    url = games[0].session + "settle/"
    (debt,), stale = owed(keeper, url), keeper.get(url)
    pay(keeper, url, debt)
    for game in games:
        game.play(out(1))
    assert (pay(keeper, url, debt, stale).status, owed(keeper, url)) == (409, [debt])


def test_a_stale_button_does_not_pay_at_another_chip_value(keeper):
    game = keeper.start("Ana, Ben", "chips", chip_value="$0.25").play(out(1))
    stale = keeper.get(game.session + "settle/")
    game.do("chips/stakes/", {"chip_value": "$1"}, on="chips/")
    assert pay(keeper, "", "Ben pays Ana $0.25", stale).status == 409


def test_the_payments_do_not_depend_on_seats_or_on_who_else_has_played(keeper):
    keeper.start("Eli, Dee, Ben, Cal, Ana", "chips")
    game = keeper.start("Ben, Ana, Dee, Cal", "chips")
    for payer, seat, amount in ((4, 1, 7), (3, 1, 2), (3, 2, 3)):
        game.do("adjust/", {"payer": payer, "seat": seat, "amount": amount, "note": "a bet"})
    # Ana +3, Ben +9, Cal -7 and Dee -5, who pay in turn by name.
    in_turn = ["Cal pays Ana 3 chips", "Cal pays Ben 4 chips", "Dee pays Ben 5 chips"]
    assert owed(keeper, game.session + "settle/") == in_turn


def test_games_are_released_when_the_last_payment_in_their_own_unit_is_taken_back(keeper, games):
    for _ in range(2):
        dollars = keeper.start(preset="chips", chip_value="$1").play(out(1))
    url = dollars.session + "settle/"
    pay(keeper, url, "Ben pays Ana 2 chips")
    pay(keeper, url, "Ben pays Ana $2")
    pay(keeper, url, "Ben paid Ana $2", button="Undo")
    assert [len(game.export["payments"]) for game in (games[0], dollars)] == [0, 3]


def test_payments_come_with_the_last_of_their_games_files(keeper, games):
    pay(keeper, games[0].session + "settle/", DEBTS[0])
    there = ClientVisitor()
    assert "will come with them" in report(there.upload(games[1].export))[-1]
    assert report(there.upload(games[0].export))[-1] == "The payments of 1 evening were imported."
    assert owed(there, settle_page(there)) == DEBTS[1:]
    assert table_export(there).content == table_export(keeper).content


def test_a_later_file_brings_the_payments_for_games_that_are_here(keeper, games):
    there = ClientVisitor()
    for paid in range(3):
        there.upload(table_export(keeper).content)
        assert owed(there, settle_page(there)) == DEBTS[paid:]
        pay(keeper, games[0].session + "settle/", DEBTS[paid])
    assert table_export(there).content != table_export(keeper).content
    there.upload(table_export(keeper).content)
    assert table_export(there).content == table_export(keeper).content


def test_a_payment_marked_on_both_servers_does_not_count_twice(keeper, games):
    there = ClientVisitor()
    there.upload(table_export(keeper).content)
    for visitor in (keeper, there):
        pay(visitor, settle_page(visitor), DEBTS[0])
    assert "were left out" in report(there.upload(table_export(keeper).content))[-1]
    assert owed(there, settle_page(there)) == DEBTS[1:]


def test_a_games_own_payment_is_listed_and_taken_back_with_the_rest(keeper, chips):
    url = chips.play(out(1)).session + "settle/"
    assert mark_in_game(chips, 4, 1, 1).status == 302
    assert [due["from"] for due in chips.export["payments"]] == ["Ben", "Cal"]
    assert owed(keeper, chips.play(out(1)).session + "settle/")[-1] == "Dee pays Ana 1 chip"
    page, other_phone = keeper.get(url), keeper.get(url)
    taps = [pay(keeper, url, "Dee paid Ana 1 chip", p, "Undo") for p in (page, page, other_phone)]
    assert [tap.status for tap in taps] == [302, 302, 302]
    assert (owed(keeper, url), "✓" in keeper.get(url).text) == (DEBTS, False)
    chips.do("undo/")
    assert (owed(keeper, url)[-1], chips.totals["Dee"]) == ("Dee pays Ana 1 chip", -2)


def test_a_program_takes_a_games_payment_back_by_the_released_route(keeper, chips):
    mark_in_game(chips.play(out(1)), 4, 1, 1)
    fields = chips.page("undo/").hidden() | {"payment": 1, "in_session": 1}
    url = keeper.post(chips.url + "chips/not-paid/", fields).headers["Location"]
    assert (url, len(owed(keeper, url))) == (chips.session + "settle/", 3)


def test_a_game_takes_no_payment_of_its_own_once_others_cover_it(keeper, games):
    pay(keeper, games[0].session + "settle/", DEBTS[0])
    assert (mark_in_game(games[0], 2, 1, 1).status, games[0].export["payments"]) == (422, [])


def test_a_program_still_pays_one_session_by_itself(clock, keeper):
    for _ in range(2):
        clock.skip(days=7)
        game = keeper.start("Ana, Ben", "chips", chip_value="$1").play(out(1))
    session = Session.objects.latest("pk")
    (kitty,) = kitties_of(session)
    payments.mark_paid(session, kitty.unit, kitty.owed[0], 0, "a-programs-token")
    assert owed(keeper, game.session + "settle/") == ["Ben pays Ana $1"]


def test_chips_with_no_value_stay_in_their_evening(clock, keeper, games):
    clock.now = Session.objects.get().played_at
    clock.skip(days=7)
    game = keeper.start("Ana, Ben", "chips").play(out(2))
    page = keeper.get(game.session + "settle/")
    assert (page.all(".debts p"), "tab" in page.text.split()) == (["Ana pays Ben 1 chip"], False)
    assert owed(keeper, games[0].session + "settle/") == DEBTS


def test_chips_that_were_paid_are_not_asked_for_again_in_a_resumed_game(clock, keeper):
    game = keeper.start("Ana, Ben", "chips").play(out(1))
    last_week = game.session + "settle/"
    pay(keeper, last_week, "Ben pays Ana 1 chip")
    clock.skip(days=7)
    tonight = game.play(out(2), out(2)).session + "settle/"
    assert owed(keeper, tonight) == owed(keeper, last_week) == ["Ana pays Ben 2 chips"]
