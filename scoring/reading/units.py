"""What an amount is counted in, and which games count on the tab."""

from typing import NamedTuple

from django.db.models import Q

from scoring.rules.entries import Stakes
from scoring.words.currencies import currency_key

# A deleted game's nets leave the tab, and its payments stand. One that was deleted before there
# was a tab keeps the rule of its time: all of it counts if payments cover it, and otherwise none.
NETS_COUNT = Q(past=False) & (
    Q(deleted=False) | Q(deleted_from_tab=False, settles_in__isnull=False)
)
PAYMENTS_COUNT = NETS_COUNT | Q(deleted_from_tab=True)


class Unit(NamedTuple):
    """Chips, or cents of one currency. Amounts in different units are never added."""

    in_money: bool
    sign: str = ""

    @property
    def name(self) -> str:
        return (self.sign or "money") if self.in_money else "chips"


def unit_of(stakes: Stakes) -> Unit:
    return Unit(True, stakes.sign) if stakes.chip_cents else Unit(False)


def is_one_unit(one: Unit, other: Unit) -> bool:
    """A currency is one thing, however its sign was typed."""
    if one.in_money and other.in_money:
        return currency_key(one.sign) == currency_key(other.sign)
    return one.in_money == other.in_money
