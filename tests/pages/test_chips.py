import pytest
from django.core.exceptions import ValidationError

from scoring.forms.fields import Money
from tests.support.rounds import out


def owed(keeper, url):
    return keeper.get(url).all(".rows .debt:not(.done) p")


def pay(keeper, url, sentence, page=None, button="Mark paid"):
    page = page or keeper.get(url)
    form = f'form:has([aria-label="{button}: {sentence}"])'
    return keeper.post(page.attribute(form, "action"), page.hidden(form))


def mark_in_game(game, payer, receiver, chips):
    """As a program does, by the released route, with seats."""
    payment = {"payer": payer, "receiver": receiver, "amount": chips}
    return game.keeper.post(game.url + "chips/paid/", game.page("undo/").hidden() | payment)


@pytest.mark.parametrize(
    ("value", "sign", "shown"),
    [
        ("0.25", "$", "+$0.75"),
        (" 0,25 ", "€", "+€0.75"),
        (".5", "kr", "+1.50 kr"),
        ("£2", "", "+£6"),
        ("¥100", "", "+¥300"),
        ("500 000", "COP", "+1,500,000 COP"),
        ("0,10 €", "", "+€0.30"),
    ],
)
def test_standings_show_the_stack_and_the_money(keeper, value, sign, shown):
    game = keeper.start(preset="chips", stack=20, chip_value=value, sign=sign).play(out(1))
    assert game.page().one("#player-1 .detail") == f"stack 23 · {shown}"


def test_a_short_stack_gets_a_hint_never_a_block(keeper):
    game = keeper.start(preset="chips", stack=1).play(out(1), out(1))
    assert "Ben has too few chips for the ante" in game.page().text
    game.do("chips/top-up/", {"seat": 2, "chips": 10}, on="chips/")
    assert "Ben has too few chips" not in game.page().text
    assert (game.page().one("#player-2 .detail"), game.totals["Ben"]) == (
        "stack 9",
        -2,
    )


@pytest.mark.parametrize(
    ("typed", "cents", "sign"),
    [
        ("\u0660\u066b\u0665", 50, ""),
        ("\u066b\u0665", 50, ""),
        ("\uff10\uff0e\uff15", 50, ""),
        ("$.5", 50, "$"),
        ("kr. 5", 500, "kr."),
        ("5,- kr", 500, "kr"),
        ("S/ 2", 200, "S/"),
        ("1,250,000 COP", 125_000_000, "COP"),
        ("1.250,50 €", 125_050, "€"),
        ("₹1,25,000", 12_500_000, "₹"),
    ],
)
def test_money_is_read_as_people_write_it(typed, cents, sign):
    assert Money().clean(typed) == (cents, sign)


@pytest.mark.parametrize(
    "typed",
    ["1,000", "1.2.3", "-5", "\u22125", "Rs.50", "\u20225", "5\u00bd", "$", "1 2", "1,000,5"],
)
def test_money_that_could_be_misread_is_refused(typed):
    with pytest.raises(ValidationError):
        Money().clean(typed)


def test_a_game_with_no_stacks_offers_no_top_up_and_a_sign_needs_a_value(chips):
    assert not chips.page("chips/").dom.css('form[action$="top-up/"]')
    refused = chips.attempt("chips/stakes/", {"sign": "$"}, on="chips/")
    assert (refused.status, len(chips.export["log"])) == (422, 1)
    assert "what a chip is worth" in refused.all(".error")[0]
