"""A chip value, as the server and the phone read it."""

import pytest
from django.core.exceptions import ValidationError

from scoring.forms.fields import Money
from scoring.words.currencies import CENTS, HAVE_CENTS, PENCE
from tests.phone.node import Node

READ = {
    ("10p", ""): (10, "£"),
    ("20P", "GBP"): (20, "GBP"),
    ("150 p", "£"): (150, "£"),
    ("£1.50p", ""): (150, "£"),
    ("$0.20¢", ""): (20, "$"),
    ("£1", "$"): (100, "£"),
    ("1,50", "€"): (150, "€"),
    ("2 €", ""): (200, "€"),
    ("50 ct.", "EUR"): (50, "EUR"),
    ("20c", "NZ$"): (20, "NZ$"),
    ("$5 CAD", ""): (500, "$"),
    # Pula, and a table that has always counted in "p".
    ("P5", ""): (500, "P"),
    ("10", "p"): (1000, "p"),
    ("20p", "p"): (2000, "p"),
    **{(f"20{coin}", "£"): (20, "£") for coin in PENCE},
    **{(f"20{coin}", sign): (20, sign) for coin in CENTS for sign in ("$", *HAVE_CENTS)},
}
REFUSED = {
    ("0.50p", "£"): "mixed_coins",
    ("£50p", ""): "mixed_coins",
    ("20c", ""): "whose_cents",
    ("20c", "£"): "other_currency",
    ("20c", "kr"): "other_currency",
    ("50p", "€"): "other_currency",
    ("$1.50p", ""): "other_currency",
    ("$5€", ""): "other_currency",
}


def on_the_server(typed, sign):
    try:
        return Money().clean(typed).beside(sign)
    except ValidationError as error:
        return error.code


@pytest.fixture(scope="module")
def phone():
    with Node("prices.js") as node:
        yield node


def test_pence_and_cents_are_hundredths_on_the_phone_and_on_the_server(phone):
    assert {boxes: on_the_server(*boxes) for boxes in READ} == READ
    assert {boxes: on_the_server(*phone.ask("read", *boxes)) for boxes in READ} == READ


def test_both_refuse_an_amount_that_could_be_misread(phone):
    assert {boxes: on_the_server(*boxes) for boxes in REFUSED} == REFUSED
    assert {boxes: phone.ask("read", *boxes) for boxes in REFUSED} == REFUSED
