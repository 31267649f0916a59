"""A chip value, as the server and the phone read it."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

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
    ("1.250,50", "€"): (125_050, "€"),
    ("$1,250.5", ""): (125_050, "$"),
    ("1 250 kr", ""): (125_000, "kr"),
    ("1\u2019250.-", "CHF"): (125_000, "CHF"),
    ("₹1,25,000", ""): (12_500_000, "₹"),
    ("$.5", ""): (50, "$"),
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


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_one_mark_before_three_digits_is_of_thousands_only_where_the_language_says_so(language):
    with Node("prices.js") as phone, translation.override(language):
        phone.ask("speak", language)
        for typed in ("1.250", "1,250", "1,000,5", "1.2.3"):
            if typed == "1.250" and language in ("de", "es"):
                assert phone.ask("read", typed, "€") == ["1250.00", "€"]
                assert on_the_server(typed, "€") == (125_000, "€")
            else:
                assert phone.ask("read", typed, "€") == "amount"
                with pytest.raises(ValidationError):
                    Money().clean(typed)
