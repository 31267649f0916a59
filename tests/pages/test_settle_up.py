"""Settle up asks those who are here, and counts no money twice."""

import pytest

from scoring.ledger import audit
from scoring.models import SessionPayment, Table
from tests.pages.test_chips import mark_in_game, pay
from tests.pages.test_evening_record import for_money, sums
from tests.pages.test_tab import player, record
from tests.pages.test_tab import url as tab_url
from tests.support.rounds import out


def asked(keeper):
    """To pay tonight, and what stays on the tab."""
    page = keeper.get(tab_url())
    lists = (page.all(f"{part} .debt:not(.done) p") for part in (".to-pay", ".staying"))
    return tuple([row.partition(" since ")[0] for row in rows] for rows in lists)


def say_here(keeper, **is_here):
    page = keeper.get(tab_url())
    fields = {
        "asked": [player(name).pk for name in is_here],
        "here": [player(name).pk for name in is_here if is_here[name]],
    }
    keeper.submit(page, page.attribute('form[action$="here/"]', "action"), fields)


@pytest.fixture(autouse=True)
def _all_adds_up(clock):
    yield
    assert [fault for table in Table.objects.all() for fault in audit.faults_of(table)] == []


@pytest.fixture
def gus_is_away(clock, keeper):
    """Gus owes Cal £5 from last week. Tonight Cal has lost £3 to Ana."""
    for_money(keeper, "Cal, Gus", "£5").play(out(1))
    clock.skip(days=7)
    return for_money(keeper, "Ana, Cal", "£3").play(out(1))


def test_a_debt_with_someone_who_is_away_stays_as_it_was(clock, keeper, gus_is_away):
    assert asked(keeper) == (["Cal pays Ana £3"], ["Gus owes Cal £5"])
    clock.skip(days=7)
    for_money(keeper, "Ana, Cal").play(out(1))
    assert asked(keeper) == (["Cal pays Ana £4"], ["Gus owes Cal £5"])


def test_an_old_debt_that_is_entered_tonight_stays_with_the_two_it_names(keeper):
    for_money(keeper, "Ana, Cal", "£3").play(out(1))
    keeper.fill_in(tab_url() + "debt/", {"debtor": "Gus", "creditor": "Cal", "amount": "£5"})
    assert asked(keeper) == (["Cal pays Ana £3"], ["Gus owes Cal £5"])


def test_someone_can_come_only_to_pay_or_go_home(keeper, gus_is_away):
    say_here(keeper, Gus=True)
    assert asked(keeper) == (["Gus pays Ana £3", "Gus pays Cal £2"], [])
    say_here(keeper, Gus=False, Ana=False)
    assert asked(keeper) == ([], ["Cal owes Ana £3", "Gus owes Cal £5"])


def test_a_leaver_with_an_old_debt_pays_someone_who_is_here(clock, keeper):
    for_money(keeper, "Gus, Ana", "£5").play(out(1))
    clock.skip(days=7)
    game = for_money(keeper, "Ana, Ben, Dee").play(out(1))
    theirs = game.seats("leave", seat=3).headers["Location"]
    assert keeper.get(theirs).all(".debts p") == ["Dee pays Ana £1"]


def test_everything_goes_through_a_treasurer(keeper, gus_is_away):
    page = keeper.get(tab_url())
    keeper.submit(page, tab_url() + "treasurer/", {"treasurer": player("Ana").pk})
    assert asked(keeper) == (["Ana pays Cal £2"], ["Gus owes Ana £5"])


def test_a_debt_is_no_older_than_the_winnings_that_it_pays(clock, keeper):
    for_money(keeper, "Cal, Gus", "£5").play(out(1))
    clock.skip(days=7)
    for_money(keeper, "Ana, Cal", "£5").play(out(1))
    clock.skip(days=7)
    for_money(keeper, "Ben, Dee").play(out(1))
    keeper.submit(keeper.get(tab_url()), tab_url() + "treasurer/", {"treasurer": player("Gus").pk})
    # Gus has owed since 6 March, but Ana won a week later.
    assert "Gus owes Ana £5 since 13 March" in keeper.get(tab_url()).all(".staying .debt p")


def test_on_paper_only_a_payment_has_a_tick(keeper):
    evening = for_money(keeper).play(out(1)).session
    pay(keeper, tab_url(), "Ben pays Ana £1")
    keeper.fill_in(tab_url() + "debt/", {"debtor": "Gus", "creditor": "Ana", "amount": "£5"})
    summary = keeper.get(evening + "summary/")
    assert summary.all(".dues .paid") == ["Ben paid Ana £1"]
    assert summary.all(".dues .noted") == ["Gus owed Ana £5 from before"]


def test_a_club_starts_with_its_old_debts_and_can_write_one_off(clock, keeper):
    keeper.fill_in("/tables/", {"new_name": "Thursdays"}, "/tables/new/")
    page = keeper.get(tab_url() + "debt/")
    for _ in range(2):
        keeper.submit(
            page, tab_url() + "debt/", {"debtor": "Gus", "creditor": "Cal", "amount": "£5"}
        )
    assert asked(keeper) == ([], ["Gus owes Cal £5"])
    clock.skip(minutes=1)
    tonight = for_money(keeper, "Ana, cal").play(out(1)).session
    page = keeper.get(keeper.get(tab_url()).attribute(".staying a", "href"))
    typed = {
        "payer": player("Gus").pk,
        "receiver": player("Cal").pk,
        "amount": "5",
        "write_off": "on",
    }
    keeper.submit(page, page.attribute("main form", "action"), typed)
    assert asked(keeper) == (["Cal pays Ana £1"], [])
    assert ["Gus", "−5", "", "", "", "+5", "0"] in sums(keeper, tonight)


def test_mark_paid_answers_htmx_with_its_own_row_and_leaves_the_others_good(keeper):
    for_money(keeper, "Ana, Ben, Cal").play(out(1))
    for_money(keeper, "Dee, Cal", "£3").play(out(1), out(1))
    page = keeper.get(tab_url())
    forms = [f'form:has([aria-label="Mark paid: {row}"])' for row in asked(keeper)[0]]
    for form in forms:
        answer = keeper.post(page.attribute(form, "action"), page.hidden(form), htmx=True)
        assert (answer.status, len(answer.all("li.debt")), len(answer.all("li.done"))) == (
            200,
            1,
            1,
        )
    assert keeper.get(tab_url()).all(".debts p") == page.all(".debts p")
    assert (len(forms), asked(keeper)) == (3, ([], []))
    back = keeper.post(answer.attribute("li form", "action"), answer.hidden("li form"), htmx=True)
    assert back.all("li.debt:not(.done) p") == answer.all("li.done p")


@pytest.mark.parametrize("signs", [("€", "EUR"), ("kr", "Kr")])
@pytest.mark.parametrize("from_a_released_page", [False, True])
def test_two_phones_pay_a_debt_once_however_its_currency_was_typed(
    keeper, signs, from_a_released_page
):
    for players, sign in zip(("Ana, Ben", "Cal, Dee"), signs, strict=True):
        for_money(keeper, players, f"2 {sign}").play(out(1))
    for page in [keeper.get(tab_url()), keeper.get(tab_url())]:
        for form in (".debt:first-child form", ".debt:last-child form"):
            fields = page.hidden(form)
            if from_a_released_page:
                fields["paid_before"] = fields.pop("pair_paid")
            keeper.post(page.attribute(form, "action"), fields)
    assert (SessionPayment.objects.count(), asked(keeper)) == (2, ([], []))


@pytest.mark.parametrize("in_game", [False, True])
@pytest.mark.parametrize(("was", "now"), [("", "£0.25"), ("0.25", "£0.25"), ("$0.25", "")])
def test_a_payment_still_counts_once_the_game_has_another_currency(keeper, was, now, in_game):
    game = for_money(keeper, value=was).play(out(1), out(1))
    mark_in_game(game, 2, 1, 2) if in_game else pay(keeper, tab_url(), *asked(keeper)[0])
    game.do("chips/stakes/", {"chip_value": now}, on="chips/")
    assert asked(keeper) == ([], [])
    game.do("undo/")
    assert asked(keeper) == ([], [])


def test_a_payment_far_above_the_debt_asks_first(keeper):
    for_money(keeper, value="£0.75").play(out(1))
    question = record(keeper, "Ben", "Ana", "50")
    assert (question.status, SessionPayment.objects.count()) == (409, 0)
    assert question.one(".warn").startswith("Ben owes £0.75. Is £50.00 right?")
    assert record(keeper, "Ben", "Ana", "60", question).status == 409
    assert record(keeper, "Ben", "Ana", "50", question).status == 302


def test_a_form_that_was_left_open_asks_if_the_debt_was_paid_on_another_evening(clock, keeper):
    for_money(keeper).play(out(1))
    left_open = keeper.get(keeper.get(tab_url()).attribute(".debts a", "href"))
    clock.skip(days=7)
    for_money(keeper)
    pay(keeper, tab_url(), "Ben pays Ana £1")
    assert record(keeper, "Ben", "Ana", "1", left_open).status == 409
    assert SessionPayment.objects.count() == 1
