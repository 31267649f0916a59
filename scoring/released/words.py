"""Names of `scoring.words` that no page needs any more."""

from decimal import ROUND_HALF_UP, Decimal

from babel.numbers import get_decimal_symbol

from scoring.rules.deal import Deal
from scoring.rules.faults import Names
from scoring.words import refusals, rounds
from scoring.words.amounts import MINUS, grouped, locale
from scoring.words.highlights import RoundScore as Hand  # noqa: F401
from scoring.words.language import gettext, ngettext
from scoring.words.rulebook import differences
from scoring.words.text import listed


def tenths(value: float) -> str:
    """An average: 2.5. A half rounds up, as it does on paper."""
    rounded = Decimal(str(value)).quantize(Decimal("0.1"), ROUND_HALF_UP)
    return f"{rounded:z}".replace("-", MINUS).replace(".", get_decimal_symbol(locale()))


def cards(count: int) -> str:
    return ngettext("%(count)s card", "%(count)s cards", count) % {"count": grouped(count)}


def cards_to_deal(deal: Deal) -> str:
    """In the fewest words: "12 each, 3 sevens out"."""
    over, values = deal.left_over, {"size": deal.hand_size}
    if not over:
        return gettext("%(size)s each") % values
    if deal.sets_cards_aside:
        aside = ngettext("%(size)s each, %(n)d aside", "%(size)s each, %(n)d aside", over)
        return aside % {**values, "n": over}
    if over <= 4:
        sevens = ngettext("%(size)s each, %(n)d seven out", "%(size)s each, %(n)d sevens out", over)
        return sevens % {**values, "n": over}
    sixes = ngettext(
        "%(size)s each, 4 sevens and %(n)d six out",
        "%(size)s each, 4 sevens and %(n)d sixes out",
        over - 4,
    )
    return sixes % {**values, "n": over - 4}


def how_deals_differ(old: Deal, new: Deal, names: Names) -> str:
    """In their players and rules. Empty if the same facts would score the same in both."""
    told = []
    if set(old.seats) != set(new.seats):
        players = listed(names[seat] for seat in new.seats)
        told.append(gettext("Its players are %(names)s.") % {"names": players})
    if old.rules != new.rules:
        changes = "; ".join(differences(old.rules, new.rules))
        told.append(gettext("It has other rules, %(changes)s.") % {"changes": changes})
    return " ".join(told)


def who_paid(payer: str, receiver: str) -> str:
    # Translators: the amount stands in the next column.
    return gettext("%(payer)s paid %(receiver)s") % {"payer": payer, "receiver": receiver}


def title(payments: int, *, in_money: bool) -> str:
    if not payments:
        return gettext("Nobody owes anything")
    if in_money:
        # Translators: the tab is what a table's players owe each other, over all its evenings.
        phrase = ngettext("%(n)s payment clears the tab", "%(n)s payments clear the tab", payments)
    else:
        phrase = ngettext("%(n)s payment settles it", "%(n)s payments settle it", payments)
    return phrase % {"n": payments}


EVERY_FAULT = rounds.FAULTS | refusals.SENTENCES
