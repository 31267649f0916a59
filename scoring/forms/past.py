"""A past game: its day, what it was played for, and a row for each player."""

from collections.abc import Iterator
from datetime import date
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.forms.base import PlainForm
from scoring.forms.fields import Choice, Coins, Day, Money, Text, WholeNumber
from scoring.models import Table
from scoring.reading.past import today_at
from scoring.rules import limits
from scoring.rules.past import FIRST_YEAR, PastGame
from scoring.rules.stakes import Stakes
from scoring.words.amounts import as_typed
from scoring.words.text import isolated, name_key, split_names, tidy

SEATS = range(1, limits.PLAYERS_IN_A_GAME + 1)
ROWS_SHOWN = 4
CURRENCIES = [("points", _("Points")), ("chips", _("Chips")), ("money", _("Money"))]


class PastDay(Day):
    today = date.max

    def validate(self, value: date | None) -> None:
        if not value:
            raise forms.ValidationError(gettext("Give the day on which it was played."))
        if value.year < FIRST_YEAR or value > self.today:
            message = gettext("Give a day from %(year)s to today.")
            raise forms.ValidationError(message % {"year": FIRST_YEAR})


class SignedMoney(Money):
    """Cents won, or with a minus lost."""

    def __init__(self, sign: str) -> None:
        super().__init__(required=False)
        self.sign = sign

    def to_python(self, value: Any) -> Any:
        text = tidy(value or "").replace("\N{MINUS SIGN}", "-")
        price = super().to_python(text.lstrip("+-"))
        price = price.beside(self.sign) if isinstance(price, Coins) else price
        return price and (-price.cents if text.startswith("-") else price.cents)


class PastGameForm(PlainForm):
    date = PastDay(label=_("Date"))
    currency = Choice(choices=CURRENCIES, label=_("Played for"), widget=forms.RadioSelect)
    sign = Text(limits.CURRENCY_SIGN, label=_("Currency sign, such as $ or kr"), required=False)

    def __init__(
        self, data: QueryDict | None, offered: dict[str, Any], table: Table | None = None
    ) -> None:
        super().__init__(data, initial=offered)
        cast(PastDay, self.fields["date"]).today = today_at(table)
        self.for_money = self["currency"].value() == "money"
        for seat in SEATS:
            self.fields[f"name-{seat}"] = Text(limits.NAME, required=False)
            self.fields[f"total-{seat}"] = (
                SignedMoney(tidy(self["sign"].value() or ""))
                if self.for_money
                else WholeNumber(least=-limits.AMOUNT, required=False)
            )
        self.totals: dict[str, int] = {}

    def rows(self) -> Iterator[tuple[int, forms.BoundField, forms.BoundField]]:
        return ((seat, self[f"name-{seat}"], self[f"total-{seat}"]) for seat in SEATS)

    def rows_shown(self) -> int:
        """Those in use and one more. The rest are a tap away."""
        used = [seat for seat, name, total in self.rows() if name.value() or total.value()]
        return max(ROWS_SHOWN, max(used, default=0) + 1)

    def past_game(self) -> PastGame:
        values = self.cleaned_data
        if not self.for_money:
            return PastGame(values["date"], values["currency"], self.totals)
        each = 1 if any(cents % 100 for cents in self.totals.values()) else 100
        totals = {name: cents // each for name, cents in self.totals.items()}
        return PastGame(values["date"], "chips", totals, Stakes(0, each, values["sign"]))

    def clean(self) -> None:
        for seat in SEATS:
            self._take_row(f"name-{seat}", f"total-{seat}")
        if not self.errors:
            self.refuse(self.past_game().faults())

    def _take_row(self, name_field: str, total_field: str) -> None:
        name, total = self.cleaned_data.get(name_field), self.cleaned_data.get(total_field)
        # As in a spreadsheet, someone with no total did not play.
        if name is None or total is None:
            return
        if not name:
            self.add_error(name_field, gettext("Say whose total this is."))
        elif split_names(name) != [name]:
            message = gettext(
                "A name can't have a comma or semicolon, because those separate names."
            )
            self.add_error(name_field, message)
        elif name_key(name) in map(name_key, self.totals):
            message = gettext("%(name)s is in this game twice.")
            self.add_error(name_field, message % {"name": isolated(name)})
        else:
            self.totals[name] = total


def values_of(past: PastGame) -> dict[str, Any]:
    values: dict[str, Any] = {"date": past.day.isoformat(), "currency": past.currency}
    cents = past.stakes.chip_cents
    if cents:
        values |= {"currency": "money", "sign": past.stakes.sign}
    for seat, (name, total) in enumerate(past.totals.items(), 1):
        typed = "-" * (total < 0) + as_typed(abs(total) * cents) if cents else total
        values |= {f"name-{seat}": name, f"total-{seat}": typed}
    return values
