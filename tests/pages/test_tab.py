"""One tab for a table, which carries over from evening to evening."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from scoring.ledger import audit, games, tables
from scoring.models import Game, Player, Tab, Table
from scoring.reading import tab
from scoring.released.debts import Unit
from tests.pages.test_chips import mark_in_game, owed, pay
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor


def url():
    return reverse("tab", args=[Table.objects.earliest("pk").public_id])


def won(keeper, seat, value="$0.25", players="Ana, Ben, Cal, Dee"):
    """The seat wins a chip from each of the others."""
    return keeper.start(players, "chips", chip_value=value).play(out(seat))


def player(name):
    return Player.objects.get(name=name)


def press(keeper, route, page=None):
    page = page or keeper.get(url())
    return keeper.submit(page, page.attribute(f'form[action$="{route}"]', "action"))


def record(keeper, payer, receiver, amount, page=None):
    page = page or keeper.get(keeper.get(url()).attribute('.buttons a[href*="/pay/"]', "href"))
    typed = {"payer": player(payer).pk, "receiver": player(receiver).pk, "amount": amount}
    return keeper.submit(page, page.attribute("main form", "action"), typed)


def sources(keeper):
    rows = keeper.get(url()).dom.css(".sums tbody tr:not(.all)")
    return [[cell.text().strip() for cell in row.css("th, td")] for row in rows]


@pytest.fixture
def two_weeks(clock, keeper):
    """Last week Ben lost $2 to Ana, and tonight $0.50."""
    earlier = won(keeper, 1, "$2", "Ana, Ben")
    clock.skip(days=7)
    return earlier, won(keeper, 1, "$0.50", "Ana, Ben")


def test_every_page_shows_the_one_list(keeper, two_weeks):
    from_chips = [game.page("chips/").attribute(".buttons a", "href") for game in two_weeks]
    pages = [url(), *from_chips, *(game.session + "settle/" for game in two_weeks)]
    assert [owed(keeper, page) for page in pages] == [["Ben pays Ana $2.50"]] * 5


def test_home_and_a_players_page_say_that_something_is_owed(keeper, two_weeks):
    bens = reverse("player", args=[player("Ben").pk])
    assert keeper.get("/").one(".debt p") == "1 payment to make since 6 March"
    assert keeper.get(bens).one(".debt b") == "Ben owes $2.50"
    press(keeper, "tonight-paid/")
    assert keeper.get("/").all(".debt") == keeper.get(bens).all(".debt") == []


@pytest.mark.parametrize("preset", ["points", "chips"])
def test_a_table_that_never_played_for_money_has_no_tab(keeper, preset):
    keeper.start(preset=preset)
    assert not tab.has_tab(Table.objects.get())
    assert not keeper.get("/").dom.css('a[href*="/tab/"]')


def test_a_part_payment_and_where_each_balance_comes_from(keeper, two_weeks):
    assert record(keeper, "Ben", "Ana", " 0,4 ").status == 302
    assert owed(keeper, url()) == ["Ben pays Ana $2.10"]
    assert sources(keeper) == [
        ["Ana", "+2.00", "+0.50", "", "0.40", "+2.10"],
        ["Ben", "−2.00", "−0.50", "0.40", "", "−2.10"],
    ]


@pytest.mark.parametrize(
    ("receiver", "amount", "why"),
    [("Ben", "1", "two different"), ("Ana", "0", "above zero"), ("Ana", "€1", "not in €")],
)
def test_a_payment_that_makes_no_sense_is_refused(keeper, two_weeks, receiver, amount, why):
    answer = record(keeper, "Ben", receiver, amount)
    assert (answer.status, why in answer.all(".error")[0]) == (422, True)
    assert answer.attribute("[name=amount]", "value") == amount


def test_a_payment_is_recorded_once_from_two_taps_or_two_phones(keeper, two_weeks):
    link = keeper.get(url()).attribute(".debts a", "href")
    page, other_phone = keeper.get(link), keeper.get(link)
    assert page.all("option[selected]") == ["Ben", "Ana"]
    assert page.attribute("[name=amount]", "value") == "2.50"
    taps = [record(keeper, "Ben", "Ana", "1", p).status for p in (page, page, other_phone)]
    assert (taps, owed(keeper, url())) == ([302, 302, 409], ["Ben pays Ana $1.50"])


def test_all_paid_is_one_step_and_so_is_taking_it_back(keeper):
    won(keeper, 1)
    debts, page, other_phone = owed(keeper, url()), keeper.get(url()), keeper.get(url())
    taps = [press(keeper, "tonight-paid/", p).status for p in (page, page, other_phone)]
    assert (taps, owed(keeper, url())) == ([302, 302, 409], [])
    page, form = keeper.get(url()), "form:has(button[name=payment])"
    batch = {"payment": page.attribute(f"{form} button", "value")}
    keeper.post(page.attribute(form, "action"), page.hidden(form) | batch)
    assert (len(debts), owed(keeper, url())) == (3, debts)


def test_a_program_still_clears_the_whole_tab_with_those_who_are_away(clock, keeper):
    won(keeper, 1, "$2", "Ana, Gus")
    clock.skip(days=7)
    evening = won(keeper, 1, "$1", "Ana, Ben").session
    fields = keeper.get(url()).hidden('form[action$="tonight-paid/"]')
    assert len(owed(keeper, url())) == 2
    assert keeper.post(evening + "settle/all-paid/", fields).status == 302
    assert owed(keeper, url()) == []


def test_the_earlier_evenings_are_cleared_less_what_was_paid_toward_them(keeper, two_weeks):
    record(keeper, "Ben", "Ana", "0.75")
    press(keeper, "earlier-paid/")
    page = keeper.get(url())
    assert owed(keeper, url()) == ["Ben pays Ana $0.50"]
    assert page.all(".made li > span")[-1].startswith("Ben paid Ana $1.25")
    assert not page.dom.css('form[action$="earlier-paid/"]')


def test_an_earlier_evenings_payment_is_listed_and_taken_back(clock, keeper):
    won(keeper, 1, "$2", "Ana, Ben")
    pay(keeper, url(), "Ben pays Ana $2")
    clock.skip(days=7)
    won(keeper, 1, "$1", "Ana, Ben")
    pay(keeper, url() + "payments/", "Ben paid Ana $2", button="Undo")
    assert owed(keeper, url()) == ["Ben pays Ana $3"]


def test_last_weeks_page_does_not_pay_an_equal_debt_of_this_week(clock, keeper):
    won(keeper, 1, "$2", "Ana, Ben")
    stale = keeper.get(url())
    clock.skip(days=7)
    game = keeper.start("Ana, Ben", "chips", chip_value="$2")
    pay(keeper, url(), "Ben pays Ana $2")
    game.play(out(1))
    assert pay(keeper, "", "Ben pays Ana $2", stale).status == 409


def test_a_paid_row_stays_where_it_is(keeper):
    won(keeper, 1)
    rows = owed(keeper, url())
    pay(keeper, url(), rows[0])
    page = keeper.get(url())
    assert (page.all(".debt p"), page.all(".done p")) == (rows, rows[:1])


@pytest.mark.parametrize("in_game", [True, False])
def test_a_payment_stands_when_the_chip_value_changes(keeper, in_game):
    game = won(keeper, 1, "$0.25", "Ana, Ben").play(*[out(1)] * 3)
    assert not game.page("chips/").all(".paid-for")
    mark_in_game(game, 2, 1, 4) if in_game else pay(keeper, url(), "Ben pays Ana $1.00")
    page = game.page("chips/")
    assert page.all(".paid-for")
    assert "for the whole game" in page.text
    game.do("chips/stakes/", {"chip_value": "$2.50"}, on="chips/")
    assert owed(keeper, url()) == ["Ben pays Ana $9.00"]


@pytest.mark.parametrize("path", ["rounds/1/", "undo/", "adjust/"])
def test_a_page_that_changes_a_net_says_that_it_was_paid_for(keeper, path):
    game = won(keeper, 1)
    press(keeper, "tonight-paid/")
    assert game.page(path).all(".paid-for")


def test_a_resumed_game_asks_only_for_what_is_new(clock, keeper):
    game = won(keeper, 1)
    press(keeper, "tonight-paid/")
    clock.skip(days=7)
    game.play(out(4), out(4))
    assert owed(keeper, url()) == [f"{name} pays Dee $0.50" for name in ("Ana", "Ben", "Cal")]
    assert sources(keeper)[0] == ["Dee", "", "+1.50", "", "", "+1.50"]


@pytest.mark.parametrize("in_game", [True, False])
def test_what_was_paid_for_a_deleted_game_is_asked_back(clock, keeper, in_game):
    game = won(keeper, 1, "$1", "Ana, Ben")
    mark_in_game(game, 2, 1, 1) if in_game else press(keeper, "tonight-paid/")
    games.set_deleted(Game.objects.get(), True)
    # Nobody has played tonight, so it stays on the tab.
    assert owed(keeper, url()) == ["Ana owes Ben $1 since 6 March"]
    assert pay(keeper, url(), "Ben paid Ana $1", button="Undo").status == 302
    assert owed(keeper, url()) == []
    games.set_deleted(Game.objects.get(), False)
    assert owed(keeper, url()) == ["Ben pays Ana $1"]


def test_a_payment_between_two_who_are_merged_leaves_the_right_debts(keeper):
    won(keeper, 1, "$1", "Ana, Bob")
    second = won(keeper, 1, "$1", "Robert, Cal")
    record(keeper, "Bob", "Robert", "1")
    tables.merge(player("Bob"), player("Robert"))
    assert owed(keeper, url()) == ["Cal pays Ana $1"]
    assert second.export["payments"] == [{"from": "Cal", "to": "Robert", "chips": 1}]


def test_a_leaver_sees_just_their_own_and_is_settled_at_a_balance_of_zero(keeper):
    won(keeper, 1, "$1", "Dee, Eli")
    game = won(keeper, 1, "$0.25")
    theirs = game.seats("leave", seat=4).headers["Location"]
    mark_in_game(game, 4, 1, 1)
    page = keeper.get(theirs)
    assert page.all("h2")[0] == "Dee is owed $1.00"
    assert all("Dee" in row for row in page.all(".asked"))
    for debt in owed(keeper, theirs):
        assert pay(keeper, theirs, debt).headers["Location"] == theirs
    assert keeper.get(theirs).all("h2")[0] == "Dee has nothing to pay or collect"


def test_reached_from_a_game_it_leads_back_to_that_game(keeper):
    game = won(keeper, 1)
    theirs = game.seats("leave", seat=4).headers["Location"]
    won(keeper, 1, players="Eli, Fay")
    everyones = keeper.get(theirs).attribute(".notice a", "href")
    from_chips = game.page("chips/").attribute(".buttons a", "href")
    after_paying = pay(keeper, from_chips, "Ben pays Ana $0.25").headers["Location"]
    game.do("end/")
    from_result = game.page().attribute('.afterwards a[href*="settle"]', "href")
    for address in (theirs, everyones, after_paying, from_result):
        assert keeper.get(address).attribute(".back", "href") == game.url
    strangers = ClientVisitor().start().url.split("/")[2]
    home = "/?table=" + game.table.split("/")[2]
    for named in ("", "%00", strangers):
        assert keeper.get(f"{url()}?game={named}").attribute(".back", "href") == home


@pytest.mark.parametrize(
    ("first", "second", "debts"),
    [
        ("1 kr", "2 Kr.", ["Ben pays Ana 3 kr"]),
        ("€1", "2 eur", ["Ben pays Ana €3"]),
        ("$1", "£2", ["Ben pays Ana $1", "Ben pays Ana £2"]),
        ("$1", "", ["Ben pays Ana $1", "Ben pays Ana 1 chip"]),
    ],
)
def test_each_currency_has_one_tab_however_it_is_typed(keeper, first, second, debts):
    for value in (first, second):
        won(keeper, 1, value, "Ana, Ben")
    assert owed(keeper, url()) == debts


def test_past_twelve_balances_it_does_not_claim_to_be_the_fewest(keeper):
    won(keeper, 1, "$1", ", ".join("ABCDEFGHIJKL"))
    assert "fewer payments" not in keeper.get(url()).text
    won(keeper, 1, "$1", "A, M")
    page = keeper.get(url())
    assert (len(page.all(".debts p")), "fewer payments" in page.text) == (12, True)


def test_money_won_takes_no_account_of_payments(keeper, two_weeks):
    press(keeper, "tonight-paid/")
    nets = {player("Ana").pk: 250, player("Ben").pk: -250}
    assert tab.money_nets(Table.objects.get()) == {Unit(True, "$"): nets}


def test_a_member_reads_the_tab_and_is_shown_no_control(keeper, two_weeks):
    record(keeper, "Ben", "Ana", "1")
    member = ClientVisitor()
    member.get(f"{reverse('members')}?key={Table.objects.get().member_secret}")
    for page in map(member.get, (url(), url() + "payments/")):
        assert "Ben paid Ana $1.00" in page.text
        assert not page.dom.css('main form, a[href*="/pay/"]')


def test_a_form_leads_on_only_within_the_site(keeper, two_weeks):
    page = keeper.get(url())
    action = page.attribute(".debts form", "action")
    assert (
        keeper.submit(page, action, {"then": "//elsewhere.invalid/"}).headers["Location"] == action
    )


def test_reading_the_tab_reads_no_entry(keeper, two_weeks):
    with CaptureQueriesContext(connection) as queries:
        keeper.get(url())
    assert not [query for query in queries if "scoring_entry" in query["sql"]]


def test_verify_finds_a_wrong_tab_and_rebuilds_it(keeper, two_weeks):
    table = Table.objects.get()
    Tab.objects.update(balances={})
    assert "its tab differs" in audit.faults_of(table)[0]
    audit.rebuild(table)
    assert owed(keeper, url()) == ["Ben pays Ana $2.50"]


@pytest.mark.parametrize(
    ("last_week", "payer", "receiver", "left"),
    [
        (["Ana, Ben", "Ana, Cal"], "Ben", "Ana", ("Cal", "Ana")),
        (["Ana, Ben", "Cal, Ben"], "Ben", "Ana", ("Ben", "Cal")),
        (["Ana, Ben"], "Ana", "Ben", ("Ben", "Ana")),
    ],
    ids=["more than the payer owed", "more than the receiver was owed", "the other way"],
)
def test_a_payment_counts_toward_earlier_evenings_only_as_far_as_they_left_it_owing(
    clock, keeper, last_week, payer, receiver, left
):
    for winner_and_loser in last_week:
        won(keeper, 1, "$2", winner_and_loser)
    clock.skip(days=7)
    won(keeper, 1, "$5", f"{receiver}, {payer}")
    assert record(keeper, payer, receiver, "3").status == 302
    (account,) = tab.money_accounts(Table.objects.get())
    assert account.owed_from_before == [(*(player(name).pk for name in left), 200)]


def test_a_debt_dates_from_when_its_player_last_began_to_owe(clock, keeper):
    # Ana is owed $2 on 6 March, owes $3 on the 13th, and $4 on the 20th.
    for winner, value in (1, "$2"), (2, "$5"), (2, "$1"):
        won(keeper, winner, value, "Ana, Ben")
        clock.skip(days=7)
    assert keeper.get("/").one(".debt p").endswith(" since 13 March")
