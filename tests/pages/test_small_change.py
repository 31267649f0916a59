"""Pence and cents, in the forms that take an amount."""

import pytest

from tests.support.rounds import out


def pay(game, amount):
    """Ben pays Ana, from the ⋯ in his row."""
    url = game.keeper.get(game.session + "settle/").attribute("a.last", "href")
    form = game.keeper.get(url)
    chosen = {
        name: form.attribute(f"[name={name}] [selected]", "value") for name in ("payer", "receiver")
    }
    return game.keeper.post(url, form.hidden("main form") | chosen | {"amount": amount})


@pytest.mark.parametrize(
    ("stakes", "typed", "left"),
    [
        ({"chip_value": "80p"}, "50p", "£0.30"),
        ({"chip_value": "80c", "sign": "€"}, "50 ct", "€0.30"),
        ({"chip_value": "0.80"}, "50p", "0.30"),
        ({"chip_value": "80", "sign": "p"}, "50p", "30 p"),
    ],
)
def test_fifty_paid_of_eighty_leaves_thirty(keeper, stakes, typed, left):
    game = keeper.start("Ana, Ben", "chips", **stakes).play(out(1))
    assert pay(game, typed).status == 302
    assert keeper.get(game.session + "settle/").all(".debt:not(.done) b") == [left]


def test_each_form_says_why_pence_are_no_euros(keeper):
    game = keeper.start("Ana, Ben", "chips", chip_value="1 €").play(out(1))
    stakes = {"chip_value": "50p", "sign": "€"}
    debt = {"debtor": "Ana", "creditor": "Ben", "amount": "50p", "sign": "€"}
    for refused in (
        pay(game, "50p"),
        game.attempt("chips/stakes/", stakes, on="chips/"),
        keeper.fill_in("/games/new/", {"players": "Ana, Ben", "preset": "chips", **stakes}),
        keeper.fill_in(game.table + "tab/debt/", debt),
    ):
        assert refused.status == 422
        assert "“50p” is not an amount in €." in refused.text
